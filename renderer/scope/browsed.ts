import type { FrameRange } from '../../runtime/controller/steps.ts';
import { scopedStore } from './scope.ts';
import { showTab } from './view.ts';

/** The range that the frame browser was last asked to open on. */
export const useBrowsed = scopedStore<{ range: FrameRange | null }>(() => ({ range: null }));

export function browseFrames(range: FrameRange): void {
  useBrowsed.setState({ range });
  showTab('frames');
}
