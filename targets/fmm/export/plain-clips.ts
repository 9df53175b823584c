import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { addAction, nextActionId, withActions } from '../../../engine/controller/edits/actions.ts';
import { freeName, nameFault } from '../../../engine/controller/edits/labels.ts';
import { namesOf, shortName } from '../../../engine/controller/names.ts';
import { isElse } from '../../../runtime/behavior/machine.ts';
import type { Behavior, PushChoice } from '../../../runtime/behavior/model.ts';
import type { Movement } from '../../../runtime/behavior/world.ts';
import { REAL_SPEED, leadingPoint, type BlendPoint } from '../../../runtime/clips/blend.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { travels } from '../../../runtime/clips/root-motion.ts';
import { clamp, withoutUndefined } from '../../../runtime/common/collections.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import type { Names } from '../../../runtime/controller/names.ts';
import {
  BLEND_SECONDS,
  blendOf,
  bodyStepsOf,
  loopOfState,
  playableOf,
} from '../../../runtime/controller/playable.ts';
import {
  isBlock,
  type BlendStep,
  type ClipStep,
  type Step,
} from '../../../runtime/controller/steps.ts';
import { isBlockbenchSet } from '../simulation/graph-clips.ts';

// The pet plugin plays one named clip at a time. This gives it the nearest thing to all else.

/** An action that stands in for one clip of a blend. */
type StandIn = BlendPoint & { action: number };

function plainClip(step: BlendStep, { clip }: Pick<BlendPoint, 'clip'>, set: ClipSet): ClipStep {
  const { options, seconds = BLEND_SECONDS, wait, drives, joining } = step;
  const found = set.find(clip);
  const root_motion = (options.root_motion && found && travels(set, found)) || undefined;
  return {
    kind: 'clip',
    clip,
    options: withoutUndefined({ ...options, loop: true, root_motion }),
    seconds,
    wait,
    drives,
    joining,
  };
}

function restingClip(step: BlendStep, set: ClipSet): ClipStep {
  return plainClip(step, playableOf(step, set), set);
}

class Simplifier {
  readonly notes = new Set<string>();
  private readonly standIns = new Map<number, { inputs: readonly string[]; points: StandIn[] }>();
  private readonly names: Names;
  private readonly bakesFades: boolean;

  constructor(
    private readonly original: ControllerDocument,
    private readonly set: ClipSet,
  ) {
    this.bakesFades = isBlockbenchSet(set);
    this.names = namesOf(original);
  }

  controller(): ControllerDocument {
    const { actions } = this.original.controller;
    let document = withActions(
      this.original,
      actions.map((action) => this.action(action)),
    );
    for (const action of actions) {
      const [step] = bodyStepsOf(action);
      if (step?.kind !== 'blend' || blendOf(step).points.length < 2) continue;
      const points = blendOf(step).points.map((point): StandIn => {
        const [id, name] = [
          nextActionId(document),
          freeName(shortName({ key: point.clip }), namesOf(document).actions),
        ];
        const { from, to, scripts } = this.action(action, (blend) =>
          blend === step ? plainClip(blend, point, this.set) : undefined,
        );
        document = addAction(document, {
          from,
          to,
          scripts: scripts.slice(0, 1),
          interrupts: action.interrupts,
          name: nameFault(name) ? undefined : name,
        });
        return { ...point, action: id };
      });
      this.standIns.set(action.id, { inputs: step.inputs, points });
      const listed = listOf(
        points.map(
          (point) => `"${namesOf(document).actions.nameOf(point.action) ?? point.action}"`,
        ),
        12,
      );
      this.notes.add(
        `A pet cannot blend, so each clip of ${this.names.action(action.id)} is an action of its own: ${listed}.`,
      );
    }
    return document;
  }

  /** Its pushes choose the nearest clip of a blend. */
  behavior(behavior: Behavior): Behavior {
    const { brain } = behavior;
    if (brain.kind === 'needs') return behavior;
    if (brain.kind === 'chain') {
      const chains = brain.chains.map((chain) => ({
        ...chain,
        entries: chain.entries.map((entry) => ({
          ...entry,
          action: this.nearest(entry.action, entry.movement),
        })),
      }));
      return {
        ...behavior,
        brain: {
          ...brain,
          chains,
          waitAction: brain.waitAction === undefined ? undefined : this.nearest(brain.waitAction),
        },
      };
    }
    const states = brain.states.map((state) => ({
      ...state,
      pushes: state.pushes.map((rule) => ({
        ...rule,
        choices: rule.choices.flatMap((choice) => this.choices(choice, state.movement)),
      })),
    }));
    return { ...behavior, brain: { ...brain, states } };
  }

  private valueOf(name: string, movement?: Movement): number {
    const { variables = {} } = this.original.behavior ?? {};
    return Number(
      Object.hasOwn(variables, name)
        ? variables[name]
        : name === REAL_SPEED && (movement?.speed ?? 0) / (this.set.entity.scale ?? 1),
    );
  }

