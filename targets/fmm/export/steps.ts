import { operandValue, type LuaValue } from '../../../formats/lua/table.ts';
import { printStep } from '../../../formats/script/print-script.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { actionsById, findAction, type Action } from '../../../runtime/controller/model.ts';
import {
  ENDLESS_LOOP,
  frameBounds,
  operandBounds,
  unhandledStep,
  type Operand,
  type Step,
} from '../../../runtime/controller/steps.ts';
import type { Animations, ShowingStep } from './animations.ts';
import type { Draft } from './draft.ts';

/** A step as the module's `run_step` takes it. */
export type PetStep = ShowingStep & {
  comment?: string;
  call?: LuaValue;
  route?: LuaValue;
  times?: LuaValue | undefined;
  store?: true | undefined;
  recall?: true | undefined;
  chance?: LuaValue;
  steps?: PetStep[];
  otherwise?: PetStep[] | undefined;
  raise?: string;
  stop?: true;
  finish?: true;
};

/** A wider range of actions is listed without the numbers that are no action. */
const WIDEST_RANGE = 200;

/** Turns scripts into what a pet can play, and notes all that it cannot. */
export class StepConverter {
  /** The actions that the steps so far call, and those that they call or route to. */
  readonly called = new Set<number>();
  readonly targets = new Set<number>();
  readonly raised = new Set<string>();

  constructor(
    private readonly draft: Draft,
    private readonly animations: Animations,
  ) {}

  convert(steps: readonly Step[], action: Action): PetStep[] {
    const converted: PetStep[] = [];
    const frames: Step[] = [];
    const showFrames = (): void => {
      if (frames.length === 0) return;
      const place = this.draft.names.action(action.id);
      converted.push(this.animations.ofFrames(frames.splice(0), action.id, place));
    };
    let previous: Step | undefined;
    for (const [index, step] of steps.entries()) {
      if (frameBounds(step) && !this.draft.options.clips) {
        frames.push(step);
      } else if (step.kind !== 'else') {
        const next = steps.slice(index + 1).find(({ kind }) => kind !== 'comment');
        const own = this.step(step, action, next?.kind === 'else' ? next.body : undefined);
        if (own.some(({ comment }) => comment === undefined)) showFrames();
        converted.push(...own);
      } else if (previous?.kind !== 'chance' && previous?.kind !== 'ask') {
        this.note(action, 'an "else" follows no "chance", so it never plays and is left out.');
      }
      if (step.kind !== 'comment') previous = step;
    }
    showFrames();
    return converted;
  }

  private step(step: Step, action: Action, otherwise: readonly Step[] | undefined): PetStep[] {
    const { names } = this.draft;
    switch (step.kind) {
      case 'comment':
        return [{ comment: step.text }];
      case 'clip':
        return this.animations.ofClip(step, action);
      case 'stop':
        if (step.layer)
          return this.leftOut(action, 'a pet has no layers, so stopping one is left out.');
        this.note(
          action,
          'a pet cannot stand still at rest, so after "stop" the plugin’s own idle or walk shows.',
        );
        return [{ stop: true }];
      case 'call':
        return this.reaching(step.action, action, true).map((call) => ({
          call,
          times: step.times === 1 ? undefined : operandValue(step.times),
          store: step.memory === 'store' || undefined,
          recall: step.memory === 'recall' || undefined,
        }));
      case 'route':
        return this.reaching(step.action, action, false).map((route) => ({ route }));
      case 'loop': {
        const times = step.times === ENDLESS_LOOP ? Infinity : operandValue(step.times);
        return [{ times, steps: this.convert(step.body, action) }];
      }
      case 'chance':
        return [
          {
            chance: operandValue(step.percent),
            steps: this.convert(step.body, action),
            otherwise: otherwise && this.convert(otherwise, action),
          },
        ];
      case 'ask':
        this.note(
          action,
          `nothing answers "${printStep(step, names)}", so its block always plays.`,
        );
        return this.convert(step.body, action);
      case 'layer':
      case 'layerChoice':
        return this.leftOut(
          action,
          `a pet has no layers, so "${printStep(step, names)}" is left out.`,
        );
      case 'sound':
        return this.leftOut(action, 'a pet module cannot play sounds, so they are left out.');
      case 'cue':
        return this.cue(step.cue, action);
      // `withPlainClips` has replaced the first two.
      case 'blend':
      case 'crossfade':
      case 'verb':
      case 'else':
      case 'frame':
      case 'frames':
      case 'framesTo':
      case 'fudge':
      case 'resetFudger':
      case 'glue':
      case 'raw':
        if (step.kind === 'verb' && step.verb === 'endPos') return [{ finish: true }];
        return this.leftOut(
          action,
          `"${printStep(step, names).split(/\s/)[0]}" means nothing to a pet, so it is left out.`,
        );
      default:
        return unhandledStep(step);
    }
  }

  private cue(cue: Operand, action: Action): PetStep[] {
    if (typeof cue !== 'number')
      return this.leftOut(action, 'a cue that is drawn at random is left out.');
    const raise = this.draft.eventName(cue);
    if (!this.draft.events.has(raise))
      return this.leftOut(action, 'cues that no condition asks for are left out.');
    this.raised.add(raise);
    return [{ raise }];
  }

  /** An action's key, or a list to draw one from. Nothing, if there is none to draw. */
  private reaching(operand: Operand, action: Action, isCall: boolean): LuaValue[] {
    const { controller } = this.draft;
    const [lowest, highest] = operandBounds(operand);
    const isWide = highest - lowest >= WIDEST_RANGE;
    const ids = isWide
      ? [...actionsById(controller).keys()].filter((id) => id >= lowest && id <= highest)
      : numbersBetween(lowest, highest);
    const isNested =
      typeof operand !== 'number' && operand.between.some((end) => typeof end !== 'number');
    if (isWide || isNested)
      this.note(action, `the actions from ${lowest} to ${highest} are drawn at even odds.`);
    for (const id of ids) {
      if (!findAction(controller, id))
        this.note(action, `there is no action ${id}, so the step that names it plays nothing.`);
      this.targets.add(id);
      if (isCall) this.called.add(id);
    }
    const keys = ids.map((id) => this.draft.actionKey(id));
    return typeof operand === 'number' || keys.length === 0 ? keys : [keys];
  }

  private note({ id }: Action, text: string): void {
    this.draft.notes.add(text, this.draft.names.action(id));
  }

  private leftOut(action: Action, text: string): PetStep[] {
    this.note(action, text);
    return [];
  }
}
