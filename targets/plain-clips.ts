import { actionIn, type ControllerDocument } from '../engine/controller/document.ts';
import { addAction, nextActionId, withActions } from '../engine/controller/edits/actions.ts';
import { freeName, nameFault } from '../engine/controller/edits/labels.ts';
import { namesOf, shortName } from '../engine/controller/names.ts';
import { isElse } from '../runtime/behavior/machine.ts';
import type { Assignment, Behavior, PushChoice } from '../runtime/behavior/model.ts';
import type { Movement } from '../runtime/behavior/world.ts';
import { REAL_SPEED, leadingPoint, type BlendPoint } from '../runtime/clips/blend.ts';
import { ClipSet } from '../runtime/clips/clip-set.ts';
import type { Skeleton } from '../runtime/clips/model.ts';
import { travels } from '../runtime/clips/root-motion.ts';
import { NO_SETTINGS } from '../runtime/clips/settings.ts';
import { clamp, withoutUndefined } from '../runtime/common/collections.ts';
import { capitalised, listOf } from '../runtime/common/prose.ts';
import type { Action } from '../runtime/controller/model.ts';
import type { Names } from '../runtime/controller/names.ts';
import {
  BLEND_SECONDS,
  blendOf,
  bodyStepsOf,
  loopOfState,
  playableOf,
} from '../runtime/controller/playable.ts';
import { isBlock, type BlendStep, type ClipStep, type Step } from '../runtime/controller/steps.ts';

// Celestial and the pet plugin play one named clip at a time on a layer. This gives them the nearest thing to all else.

/** An SCP has no clips, but its behavior may have triggers. */
const NO_SKELETON: Skeleton = {
  nodes: [],
  order: [],
  animations: [],
  bounds: { min: [0, 0, 0], max: [0, 0, 0] },
};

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

  constructor(
    private readonly original: ControllerDocument,
    private readonly set: ClipSet,
    private readonly target: string,
    private readonly bakesFades: boolean,
  ) {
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
        `${capitalised(this.target)} cannot blend, so each clip of ${this.names.action(action.id)} is an action of its own: ${listed}.`,
      );
    }
    return document;
  }

  /** Its pushes choose the nearest clip of a blend, and cut in where their actions would. */
  behavior({ triggers = [], ...behavior }: Behavior): Behavior {
    const { brain } = behavior;
    const resets = (
      conditions: readonly string[],
      sets: readonly Assignment[] | undefined,
    ): typeof sets => {
      const read = triggers.filter((name) =>
        conditions.some((text) => new RegExp(`\\b${name}\\b`, 'i').test(text)),
      );
      return read.length > 0
        ? [...read.map((variable) => ({ variable, to: 'false' })), ...(sets ?? [])]
        : sets;
    };
    if (triggers.length > 0)
      this.notes.add(
        `${capitalised(this.target)} has no triggers, so ${listOf(triggers)} are switches that go off as the state that they lead to is entered.`,
      );
    if (brain.kind === 'needs') return behavior;
    if (brain.kind === 'chain') {
      const chains = brain.chains.map((chain) => ({
        ...chain,
        entries: chain.entries.map((entry) => ({
          ...entry,
          action: this.nearest(entry.action, entry.movement),
          sets: resets([entry.if], entry.sets),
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
      sets: resets(
        brain.transitions.filter(({ to }) => to === state.name).map((transition) => transition.if),
        state.sets,
      ),
      pushes: state.pushes.map((rule) => ({
        ...rule,
        interrupt:
          rule.interrupt ??
          (rule.choices.some(({ action }) => actionIn(this.original, action)?.interrupts) ||
            undefined),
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
    if (action.protectedUntil !== undefined)
      this.notes.add(
        `${capitalised(this.target)} cannot protect ${subject}, so an interruption cuts it at once.`,
      );
    const plain = (steps: readonly Step[]): Step[] =>
      steps.flatMap((step): Step[] => {
        if (step.kind === 'blend') {
          if (blendOf(step).points.some(({ pace }) => pace))
            this.notes.add(
              `On ${this.target}, ${subject} plays at its own rate, whatever the speed.`,
            );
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
        `On ${this.target}, a clip starts at once and from its first frame, without matching or waiting for the clip before.`,
      );
    if ((inertial ?? ease) === undefined) return step;
    if (this.bakesFades) return { ...step, joining: { inertial, ease } };
    this.notes.add(
      `On ${this.target}, an inertial or eased blend is a plain fade of the same length. "export baked" makes clips of the transitions.`,
    );
    return step;
  }

  private undriven(given: ClipStep, subject: string): ClipStep {
    const { drives, ...step } = this.plainlyJoined(given);
    if (!drives) return step;
    this.notes.add(
      `On ${this.target}, the speed and weight in ${subject} keep their variables’ first values.`,
    );
    const speed = drives.speed && { speed: this.valueOf(drives.speed) || 1 };
    const weight = drives.weight && { weight: clamp(this.valueOf(drives.weight), 0, 1) };
    return { ...step, options: { ...step.options, ...speed, ...weight } };
  }
}

/**
 * The same creature with no blend, crossfade step, driven step, matched join or trigger, and notes on what it does
 * instead. `target` is for those sentences: "a pet".
 */
export function withPlainClips(
  document: ControllerDocument,
  set: ClipSet | null,
  target: string,
  { withBehavior = false, bakesFades = false } = {},
): { document: ControllerDocument; notes: string[] } {
  const simplifier = new Simplifier(
    document,
    set ?? new ClipSet(NO_SKELETON, NO_SETTINGS),
    target,
    bakesFades,
  );
  const plain = set ? simplifier.controller() : document;
  const behavior =
    withBehavior && document.behavior ? simplifier.behavior(document.behavior) : document.behavior;
  return { document: { ...plain, behavior }, notes: [...simplifier.notes] };
}
