import {
  ascending,
  getOrCreate,
  memoize,
  numbersBetween,
} from '../../runtime/common/collections.ts';
import type { Rig } from '../../runtime/controller/interpreter.ts';
import type { Action, Controller } from '../../runtime/controller/model.ts';
import {
  actionOperands,
  frameBounds,
  operandBounds,
  visitSteps,
  type FrameRange,
  type Operand,
  type Script,
  type Step,
  type StepPath,
} from '../../runtime/controller/steps.ts';
import { LIMITS } from '../limits.ts';
import { instructionOf } from './instructions.ts';
import { shortName } from './names.ts';

export interface Call {
  action: number;
  script: number;
  path: StepPath;
  how: 'call' | 'layer' | 'route';
}

/** Everything that an action's scripts mention. */
export interface References {
  calls: Call[];
  frames: FrameRange[];
  /** Where steps that run to an animation's edge can start. Only the frames can tell where they stop. */
  runsToEdge: { starts: FrameRange; edge: 'start' | 'end' }[];
  clips: Set<string>;
  cues: Set<number>;
  sounds: Set<number>;
  verbs: Set<string>;
}

/** Every value that an operand can take, up to one more than there can be actions. */
export function possibleValues(operand: Operand): number[] {
  const [lowest, highest] = operandBounds(operand);
  return numbersBetween(lowest, Math.min(highest, lowest + LIMITS.actions));
}

export const referencesOf = memoize((action: Action): References => {
  const found: References = {
    calls: [],
    frames: [],
    runsToEdge: [],
    clips: new Set(),
    cues: new Set(),
    sounds: new Set(),
    verbs: new Set(),
  };
  action.scripts.forEach(({ steps }, script) => {
    visitSteps(steps, (step, path) => {
      const how = step.kind === 'call' || step.kind === 'route' ? step.kind : 'layer';
      for (const id of actionOperands(step).flatMap(possibleValues)) {
        found.calls.push({ action: id, script, path, how });
      }
      const frames = writtenRange(step) ?? frameBounds(step);
      if (frames) found.frames.push(frames);
      switch (step.kind) {
        case 'clip':
          return void found.clips.add(step.clip);
        case 'stop':
        case 'blend':
        case 'crossfade':
        case 'frame':
        case 'raw':
        case 'comment':
          return;
        case 'framesTo':
          found.runsToEdge.push({ starts: operandBounds(step.first), edge: step.edge });
          break;
        case 'cue':
          for (const cue of possibleValues(step.cue)) found.cues.add(cue);
          break;
        case 'sound':
          for (const sound of step.choices.flatMap(possibleValues)) found.sounds.add(sound);
      }
      found.verbs.add(instructionOf(step).verb);
    });
  });
  return found;
});

/** Every run of frames that an action's own scripts can show, each from its lowest frame to its highest. */
export function framesShownBy(action: Action, rig: Pick<Rig, 'edgeFrom'>): FrameRange[] {
  const { frames, runsToEdge } = referencesOf(action);
  return [
    ...frames.map((range): FrameRange => [Math.min(...range), Math.max(...range)]),
    ...runsToEdge.map(({ starts: [lowest, highest], edge }): FrameRange =>
      edge === 'end'
        ? [lowest, rig.edgeFrom(highest, edge)]
        : [rig.edgeFrom(lowest, edge), highest],
    ),
  ];
}

/** A fixed run of frames, in the direction that it plays. */
export function writtenRange(step: Step): FrameRange | null {
  if (step.kind !== 'frames') return null;
  const { first, last } = step;
  return typeof first === 'number' && typeof last === 'number' ? [first, last] : null;
}

export function rangesIn(script: Script): { path: StepPath; range: FrameRange }[] {
  const ranges: { path: StepPath; range: FrameRange }[] = [];
  visitSteps(script.steps, (step, path) => {
    const range = writtenRange(step);
    if (range) ranges.push({ path, range });
  });
  return ranges;
}

/** The different actions that this one mentions, in order of first mention. */
export const calleesOf = memoize((action: Action): readonly number[] => [
  ...new Set(referencesOf(action).calls.map((call) => call.action)),
]);

const callerIndex = memoize((controller: Controller) => {
  const callers = new Map<number, Set<number>>();
  for (const action of controller.actions) {
    for (const callee of calleesOf(action))
      getOrCreate(callers, callee, () => new Set()).add(action.id);
  }
  return callers;
});

export function callersOf(controller: Controller, id: number): number[] {
  return [...(callerIndex(controller).get(id) ?? [])].sort(ascending);
}

/** The clips that an action's own scripts play, or else their frames. Empty if they show neither. */
export function describeShown(action: Action, most = 3): string {
  const { clips, frames } = referencesOf(action);
  if (clips.size === 0) return describeFrames(frames, most);
  return (
    [...clips]
      .slice(0, most)
      .map((key) => shortName({ key }))
      .join(', ') + (clips.size > most ? ', …' : '')
  );
}

/** "190–193, 94": runs that follow on from each other are joined, and repeats dropped. */
export function describeFrames(ranges: readonly FrameRange[], most = 3): string {
  const joined: [number, number][] = [];
  for (const [first, last] of ranges) {
    const before = joined.at(-1);
    const runsOn =
      before && before[0] <= before[1] && first <= last && [0, 1].includes(first - before[1]);
    if (runsOn) before[1] = last;
    else joined.push([first, last]);
  }
  const texts = [
    ...new Set(joined.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`))),
  ];
  return texts.slice(0, most).join(', ') + (texts.length > most ? ', …' : '');
}