  private nearest(action: number, movement?: Movement): number {
    const { inputs = [], points = [] } = this.standIns.get(action) ?? {};
    return (
      leadingPoint(
        points,
        inputs.map((name) => this.valueOf(name, movement)),
      )?.action ?? action
    );
  }

  /** A blend on a variable becomes a choice for each clip along its last input. */
  private choices(choice: PushChoice, movement: Movement | undefined): PushChoice[] {
    const { inputs = [], points = [] } = this.standIns.get(choice.action) ?? {};
    const input = inputs.at(-1) ?? '';
    const valueAt = ({ at }: StandIn): number => at.at(-1) ?? 0;
    const along = points
      .filter(({ at }) => at.length === 1 || at[0] === 0)
      .sort((one, other) => valueAt(one) - valueAt(other));
    if (
      typeof this.original.behavior?.variables[input] !== 'number' ||
      isElse(choice.if) ||
      along.length < 2
    )
      return [{ ...choice, action: this.nearest(choice.action, movement) }];
    const limits = along
      .slice(1)
      .map((point, index) =>
        Number(((valueAt(point) + valueAt(along[index] ?? point)) / 2).toPrecision(4)),
      );
    return along.map(({ action }, index) => {
      const parts = [
        choice.if?.trim() && `(${choice.if})`,
        index > 0 && `${input} >= ${limits[index - 1]}`,
        index < limits.length && `${input} < ${limits[index]}`,
      ];
      return { ...choice, action, if: parts.filter(Boolean).join(' and ') };
    });
  }

  private action(
    action: Action,
    chosen: (blend: BlendStep) => ClipStep | undefined = () => undefined,
  ): Action {
    const subject = this.names.action(action.id);
    const plain = (steps: readonly Step[]): Step[] =>
      steps.flatMap((step): Step[] => {
        if (step.kind === 'blend') {
          if (blendOf(step).points.some(({ pace }) => pace))
            this.notes.add(`On a pet, ${subject} plays at its own rate, whatever the speed.`);
          const alone = chosen(step) ?? restingClip(step, this.set);
          // A baked fade starts from the end of a pass, so the step has to last until then.
          return [
            this.undriven(this.bakesFades ? { ...alone, seconds: step.seconds } : alone, subject),
          ];
        }
        if (step.kind === 'clip') return [this.undriven(step, subject)];
        if (step.kind !== 'crossfade')
          return [isBlock(step) ? { ...step, body: plain(step.body) } : step];
        const loop = loopOfState(this.original.controller, action.to, this.set);
        const options = { ...loop?.options, ...(loop?.blend && { root_motion: undefined }) };
        return loop
          ? [
              this.undriven(
                {
                  kind: 'clip',
                  clip: loop.clip,
                  options: { ...options, fade: step.seconds, start: step.start ?? options.start },
                  joining: step.joining,
                  seconds: step.seconds,
                  drives: loop.drives,
                },
                subject,
              ),
            ]
          : [];
      });
    return {
      ...action,
      scripts: action.scripts.map((script) => ({ ...script, steps: plain(script.steps) })),
    };
  }

  /** A fade that is baked keeps its shape. No target can choose its moment as it plays. */
  private plainlyJoined({ joining = {}, ...step }: ClipStep): ClipStep {
    const { inertial, ease, match, within, exit } = joining;
    if ((match ?? within ?? exit) !== undefined)
      this.notes.add(
        `On a pet, a clip starts at once and from its first frame, without matching or waiting for the clip before.`,
      );
    if ((inertial ?? ease) === undefined) return step;
    if (this.bakesFades) return { ...step, joining: { inertial, ease } };
    this.notes.add(`On a pet, an inertial or eased blend is a plain fade of the same length.`);
    return step;
  }

  private undriven(given: ClipStep, subject: string): ClipStep {
    const { drives, ...step } = this.plainlyJoined(given);
    if (!drives) return step;
    this.notes.add(
      `On a pet, the speed and weight in ${subject} keep their variables’ first values.`,
    );
    const speed = drives.speed && { speed: this.valueOf(drives.speed) || 1 };
    const weight = drives.weight && { weight: clamp(this.valueOf(drives.weight), 0, 1) };
    return { ...step, options: { ...step.options, ...speed, ...weight } };
  }
}

/** The same creature with no blend, crossfade step, driven step or matched join, and notes on what it does instead. */
export function withPlainClips(
  document: ControllerDocument,
  set: ClipSet | null,
): { document: ControllerDocument; notes: string[] } {
  if (!set) return { document, notes: [] };
  const simplifier = new Simplifier(document, set);
  const plain = simplifier.controller();
  const behavior = document.behavior && simplifier.behavior(document.behavior);
  return { document: { ...plain, behavior }, notes: [...simplifier.notes] };
}
