import { isOrdinaryState, type Controller } from '../../runtime/controller/model.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import type { FrameRange } from '../../runtime/controller/steps.ts';
import { hubState } from '../controller/suggestions.ts';
import type { AnimationRange, FrameSet } from './frames.ts';
import { UNSEEN, mismatchOfFrames } from './mismatch.ts';
import { stateFramesOf } from './state-frames.ts';
import { allAnimations, unusedRanges } from './unused-frames.ts';

/** Each try compares two frames with the pose of every state, and the user is waiting for a dialog. */
const MOST_TRIED_OF_A_KIND = 15;

/** How far the pose jumps from a state into a motion, and from the motion back. */
export interface Anchor {
  state: number;
  enters: number;
  leaves: number;
}

/** Whether either jump is large enough to be seen. */
export function pops({ enters, leaves }: Anchor): boolean {
  return Math.max(enters, leaves) > UNSEEN.mismatch;
}

/** How a motion would meet each state that it could hang from, on the way in and on the way out. Best first, the hub among equals, and last those that routes do not join to the hub. */
export function rankAnchors(
  controller: Controller,
  frames: FrameSet,
  [first, last]: FrameRange,
): Anchor[] {
  const [hub, router] = [hubState(controller), routerFor(controller, 'flagged')];
  const isCutOff = (state: number): boolean =>
    !router.route(hub, state).found || !router.route(state, hub).found;
  const ranked = [...stateFramesOf(controller)].flatMap(([state, frame]) => {
    const [enters, leaves] = [
      mismatchOfFrames(frames, frame, first),
      mismatchOfFrames(frames, last, frame),
    ];
    return isOrdinaryState(controller, state) && enters !== null && leaves !== null
      ? { state, enters, leaves }
      : [];
  });
  const cost = ({ state, enters, leaves }: Anchor): number =>
    Number(isCutOff(state)) + enters + leaves / 4 - (state === hub ? UNSEEN.mismatch / 3 : 0);
  return ranked.sort((one, other) => cost(one) - cost(other));
}

/**
 * Frames to start a new motion with. It tries a few whole animations that nothing plays, then unplayed
 * stretches, and then any animations, and takes the first that does not pop, or else the first of all.
 */
export function suggestMotion(controller: Controller, frames: FrameSet): FrameRange {
  const longestFirst = (ranges: AnimationRange[]): AnimationRange[] =>
    ranges.sort((one, other) => other.last - other.first - (one.last - one.first));
  const unused = unusedRanges(controller, frames);
  const candidates = [
    unused.filter(({ isWhole }) => isWhole),
    longestFirst(unused.filter(({ isWhole }) => !isWhole)),
    longestFirst(allAnimations(frames)),
  ].flatMap((kind) =>
    kind
      .filter(({ first, last }) => last - first >= 2 && frames.frame(first))
      .slice(0, MOST_TRIED_OF_A_KIND)
      .map(({ first, last }): FrameRange => [first, last]),
  );
  const fitting = candidates.find((range) => {
    const [best] = rankAnchors(controller, frames, range);
    return best && !pops(best);
  });
  return fitting ?? candidates[0] ?? [0, 0];
}
