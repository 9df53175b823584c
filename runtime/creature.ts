import type { Body, Brain, BrainPlan, LogEntry, LogType } from './behavior/brain.ts';
import { showValue } from './behavior/conditions/formula.ts';
import type { Senses } from './behavior/conditions/vocabulary.ts';
import type { Behavior, Change } from './behavior/model.ts';
import {
  TICKS_PER_SECOND,
  TICK_SECONDS,
  type Movement,
  type Point,
  type World,
} from './behavior/world.ts';
import { REAL_SPEED, type Inputs } from './clips/blend.ts';
import { NOTHING } from './common/collections.ts';
import { seededRandom, type Random } from './common/random.ts';
import { NO_CHOICES, NO_RIG, type Rig } from './controller/interpreter.ts';
import type { Controller } from './controller/model.ts';
import { Names } from './controller/names.ts';
import { performerIn } from './controller/opening.ts';
import type { Performer } from './controller/performer.ts';
import { inputsOf } from './controller/playable.ts';
import { Player, type MarkerEvent, type TimedEvent } from './controller/player.ts';
import { routerFor, type Rule } from './controller/routes.ts';
import { cueName } from './controller/vocabulary.ts';

export interface CreatureSetup {
  controller: Controller;
  /** The animation state that it starts in. */
  state: number;
  brain: BrainPlan;
  /** Gives the meaning of each of the brain's texts. The editor parses them, and a game looks them up. */
  compile: Body['compile'];
  /** With their first values, which also give their types. */
  variables: Behavior['variables'];
  triggers?: Behavior['triggers'];
  rule: Rule;
  seed: number;
  /** What conditions and the log call the states and actions. Without them, they go by their numbers. */
  names?: Names;
  rig?: Rig | undefined;
  /** The editor has one that can be wound back. */
  Player?: typeof Player | undefined;
  /** Replaces the separate draws of the brain and the player, for comparing a graph with its export. */
  random?: Random | undefined;
}

export interface TickResult {
  log: readonly LogEntry[];
  events: readonly TimedEvent[];
}

const QUIET_TICK: TickResult = { log: NOTHING, events: NOTHING };

/** A state that pushes on entry, and is entered faster than its actions play, would fill memory. */
const LONGEST_QUEUE = 64;

const NO_CUES: Senses['cues'] = new Set();

export function describeChange({ to }: Pick<Change, 'to'>): string {
  if (to === null) return 'none';
  return typeof to === 'object' ? to.map(showValue).join(', ') : showValue(to);
}

/** A brain and a controller, alive in a world. It keeps no history; the same setup always gives the same ticks. */
export class Creature {
  /** The tick that `step` runs next. */
  tick = 0;
  readonly player: Player;
  readonly brain: Brain | null;
  /** For a model. */
  readonly performer: Performer | null;
  private readonly senses: Senses;
  private readonly names: Names;
  private movement: Movement | undefined;
  private readonly log: LogEntry[] = [];
  private readonly events: TimedEvent[] = [];
  private cues = new Set<number | string>();
  private readonly inputNames: readonly string[];
  private inputs: Inputs;
  /** Over the last tick, in model units a second. */
  private realSpeed = 0;
  /** The clips' events that `showUpTo` has passed, which the next tick reports. */
  private readonly passed: MarkerEvent[] = [];
  private readonly requests: { action: number; cutsIn: boolean }[] = [];
  private readonly reported = new Set<string>();

  constructor(setup: CreatureSetup, world: World) {
    const { controller, state, rule, seed, names = new Names(), rig = NO_RIG } = setup;
    // A stream each, so that a change to a script does not change what the brain decides by chance.
    const [forBrain, forPlayer] = [seed, seed ^ 0x5bd1e995];
    this.names = names;
    this.inputNames = rig.clips ? inputsOf(controller) : [];
    this.inputs = this.readInputs(world);
    this.player = new (setup.Player ?? Player)({
      router: routerFor(controller, rule),
      state,
      random: setup.random ?? seededRandom(forPlayer),
      rig,
      choices: NO_CHOICES,
      inputs: this.inputs,
    });
    this.performer = rig.clips ? performerIn(controller, state, rig.clips, 0, this.inputs) : null;
    if (!Object.hasOwn(world.values, REAL_SPEED)) this.performer?.animator.carry();
    this.senses = {
      world,
      random: setup.random ?? seededRandom(forBrain),
      clock: 0,
      time: 0,
      done: false,
      cues: NO_CUES,
      animationState: state,
      active: [],
    };
    this.brain = setup.brain.create(this.createBody(setup), seed);
  }

  /** Changes the world from outside, and tells the brain. */
  set(name: string, to: Change['to']): void {
    this.senses.world.set(name, to);
    if (typeof to !== 'object') this.brain?.onSet?.(name, to);
    this.record('set', name, `to ${describeChange({ to })}`);
  }

  /** Pushes an action from outside, at the end of the next tick. The pose may be past the last one by now. */
  push(action: number, cutsIn: boolean): void {
    this.requests.push({ action, cutsIn });
  }

