import { stateFramesOf } from '../../../engine/ballz/state-frames.ts';
import type { Animation } from '../../../runtime/clips/model.ts';
import { LAYER_COUNT } from '../../../runtime/clips/layers.ts';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import type { Action, Controller } from '../../../runtime/controller/model.ts';
import {
  frameBounds,
  isBlock,
  operandBounds,
  type Step,
} from '../../../runtime/controller/steps.ts';
import type { FrameRecorder, Run } from './recorder.ts';

const GLUE: Step = { kind: 'glue' };

/** True for a step that shows frames or steers the script, or a block that holds one. */
function matters(step: Step): boolean {
  if (isBlock(step)) return step.body.some(matters);
  return (
    frameBounds(step) !== null ||
    step.kind === 'call' ||
    step.kind === 'route' ||
    (step.kind === 'verb' && step.verb === 'endPos')
  );
}

/** Nobody answers a question outside the game, so its block plays, as in the editor. */
function answered(steps: readonly Step[]): Step[] {
  return steps
    .filter(({ kind }) => kind !== 'comment')
    .flatMap((step, index, all) => {
      if (step.kind === 'ask') return answered(step.body);
      return step.kind === 'else' && all[index - 1]?.kind !== 'chance' ? [] : step;
    });
}

/** Turns an SCP's scripts into a model's. Loops, chance and calls stay, and each run of steps between them becomes a clip. */
export class ScriptConverter {
  /** A clip is null if one of its frames cannot be read. */
  readonly clips = new Map<string, (Animation & { name: string }) | null>();
  /** The actions with a layer or a fudger where no frames follow at once. */
  readonly simplified = new Set<number>();

  constructor(
    private readonly controller: Controller,
    private readonly recorder: FrameRecorder,
    /** Told of each clip as it is made. */
    private readonly onClip: (clip: Animation) => void,
  ) {}

  convert(action: Action, name: string, isInPlace: boolean): Action {
    let clips = 0;
    const play = (steps: readonly Step[], before: number | undefined): Step[] => {
      const shown = steps.find((step) => frameBounds(step));
      if (!shown && steps.some(({ kind }) => /^(layer|fudge)/.test(kind)))
        this.simplified.add(action.id);
      const run: Run = {
        before: before ?? (shown ? this.edgeOf(shown, 'first') : 0),
        steps,
        isInPlace,
      };
      const clip = getOrCreate(this.clips, JSON.stringify(run), () => {
        const recorded = this.recorder.record(run);
        const made = recorded && { ...recorded, name: clips++ === 0 ? name : `${name} #${clips}` };
        if (made) this.onClip(made);
        return made;
      });
      if (!clip || (clip.seconds === 0 && clip.events.length === 0)) return [];
      // A cue or a sound with no frames of its own goes on a layer, where it takes no time and hides nothing.
      const options =
        clip.seconds > 0 ? { fade: 0, root_motion: true } : { fade: 0, layer: LAYER_COUNT - 1 };
      return [{ kind: 'clip', clip: clip.name, options }];
    };
    const opening = stateFramesOf(this.controller).get(action.from);
    const scripts = action.scripts.map(({ steps }) => ({
      steps: this.steps([GLUE, ...steps], opening, play),
    }));
    const { id, from, to, flagged } = action;
    return { id, from, to, flagged, scripts };
  }

  /** `before` is the frame that shows as they begin, if that is known. */
  private steps(
    given: readonly Step[],
    before: number | undefined,
    play: (run: readonly Step[], before: number | undefined) => Step[],
  ): Step[] {
    const [steps, converted, run] = [answered(given), [] as Step[], [] as Step[]];
    const endRun = (): void => {
      if (run.some(({ kind }) => kind !== 'glue')) converted.push(...play([...run], before));
      const last = run.findLast((step) => frameBounds(step));
      if (last) before = this.edgeOf(last, 'last');
      // A glue that no frame has followed yet holds for the next.
      const glue = run
        .slice(last ? run.lastIndexOf(last) : 0)
        .filter(({ kind }) => kind === 'glue');
      run.splice(0, run.length, ...glue.slice(-1));
    };
    steps.forEach((step, index) => {
      const partner = steps[index + (step.kind === 'else' ? -1 : 1)];
      const isPaired = step.kind === 'else' || (step.kind === 'chance' && partner?.kind === 'else');
      const steers =
        frameBounds(step) === null &&
        (matters(step) || (isPaired && partner !== undefined && matters(partner)));
      if (!steers) return void run.push(step);
      endRun();
      if (!isBlock(step)) converted.push(step);
      else if (step.kind !== 'loop')
        converted.push({ ...step, body: this.steps([...run, ...step.body], before, play) });
      else {
        const last = step.body.findLast(matters);
        const end = last && frameBounds(last) ? this.edgeOf(last, 'last') : undefined;
        converted.push({ ...step, body: this.steps([GLUE, ...step.body], end, play) });
      }
      // An `else` begins where its `chance` would have.
      if (step.kind === 'chance' && isPaired) return;
      before = undefined;
      run.splice(0, run.length, GLUE);
    });
    endRun();
    return converted;
  }

  private edgeOf(step: Step, end: 'first' | 'last'): number {
    if (step.kind === 'frames') return operandBounds(step[end])[0];
    const [first] = frameBounds(step) ?? [0];
    return step.kind === 'framesTo' && end === 'last'
      ? this.recorder.rig.edgeFrom(first, step.edge)
      : first;
  }
}
