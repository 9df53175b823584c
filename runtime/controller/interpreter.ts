import type { ClipSet } from '../clips/clip-set.ts';
import type { ClipMoment, JoinTable, JoinTarget } from '../clips/joining.ts';
import { memoize } from '../common/collections.ts';
import { RUN_LIMITS } from '../common/limits.ts';
import { count } from '../common/prose.ts';
import { drawBetween, type Random } from '../common/random.ts';
import { lookOfVerb } from './looking.ts';
import { findAction, type Action } from './model.ts';
import { flattened, nested, type Run } from './nested-runs.ts';
import {
  fadedInto,
  isLooping,
  loopOfState,
  playableOf,
  returnedTo,
  type Playable,
} from './playable.ts';
import type { Span } from './player.ts';
import type { Router } from './routes.ts';
import {
  branchKey,
  type BranchKind,
  type ClipRunEvent,
  type Cut,
  type FramesEvent,
  type Play,
  type RunEvent,
  type Source,
} from './run-events.ts';
import {
  ENDLESS_LOOP,
  unhandledStep,
  type BlendStep,
  type BlockStep,
  type CrossfadeStep,
  type Operand,
  type Step,
  type StepPath,
} from './steps.ts';

/** What the user has decided in place of chance and the game. */
export interface Choices {
  /** A script index by action id. */
  scripts: Readonly<Record<number, number>>;
  /** By `branchKey`. */
  branches: Readonly<Record<string, boolean>>;
}

export const NO_CHOICES: Choices = { scripts: {}, branches: {} };

/** Distances are shares of the creature's size. */
export interface JoinMeasure {
  /** How far the two poses are apart. */
  mismatch: number;
  /** The seconds of blending that cover it. */
  fade: number;
  /** The largest mismatch that goes unseen here, if that is not the usual one. */
  unseen?: number;
  /** For clips: how far the velocities are apart, each second, and how much motion the blend smears. */
  jolt?: number;
  smear?: number;
  isInertial?: boolean | undefined;
  left?: ClipMoment;
  entered?: ClipMoment;
}

/** When the first of two spans is left: as it was in their run, as its pass ends, or whenever it is interrupted. */
export type JoinTime = 'as played' | 'at its end' | 'any moment';

/** What running scripts needs to know about the frames or clips that they show. */
export interface Rig {
  /** The first or last frame of the animation that holds `frame`. */
  edgeFrom(frame: number, edge: 'start' | 'end'): number;
  repeatsPose(shown: number, next: number): boolean;
  /** Only a model has them. */
  clips?: ClipSet;
  /** Null where the second span just runs on from the first. */
  measureJoin?(before: Span, after: Span, when: JoinTime): JoinMeasure | null;
  /** Without it, a step that would match or wait starts at once, from its first frame. */
  joinTable?(from: string, target: JoinTarget): JoinTable | null;
}

export const NO_RIG: Rig = {
  edgeFrom: (frame) => frame,
  repeatsPose: (shown, next) => shown === next,
};

export interface InterpreterOptions {
  router: Router;
  state: number;
  random: Random;
  rig: Rig;
  choices: Choices;
  /** For one stretch of running. The default is that of a trace. */
  mostSteps?: number;
}

export class RunCut extends Error {
  constructor(readonly cut: Cut) {
    super(cut.message);
  }
}

type Context = Pick<Play, 'depth' | 'layer' | 'caller' | 'callerStep'>;

const TOP: Context = { depth: 0, layer: null, caller: null, callerStep: null };
const TOP_PATH: StepPath = [];

/** Runs pushes as a lazy stream of events, with no notion of time. Throws `RunCut` at a limit. */
export class Interpreter {
  state: number;
  private plays = 0;
  private steps = 0;
  private readonly storedScripts = new Map<number, number>();
  /** The paths of a block's steps, which each pass and each play would otherwise make anew. */
  private readonly pathsIn = memoize<StepPath, StepPath[]>(() => []);
  private lastToShow: Play | null = null;
  private glueNext: FramesEvent['glue'] = null;
  /** The loop that was last started, for an interrupting action to go back to. */
  private resting: { state: number; step: Playable } | null = null;

  private lastOnBody: Playable | null = null;

  constructor(private readonly options: InterpreterOptions) {
    this.state = options.state;
  }

  /** `layered` is an action to play beside this one, once the route has been walked. */
  push(id: number, script?: number, layered?: number): Generator<RunEvent, void, undefined> {
    return flattened(this.runPush(id, script, layered));
  }

  private *runPush(id: number, script?: number, layered?: number): Run {
    const action = yield* this.routeTo(id, TOP, null);
    if (!action) return;
    if (layered !== undefined) {
      yield { kind: 'layerStart' };
      yield* this.call(layered, { ...TOP, depth: 1, layer: 0 }, null);
      yield { kind: 'layerEnd' };
    }
    yield* this.perform(action, TOP, false, script);
  }

  /** The step limit is for one stretch of running, so that a creature can live for ever. */
  renewSteps(): void {
    this.steps = 0;
  }

