import type { Controller } from '../controller/model.ts';
import { framesShownBy } from '../controller/references.ts';
import { allAnimations } from '../controller/suggestions.ts';
import { frameCount, type AnimationRange, type FrameSet } from './frames.ts';
import { ballzRig } from './pose.ts';

export interface UnusedRange extends AnimationRange {
  /** No frame of its animation is shown. */
  isWhole: boolean;
}

function shownFrames(controller: Controller, frames: FrameSet): Uint8Array {
  const rig = ballzRig(frames);
  const shown = new Uint8Array(frameCount(frames));
  for (const [first, last] of controller.actions.flatMap((action) => framesShownBy(action, rig)))
    shown.fill(1, Math.max(0, first), Math.max(0, last + 1));
  return shown;
}

/** The runs of frames that no script shows, in order. None spans two animations. */
export function unusedRanges(controller: Controller, frames: FrameSet): UnusedRange[] {
  const shown = shownFrames(controller, frames);
  return allAnimations(frames).flatMap((whole) => {
    const ranges: UnusedRange[] = [];
    for (let first = whole.first; first <= whole.last; first++) {
      if (shown[first]) continue;
      let last = first;
      while (last < whole.last && !shown[last + 1]) last++;
      ranges.push({ ...whole, first, last, isWhole: first === whole.first && last === whole.last });
      first = last;
    }
    return ranges;
  });
}