  /** Runs one tick, a twentieth of a second. */
  step(): TickResult {
    const { senses, player } = this;
    senses.clock = this.tick / TICKS_PER_SECOND;
    const place = senses.world.creature;
    this.play(this.tick === 0 ? 0 : TICK_SECONDS);

    senses.cues = this.cues.size > 0 ? this.cues : NO_CUES;
    if (this.cues.size > 0) this.cues = new Set();
    senses.animationState = player.state;
    // A cut script would be pushed and cut again on every tick, at great cost, so it ends the run.
    if (player.cut) this.fault(player.cut.message);
    else this.brain?.tick();
    this.steer();
    this.play(0);
    // Only now is it known whether this tick's push begins with a hop.
    if (this.movement && !player.isOnHop && player.terminalState === undefined)
      senses.world.follow(this.movement);
    this.realSpeed = place === senses.world.creature ? 0 : this.speedSince(place);
    this.movement = undefined;
    for (let request; (request = this.requests.shift()); this.play(0)) {
      if (request.cutsIn) player.interrupt();
      player.push({ action: request.action });
    }
    this.tick++;
    if (this.log.length + this.events.length === 0) return QUIET_TICK;
    return { log: this.log.splice(0), events: this.events.splice(0) };
  }

  /** Moves a model's pose on between two ticks, for a screen that draws more often than they come. The run stays the same. */
  showUpTo(seconds: number): void {
    for (const marker of this.performer?.runTo(seconds) ?? NOTHING) this.passed.push(marker);
  }

  /** A brain may hold something, such as a Lua VM, until this is called. */
  close(): void {
    this.brain?.close?.();
  }

  /** Rounded, so that a steady speed is the same number on every tick. */
  private speedSince(place: Point): number {
    const now = this.senses.world.creature;
    const speed = Math.hypot(now[0] - place[0], now[1] - place[1]) * TICKS_PER_SECOND;
    return Number((speed / (this.performer?.animator.set.entity.scale ?? 1)).toPrecision(6));
  }

  private readInputs({ values }: World): Inputs {
    return Object.fromEntries(this.inputNames.map((name) => [name, this.input(values, name)]));
  }

  private input(values: World['values'], name: string): number {
    return Number(
      Object.hasOwn(values, name) ? values[name] : name === REAL_SPEED && this.realSpeed,
    );
  }

  /** Tells the clips of any change in the variables that they follow. */
  private steer(): void {
    const { world } = this.senses;
    for (const name of this.inputNames)
      if (this.input(world.values, name) !== this.inputs[name])
        return this.player.setInputs((this.inputs = this.readInputs(world)));
  }

  private createBody({ variables, triggers = [], compile: meaningOf }: CreatureSetup): Body {
    const { player, senses } = this;
    const compile: Body['compile'] = (text, type) => {
      const expression = meaningOf(text, type);
      if (expression.fault) this.fault(`"${text}": ${expression.fault.message}`);
      return expression;
    };
    return {
      senses,
      compile,
      isIdle: () => player.isIdle,
      interrupt: () => player.interrupt(),
      log: (type, name, why) => this.record(type, name, why),
      move: (movement) => void (this.movement = movement),
      consume: ({ reads }) => {
        for (const name of triggers) if (reads.includes(name)) senses.world.set(name, false);
      },
      push: (push, why) => {
        if (!player.accepts(push)) return;
        if (player.pushes.length >= LONGEST_QUEUE)
          return this.fault(
            `The queue is full at ${LONGEST_QUEUE} actions, so further pushes are dropped.`,
          );
        this.recordAction('action', push.action, why);
        player.push(push);
      },
      assigner: (assignments = []) => {
        const compiled = assignments
          .filter(({ variable }) => Object.hasOwn(variables, variable))
          .map(({ variable, to }) => ({
            variable,
            value: compile(to, typeof variables[variable] === 'number' ? 'number' : 'boolean'),
          }));
        return () =>
          compiled.forEach(({ variable, value }) =>
            senses.world.set(variable, value.evaluate(senses)),
          );
      },
    };
  }

  private play(seconds: number): void {
    const { performer, passed } = this;
    const events = this.player.advance(seconds);
    if (passed.length > 0) for (const marker of passed.splice(0)) this.notice(marker);
    // The second call of a tick moves no time on, so it matters only if it has something new.
    if (performer && (seconds > 0 || events.length > 0 || this.tick === 0)) {
      performer.take(events);
      for (const marker of performer.runTo(this.senses.clock)) this.notice(marker);
    }
    for (const event of events) this.notice(event);
  }

  private notice(event: TimedEvent): void {
    this.events.push(event);
    if (event.kind === 'marker') {
      this.cues.add(event.name);
      this.record('event', event.name, event.clip);
    } else if (event.kind === 'clip' && event.isMissing) {
      this.fault(`The model has no clip "${event.clip}".`);
    } else if (event.kind === 'start') {
      const { action, transition, layer } = event.play;
      this.recordAction(
        'animation',
        action,
        transition ? 'hop' : layer === null ? undefined : 'layer',
      );
    } else if (event.kind === 'cue') {
      this.cues.add(event.cue);
      this.record('event', cueName(event.cue));
    } else if (event.kind === 'sound') {
      this.record('sound', String(event.sound));
    } else if (event.kind === 'missing') {
      this.fault(`There is no action ${event.action}.`);
    } else if (event.kind === 'leg' && !event.route.found) {
      this.fault(
        `No route from ${this.names.state(event.from)} to ${this.names.state(event.to)}: the figure jumps.`,
      );
    }
  }

  private record(type: LogType, name: string, why?: string): void {
    this.log.push({ tick: this.tick, type, name, ...(why && { why }) });
  }

  private recordAction(type: LogType, action: number, why?: string): void {
    const name = this.names.actions.nameOf(action) ?? String(action);
    this.log.push({ tick: this.tick, type, name, action, ...(why && { why }) });
  }

  /** Each fault is logged once. */
  fault(message: string): void {
    if (!this.reported.has(message)) this.record('error', message);
    this.reported.add(message);
  }
}
