import { operandValue, type LuaStep, type LuaValue } from '../../formats/lua/table.ts';
import { printStep } from '../../formats/script/print-script.ts';
import { actionsById, type Action } from '../../runtime/controller/model.ts';
import {
  ENDLESS_LOOP,
  operandBounds,
  type Operand,
  type Step,
} from '../../runtime/controller/steps.ts';
import type { ModuleDraft } from './draft.ts';

/** The steps that show something, or that only some games have. */
export type OwnStep = Exclude<
  Step,
  { kind: 'comment' | 'call' | 'route' | 'loop' | 'chance' | 'ask' | 'else' }
>;

/** Turns scripts into the steps that player.lua runs. Each game converts those that show something. */
export abstract class StepConverter<Draft extends ModuleDraft> {
  /** The actions that the steps so far call, and those that they call or route to. */
  readonly called = new Set<number>();
  readonly targets = new Set<number>();

  constructor(protected readonly draft: Draft) {}

  protected abstract own(step: OwnStep, action: Action): LuaStep[];

  /** For a game that makes one step of several in a row: whether this is one of them, and that step. */
  protected readonly runs?: {
    takes(step: Step): boolean;
    convert(steps: Step[], action: Action): LuaStep;
  };

  convert(steps: readonly Step[], action: Action): LuaStep[] {
    const converted: LuaStep[] = [];
    const run: Step[] = [];
    const endRun = (): void => {
      if (this.runs && run.length > 0) converted.push(this.runs.convert(run.splice(0), action));
    };
    let previous: Step | undefined;
    for (const [index, step] of steps.entries()) {
      if (this.runs?.takes(step)) {
        run.push(step);
      } else if (step.kind !== 'else') {
        const next = steps.find(({ kind }, place) => place > index && kind !== 'comment');
        const own = this.step(step, action, next?.kind === 'else' ? next.body : undefined);
        if (own.some(({ comment }) => comment === undefined)) endRun();
        converted.push(...own);
      } else if (previous?.kind !== 'chance' && previous?.kind !== 'ask') {
        this.note(action, 'an "else" follows no "chance", so it never plays and is left out.');
      }
      if (step.kind !== 'comment') previous = step;
    }
    endRun();
    return converted;
  }

  private step(
    step: Exclude<Step, { kind: 'else' }>,
    action: Action,
    otherwise: readonly Step[] | undefined,
  ): LuaStep[] {
    if (step.kind === 'comment') return [{ comment: step.text }];
    if (step.kind === 'verb' && step.verb === 'endPos') return [{ finish: true }];
    if (step.kind === 'route') return [{ route: this.reaching(step.action, action, false) }];
    if (step.kind === 'call') {
      const memory = step.memory === 'none' ? {} : { [step.memory]: true };
      return [
        { call: this.reaching(step.action, action), times: timesValue(step.times), ...memory },
      ];
    }
    if (step.kind === 'loop') {
      const times = step.times === ENDLESS_LOOP ? Infinity : operandValue(step.times);
      return [{ times, steps: this.convert(step.body, action) }];
    }
    if (step.kind === 'chance') {
      const [chance, steps] = [operandValue(step.percent), this.convert(step.body, action)];
      return [{ chance, steps, otherwise: otherwise && this.convert(otherwise, action) }];
    }
    if (step.kind !== 'ask') return this.own(step, action);
    this.note(action, `nothing answers ${this.quoted(step)}, so its block always plays.`);
    return this.convert(step.body, action);
  }

  /** An action's key, or the bounds of the number to draw. */
  protected reaching(operand: Operand, action: Action, isCall = true): LuaValue {
    const [lowest, highest] = operandBounds(operand);
    const known = actionsById(this.draft.controller);
    const ids = (lowest === highest ? [lowest] : [...known.keys()]).filter(
      (id) => id >= lowest && id <= highest && known.has(id),
    );
    if (ids.length <= highest - lowest)
      this.note(
        action,
        lowest === highest
          ? `there is no action ${lowest}, so the step that names it plays nothing.`
          : `not every number from ${lowest} to ${highest} is an action, so a step may play nothing.`,
      );
    for (const id of ids) {
      this.targets.add(id);
      if (isCall) this.called.add(id);
    }
    return typeof operand === 'number' ? this.draft.actionKey(operand) : operandValue(operand);
  }

  protected quoted(step: Step): string {
    return `"${printStep(step, this.draft.names)}"`;
  }

  /** Returns no steps, for one that is left out. */
  protected note({ id }: Action, text: string): LuaStep[] {
    this.draft.notes.add(text, this.draft.names.action(id));
    return [];
  }
}

export function timesValue(times: Operand): LuaValue | undefined {
  return times === 1 ? undefined : operandValue(times);
}