  /** Plays the route to a state, and nothing more. */
  travel(state: number): Generator<RunEvent, void, undefined> {
    return flattened(this.walk(state, null, TOP));
  }

  /** Routes to an action and plays it. Returns the script that it played. */
  private *call(
    id: number,
    context: Context,
    caller: Play | null,
    script?: number,
  ): Run<number | null> {
    const action = yield* this.routeTo(id, context, caller);
    return action ? yield* this.perform(action, context, false, script) : null;
  }

  private *routeTo(id: number, context: Context, caller: Play | null): Run<Action | undefined> {
    const action = findAction(this.options.router.controller, id);
    if (!action) yield { kind: 'missing', action: id, caller };
    else if (context.layer === null) yield* this.walk(action.from, id, context);
    return action;
  }

  private *walk(to: number, action: number | null, context: Context): Run {
    const { router } = this.options;
    const route = router.route(this.state, to);
    yield { kind: 'leg', from: this.state, to, action, route, depth: context.depth };
    for (const hopId of route.actions) {
      const hop = findAction(router.controller, hopId);
      if (hop) yield* this.perform(hop, context, true);
    }
  }

  private *perform(
    action: Action,
    context: Context,
    transition: boolean,
    forcedScript?: number,
  ): Run<number | null> {
    if (context.depth > RUN_LIMITS.depth) {
      const message = `Calls nest past the limit of ${RUN_LIMITS.depth} at action ${action.id}: it probably calls itself.`;
      throw new RunCut({ reason: 'depth', message });
    }
    this.spend(1);
    const script = this.chooseScript(action, forcedScript);
    const { depth, layer, caller, callerStep } = context;
    const index = this.plays++;
    const play = { index, action: action.id, script, transition, depth, layer, caller, callerStep };
    this.enter(action.from, play);
    yield { kind: 'start', play, state: this.state };
    yield this.runSteps(action.scripts[script ?? 0]?.steps ?? [], play, TOP_PATH);
    if (action.interrupts && layer === null) yield* this.goBack(action, play);
    this.enter(action.to, play);
    yield { kind: 'end', play, state: this.state };
    return script;
  }

  /** Starts again the loop that an action from any state has cut into. The script does not wait for it. */
  private *goBack({ to }: Action, play: Play): Run {
    const { router, rig } = this.options;
    if (to !== router.controller.wildcard) return;
    const step =
      this.resting?.state === this.state
        ? this.resting.step
        : loopOfState(router.controller, this.state, rig.clips);
    if (!step) return;
    yield { kind: 'clip', step: returnedTo(step, this.lastOnBody), play, path: TOP_PATH };
  }

  private showClip(step: Playable, { play, path }: Source): ClipRunEvent {
    const isRest = play.layer === null && !play.transition && !step.options.layer;
    if (isRest && isLooping(step, this.options.rig.clips))
      this.resting = { state: this.state, step };
    if (play.layer === null && !step.options.layer) this.lastOnBody = step;
    return { kind: 'clip', step, play, path };
  }

  private *crossfade(step: CrossfadeStep, source: Source): Run {
    const {
      router: { controller },
      rig,
    } = this.options;
    const { to = -1 } = findAction(controller, source.play.action) ?? {};
    const loop = loopOfState(controller, to === controller.wildcard ? this.state : to, rig.clips);
    if (loop) yield { kind: 'clip', step: fadedInto(loop, step), ...source };
  }

  private enter(state: number, play: Play): void {
    if (play.layer === null && state !== this.options.router.controller.wildcard)
      this.state = state;
  }

  private chooseScript({ id, scripts }: Action, forced?: number): number | null {
    if (scripts.length === 0) return null;
    // Drawn even when forced, so that forcing what chance chose anyway changes nothing after it.
    const drawn = drawBetween(this.options.random, 0, scripts.length - 1);
    const chosen = forced ?? this.options.choices.scripts[id];
    return chosen !== undefined && chosen < scripts.length ? chosen : drawn;
  }

  /** Returns false once an end marker has stopped the script. */
  private *runSteps(steps: readonly Step[], play: Play, parent: StepPath): Run<boolean> {
    const paths = this.pathsIn(parent);
    let elseIsDue = false;
    for (let index = 0, step; (step = steps[index]); index++) {
      if (step.kind === 'comment') continue;
      this.spend(1);
      const source = { play, path: (paths[index] ??= [...parent, index]) };
      const followsSkippedBlock: boolean = elseIsDue;
      elseIsDue = false;

      if (step.kind === 'verb' && step.verb === 'endPos') return false;
      if (step.kind === 'loop') {
        const times = this.draw(step.times);
        for (let pass = 0; pass < times || times === ENDLESS_LOOP; pass++) {
          this.spend(1);
          if (pass > 0 && play.layer === null) this.glueNext ??= { ball: null };
          if (!(yield* nested(this.runSteps(step.body, play, source.path)))) return false;
        }
      } else if (step.kind === 'else') {
        if (followsSkippedBlock && !(yield* nested(this.runSteps(step.body, play, source.path))))
          return false;
      } else if (step.kind === 'chance' || step.kind === 'ask') {
        const taken = yield* step.kind === 'chance'
          ? this.decide('chance', source, this.draw(step.percent))
          : this.decide(step.question, source, null);
        elseIsDue = !taken;
        if (taken && !(yield* nested(this.runSteps(step.body, play, source.path)))) return false;
      } else {
        yield* this.runStep(step, source);
      }
    }
    return true;
  }

