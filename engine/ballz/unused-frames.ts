import type { Controller } from '../../runtime/controller/model.ts';
import { framesShownBy, referencesOf } from '../controller/references.ts';
import {
  animationAt,
  frameCount,
  type AnimationRange,
  type FrameIndex,
  type FrameSet,
} from './frames.ts';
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

export function allAnimations(frames: FrameIndex): AnimationRange[] {
  return frames.animationEnds
    .map((end, animation) => ({
      animation,
      first: frames.animationEnds[animation - 1] ?? 0,
      last: end - 1,
    }))
    .filter(({ first, last }) => first <= last);
}

/** The animations that some script shows a frame of. */
export function usedAnimations(controller: Controller, frames: FrameIndex): Set<number> {
  const shown = controller.actions.flatMap((action) => referencesOf(action).frames.flat());
  return new Set(shown.map((frame) => animationAt(frames, frame)?.animation ?? -1));
}
