import { getOrCreate } from '../../runtime/common/collections.ts';
import type { Rig } from '../../runtime/controller/interpreter.ts';
import { findAction, type Action, type Controller } from '../../runtime/controller/model.ts';
import {
  ENDLESS_LOOP,
  operandBounds,
  type FrameRange,
  type Operand,
  type Step,
} from '../../runtime/controller/steps.ts';
import type { FrameSet } from '../ballz/frames.ts';
import { ballzRig } from '../ballz/pose.ts';
import { possibleValues } from '../controller/references.ts';
import { motionOfFrames, stillMotion, type Motion } from './motion.ts';

/** What an action plays on average, with all that it calls and layers, and without its routes. */
export interface Summary extends Motion {
  /** By number, how often each comes. */
  sounds: Map<number, number>;
  cues: Map<number, number>;
  /** For how many seconds it shows the frames of each action, its own included. */
  shows: Map<number, number>;
  /** The first frames of one way through it. */
  opening: FrameRange[];
}

const MOST_OPENING_RANGES = 12;
/** Of a wider range of actions, these stand for all. */
const MOST_CALLEES = 30;

function emptySummary(): Summary {
  return {
    seconds: 0,
    travel: 0,
    turn: 0,
    jump: 0,
    tags: new Map(),
    sounds: new Map(),
    cues: new Map(),
    shows: new Map(),
    opening: [],
  };
}

function addAll<Key>(
  sums: Map<Key, number>,
  added: Iterable<readonly [Key, number]>,
  times: number,
): void {
  for (const [key, amount] of added) sums.set(key, (sums.get(key) ?? 0) + amount * times);
}

function middleOf(operand: Operand): number {
  const [lowest, highest] = operandBounds(operand);
  return (lowest + highest) / 2;
}

/** Works the summaries out from the scripts, by their odds, so that no seed decides them. */
export class Summariser {
  private readonly known = new Map<number, Summary>();
  private readonly rig: Pick<Rig, 'edgeFrom'>;

  constructor(
    private readonly controller: Controller,
    private readonly frames: FrameSet | null,
  ) {
    this.rig = frames ? ballzRig(frames) : { edgeFrom: (frame) => frame };
  }

  /** An action that calls itself meets its own summary half made, and so ends. */
  of(action: Action): Summary {
    const isNew = !this.known.has(action.id);
    const summary = getOrCreate(this.known, action.id, emptySummary);
    if (!isNew) return summary;
    const own = emptySummary();
    for (const { steps } of action.scripts) {
      // Only the first script that shows anything goes into the opening.
      const opening = own.opening.length > 0 ? [...own.opening] : null;
      this.addSteps(own, steps, action.id, 1 / action.scripts.length);
      own.opening = opening ?? own.opening;
    }
    return Object.assign(summary, own);
  }

  ofFrames(first: number, last: number): Summary {
    const summary = emptySummary();
    this.addFrames(summary, first, last, 1);
    return summary;
  }

  private addFrames(sum: Summary, first: number, last: number, times: number): number {
    const motion = this.frames
      ? motionOfFrames(this.frames, first, last)
      : stillMotion(first, last);
    this.addMotion(sum, motion, times, [[first, last]]);
    return motion.seconds;
  }

  private addMotion(
    sum: Summary,
    motion: Motion,
    times: number,
    opening: readonly FrameRange[],
  ): void {
    sum.seconds += motion.seconds * times;
    sum.travel += motion.travel * times;
    sum.turn += motion.turn * times;
    sum.jump = Math.max(sum.jump, motion.jump * Math.min(1, times));
    addAll(sum.tags, motion.tags, times);
    sum.opening.push(...opening.slice(0, MOST_OPENING_RANGES - sum.opening.length));
  }

  private addCall(sum: Summary, operand: Operand, times: number, isLayer: boolean): void {
    const ids = possibleValues(operand).slice(0, MOST_CALLEES);
    for (const callee of times > 0
      ? ids.flatMap((id) => findAction(this.controller, id) ?? [])
      : []) {
      const [called, share] = [this.of(callee), times / ids.length];
      addAll(sum.sounds, called.sounds, share);
      addAll(sum.cues, called.cues, share);
      if (isLayer) continue;
      this.addMotion(sum, called, share, callee.id === ids[0] ? called.opening : []);
      addAll(sum.shows, called.shows, share);
    }
  }

  private addSteps(sum: Summary, steps: readonly Step[], id: number, times: number): void {
    if (times <= 0) return;
    let chanceOfElse = 0;
    const show = (first: number, last: number): void =>
      addAll(sum.shows, [[id, this.addFrames(sum, first, last, times)]], times);
    const lowest = (operand: Operand): number => operandBounds(operand)[0];
    for (const step of steps) {
      if (step.kind === 'frames') show(lowest(step.first), lowest(step.last));
      else if (step.kind === 'frame') show(lowest(step.frame), lowest(step.frame));
      else if (step.kind === 'framesTo')
        show(lowest(step.first), this.rig.edgeFrom(lowest(step.first), step.edge));
      else if (step.kind === 'call')
        this.addCall(sum, step.action, times * middleOf(step.times), false);
      else if (step.kind === 'layer' || step.kind === 'layerChoice')
        this.addCall(sum, step.action, times * middleOf(step.times), true);
      else if (step.kind === 'cue') addAll(sum.cues, [[lowest(step.cue), 1]], times);
      else if (step.kind === 'sound')
        addAll(
          sum.sounds,
          step.choices.map((choice) => [lowest(choice), 1]),
          times / step.choices.length,
        );
      else if (step.kind === 'loop')
        this.addSteps(
          sum,
          step.body,
          id,
          times * (step.times === ENDLESS_LOOP ? 1 : middleOf(step.times)),
        );
      else if (step.kind === 'else') this.addSteps(sum, step.body, id, times * chanceOfElse);
      else if (step.kind === 'chance' || step.kind === 'ask') {
        const chance = step.kind === 'ask' ? 1 : Math.min(1, middleOf(step.percent) / 100);
        this.addSteps(sum, step.body, id, times * chance);
        chanceOfElse = 1 - chance;
      }
    }
  }
}