  private *runStep(
    step: BlendStep | Exclude<Step, BlockStep | { kind: 'comment' }>,
    source: Source,
  ): Run {
    const { play } = source;
    const below = {
      depth: play.depth + 1,
      layer: play.layer,
      caller: play.index,
      callerStep: source.path,
    };
    switch (step.kind) {
      case 'frame': {
        const frame = this.draw(step.frame);
        return void (yield this.show(frame, frame, source));
      }
      case 'frames':
        return void (yield this.show(this.draw(step.first), this.draw(step.last), source));
      case 'clip':
      case 'blend':
        return void (yield this.showClip(playableOf(step, this.options.rig.clips), source));
      case 'crossfade':
        return yield* this.crossfade(step, source);
      case 'stop':
        return void (yield { ...step, ...source });
      case 'framesTo': {
        const first = this.draw(step.first);
        return void (yield this.show(first, this.options.rig.edgeFrom(first, step.edge), source));
      }
      case 'call': {
        const id = this.draw(step.action);
        for (let left = this.draw(step.times); left > 0; left--) {
          this.spend(1);
          const recalled = step.memory === 'recall' ? this.storedScripts.get(id) : undefined;
          const script = yield* this.call(id, below, play, recalled);
          if (step.memory === 'store' && script !== null) this.storedScripts.set(id, script);
        }
        return;
      }
      case 'route':
        yield* this.routeTo(this.draw(step.action), below, play);
        return;
      case 'layer':
      case 'layerChoice': {
        const isFirst = step.kind === 'layer' || (yield* this.decide('layerChoice', source, null));
        const id = this.draw(isFirst ? step.action : step.otherwise);
        const times = this.draw(step.times);
        const layered = { ...below, layer: this.draw(step.layer) };
        yield { kind: 'layerStart' };
        for (let left = times; left > 0; left--) {
          this.spend(1);
          yield* this.call(id, layered, play);
        }
        return void (yield { kind: 'layerEnd' });
      }
      case 'cue':
        return void (yield { kind: 'cue', cue: this.draw(step.cue), ...source });
      case 'sound': {
        const choice = step.choices[drawBetween(this.options.random, 0, step.choices.length - 1)];
        return void (yield { kind: 'sound', sound: this.draw(choice ?? 0), ...source });
      }
      case 'fudge': {
        const [fudger, value] = [this.draw(step.fudger), this.draw(step.value)];
        return void (yield { kind: 'fudge', fudger, setting: step.setting, value, ...source });
      }
      case 'resetFudger': {
        const fudger = this.draw(step.fudger);
        return void (yield { kind: 'fudge', fudger, setting: 'reset', value: 0, ...source });
      }
      case 'verb': {
        const look = lookOfVerb(step.verb);
        if (look) yield { kind: 'look', ...look, ...source };
        return;
      }
      case 'glue':
        if (play.layer !== null) return;
        this.glueNext = { ball: step.ball === undefined ? null : this.draw(step.ball) };
        return;
      case 'raw':
        return;
      default:
        unhandledStep(step);
    }
  }

  private show(first: number, last: number, { play, path }: Source): FramesEvent {
    this.spend(Math.abs(last - first));
    const event: FramesEvent = { kind: 'frames', first, last, glue: null, play, path };
    if (play.layer !== null) return event;
    event.glue = this.glueNext ?? (this.lastToShow === play ? null : { ball: null });
    this.glueNext = null;
    this.lastToShow = play;
    return event;
  }

  /** A question for the game has no percentage, and its answer is yes unless the user says no. */
  private *decide(branch: BranchKind, source: Source, percent: number | null): Run<boolean> {
    const key = branchKey(source.play.action, source.play.script ?? 0, source.path);
    const drawn = percent === null || this.options.random() * 100 < percent;
    const taken = this.options.choices.branches[key] ?? drawn;
    yield { kind: 'branch', key, branch, percent, taken, ...source };
    return taken;
  }

  private draw(operand: Operand): number {
    if (typeof operand === 'number') return operand;
    const [one, other] = operand.between;
    return drawBetween(this.options.random, this.draw(one), this.draw(other));
  }

  private spend(steps: number): void {
    this.steps += steps;
    const { mostSteps = RUN_LIMITS.traceSteps } = this.options;
    if (this.steps <= mostSteps) return;
    const message = `Cut at the limit of ${count(mostSteps, 'step')}: a loop is endless, or very long.`;
    throw new RunCut({ reason: 'steps', message });
  }
}
