import { create } from 'zustand';
import type { FrameRange } from '../../runtime/controller/steps.ts';
import { showTab } from './view.ts';

/** The range that the frame browser was last asked to open on. */
export const useBrowsed = create<{ range: FrameRange | null }>(() => ({ range: null }));

export function browseFrames(range: FrameRange): void {
  useBrowsed.setState({ range });
  showTab('frames');
}
