import { bestBy, numbersBetween, sameData } from '../../runtime/common/collections.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { FrameSpan } from '../../runtime/controller/player.ts';
import type { Source } from '../../runtime/controller/run-events.ts';
import type { FrameRange } from '../../runtime/controller/steps.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { insertSteps, placeOfSpan, setFrameRange, stepAt } from '../controller/edits/scripts.ts';
import { writtenRange } from '../controller/references.ts';
import { animationAt, type FrameSet } from './frames.ts';
import { UNSEEN, mismatchOfFrames } from './mismatch.ts';
import { allAnimations } from './unused-frames.ts';

/** A cut gives up no more than this many frames of a range, and a bridge is no longer. */
const MOST_FRAMES = 20;
const MOST_BRIDGES = 3;
/** Each frame that is given up or added has to gain this much, as a share of the creature's size. */
const FRAME_COST = 0.002;

/** A change that makes a join of two frame ranges closer. `mismatch` is what is then left. */
export type Cure = { mismatch: number } & (
  { kind: 'cut'; last: number; first: number } | { kind: 'bridge'; frames: FrameRange }
);

export interface CutSearch {
  /** The frames at which the first range could end, and those at which the second could start. */
  lasts: number[];
  firsts: number[];
  /** How badly each of the former fits each of the latter, by pose and by the frame that comes next. */
  costs: number[][];
  /** Those that do better than the join as it is, best first. */
  cures: Cure[];
}

type Ends = Pick<FrameSpan, 'first' | 'last'>;

/** From one end of a range inwards, leaving at least half of it. */
function inwards(from: number, towards: number): number[] {
  const count = Math.min(Math.floor(Math.abs(towards - from) / 2), MOST_FRAMES);
  return numbersBetween(0, count).map((step) => from + step * Math.sign(towards - from));
}

/** Runs of any animation, either way, that start like one frame and end like another. No two come from one animation. */
function bridgesBetween(frames: FrameSet, from: number, to: number): Cure[] {
  const bridges = allAnimations(frames).flatMap(({ first, last }) => {
    const numbers = numbersBetween(first, last);
    const [starts, ends] = [
      numbers.map((frame) => mismatchOfFrames(frames, from, frame) ?? Infinity),
      numbers.map((frame) => mismatchOfFrames(frames, frame, to) ?? Infinity),
    ];
    let best: { cost: number; cure: Cure } | undefined;
    starts.forEach((start, one) => {
      for (let other = Math.max(0, one - MOST_FRAMES); other <= one + MOST_FRAMES; other++) {
        const mismatch = Math.max(start, ends[other] ?? Infinity);
        const cost = mismatch + FRAME_COST * Math.abs(other - one);
        if (other !== one && cost < (best?.cost ?? Infinity))
          best = { cost, cure: { kind: 'bridge', frames: [first + one, first + other], mismatch } };
      }
    });
    return best ?? [];
  });
  return bridges
    .sort((one, other) => one.cost - other.cost)
    .slice(0, MOST_BRIDGES)
    .map(({ cure }) => cure);
}

/** Petz cannot blend, so a join is mended by cutting where the poses meet, or by frames that lead from one to the other. */
export function searchCuts(
  frames: FrameSet,
  before: Ends,
  after: Ends,
  mayCut = { before: true, after: true },
): CutSearch {
  const gap = (one: number, other: number): number =>
    mismatchOfFrames(frames, one, other) ?? Infinity;
  const lasts = mayCut.before ? inwards(before.last, before.first).reverse() : [before.last];
  const firsts = mayCut.after ? inwards(after.first, after.last) : [after.first];
  const [back, on] = [Math.sign(before.last - before.first), Math.sign(after.last - after.first)];
  const stepOf = (frame: number, step: number): number =>
    animationAt(frames, frame + step)?.animation === animationAt(frames, frame)?.animation
      ? frame + step
      : frame;
  // Two poses that match but move opposite ways are apart again a frame later.
  const costs = lasts.map((last) =>
    firsts.map((first) => (2 * gap(last, first) + gap(stepOf(last, back), stepOf(first, on))) / 3),
  );
  const cells = lasts.flatMap((last, row) =>
    firsts.map((first, column) => ({
      last,
      first,
      cost: (costs[row]?.[column] ?? Infinity) + FRAME_COST * (lasts.length - 1 - row + column),
    })),
  );
  const cuts = [
    cells.filter(({ last }) => last === before.last),
    cells.filter(({ first }) => first === after.first),
    cells,
  ].flatMap((some) => bestBy(some, ({ cost }) => -cost) ?? []);
  const now = gap(before.last, after.first);
  const cures = [
    ...[...new Set(cuts)].map(({ last, first }): Cure => ({
      kind: 'cut',
      last,
      first,
      mismatch: gap(last, first),
    })),
    ...(now > UNSEEN.mismatch ? bridgesBetween(frames, before.last, after.first) : []),
  ];
  return {
    lasts,
    firsts,
    costs,
    cures: cures
      .filter(({ mismatch }) => mismatch < 0.8 * now)
      .sort((one, other) => one.mismatch - other.mismatch),
  };
}

/** Only a step that names its first and last frame can be cut. */
export function canCut(controller: Controller, span: Source): boolean {
  const step = stepAt(controller, placeOfSpan(span));
  return step !== undefined && writtenRange(step) !== null;
}

export function applyCure(
  document: ControllerDocument,
  before: FrameSpan,
  after: FrameSpan,
  cure: Cure,
): ControllerDocument {
  if (cure.kind === 'bridge') {
    const [first, last] = cure.frames;
    // The glue lines the next frames up with the bridge, which may face another way.
    return insertSteps(document, placeOfSpan(after), [
      { kind: 'frames', first, last },
      { kind: 'glue' },
    ]);
  }
  const isOneStep = sameData(placeOfSpan(before), placeOfSpan(after));
  const ended =
    cure.last === before.last
      ? document
      : setFrameRange(document, placeOfSpan(before), [before.first, cure.last]);
  return cure.first === after.first
    ? ended
    : setFrameRange(ended, placeOfSpan(after), [cure.first, isOneStep ? cure.last : after.last]);
}
