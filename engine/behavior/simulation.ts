import { performerIn } from '../clips/opening.ts';
import type { Performer } from '../clips/performer.ts';
import { effectiveController, type ControllerDocument } from '../controller/document.ts';
import { NO_CHOICES, NO_RIG, type Rig } from '../controller/interpreter.ts';
import { namesOf, type Names } from '../controller/names.ts';
import { Player, type TimedEvent } from '../controller/player.ts';
import { routerFor, type Rule } from '../controller/routes.ts';
import { hubState } from '../controller/suggestions.ts';
import { cueName } from '../controller/vocabulary.ts';
import { DEFAULT_SEED, seededRandom, type Random } from '../random.ts';
import { DEFAULT_CONFIG, configFaults } from './animal/settings.ts';
import type { Body, Brain, LogEntry, LogType } from './brain.ts';
import { ChainBrain } from './chain.ts';
import { compileExpression, showValue } from './conditions/compile.ts';
import { scopeOf, type Senses } from './conditions/vocabulary.ts';
import { MachineBrain } from './machine.ts';
import type { Behavior, Change, Movement, Scenario } from './model.ts';
import { NeedsBrain } from './needs.ts';
import { PetBrain, type PetSetup } from './pet/brain.ts';
import { TICKS_PER_SECOND, TICK_SECONDS, World, changeFault } from './world.ts';

export interface RunSetup {
  document: ControllerDocument;
  behavior: Behavior;
  scenario: Pick<Scenario, 'seed' | 'changes'>;
  rule: Rule;
  rig?: Rig;
  /** Needed when the brain is a Lua pet. */
  pet?: PetSetup | undefined;
  /** Replaces the separate draws of the brain and the player, for comparing a graph with its export. */
  random?: Random;
}

export interface TickResult {
  log: LogEntry[];
  events: TimedEvent[];
}

/** A state that pushes on entry, and is entered faster than its actions play, would fill memory. */
const LONGEST_QUEUE = 64;
const NO_CUES: Senses['cues'] = new Set();

export function describeChange({ to }: Change): string {
  if (to === null) return 'none';
  return typeof to === 'object' ? to.map(showValue).join(', ') : showValue(to);
}

/** A creature in the sandbox. It keeps no history; the same setup always gives the same ticks. */
export class Simulation {
  /** The tick that `step` runs next. */
  tick = 0;
  readonly world: World;
  readonly player: Player;
  readonly brain: Brain | null;
  /** For a model. */
  readonly performer: Performer | null;
  private readonly senses: Senses;
  private readonly names: Names;
  private readonly changes: Change[];
  private nextChange = 0;
  private movement: Movement | undefined;
  private log: LogEntry[] = [];
  private cues = new Set<number | string>();
  private readonly reported = new Set<string>();

  constructor(private readonly setup: RunSetup) {
    const { document, behavior, scenario, rule, rig = NO_RIG } = setup;
    const controller = effectiveController(document);
    const state = controller.neutral ?? hubState(controller);
    // A stream each, so that a change to a script does not change what the brain decides by chance.
    const [forBrain, forPlayer, forWorld] = [
      scenario.seed,
      scenario.seed ^ 0x5bd1e995,
      scenario.seed ^ 0x1b873593,
    ];
    this.names = namesOf(document);
    this.changes = scenario.changes.toSorted((one, other) => one.tick - other.tick);
    this.world = new World(behavior.variables, seededRandom(forWorld));
    this.player = new Player({
      router: routerFor(controller, rule),
      state,
      random: setup.random ?? seededRandom(forPlayer),
      rig,
      choices: NO_CHOICES,
    });
    this.performer = rig.clips ? performerIn(controller, state, rig.clips) : null;
    this.senses = {
      world: this.world,
      random: setup.random ?? seededRandom(forBrain),
      clock: 0,
      time: 0,
      done: false,
      cues: NO_CUES,
      animationState: state,
      active: [],
    };
    this.brain = this.createBrain(behavior);
  }

  step(): TickResult {
    const { senses, player } = this;
    senses.clock = this.tick / TICKS_PER_SECOND;
    this.world.hasMoved = false;
    this.applyChanges();
    const events = this.play(this.tick === 0 ? 0 : TICK_SECONDS);

    senses.cues = this.cues.size > 0 ? this.cues : NO_CUES;
    if (this.cues.size > 0) this.cues = new Set();
    senses.animationState = player.state;
    // A cut script would be pushed and cut again on every tick, at great cost, so it ends the run.
    if (player.cut) this.fault(player.cut.message);
    else this.brain?.tick();
    for (const event of this.play(0)) events.push(event);
    // Only now is it known whether this tick's push begins with a hop.
    if (this.movement && !player.isOnHop) this.world.follow(this.movement);
    this.movement = undefined;

    const { log } = this;
    this.log = [];
    this.tick++;
    return { log, events };
  }

  /** A Lua pet holds a VM until this is called. */
  close(): void {
    this.brain?.close?.();
  }

  private createBrain(behavior: Behavior): Brain | null {
    const { brain } = behavior;
    const body = this.createBody(behavior);
    if (brain.kind === 'machine') return new MachineBrain(brain, body);
    if (brain.kind === 'chain') return new ChainBrain(brain, body);
    if (brain.kind === 'pet') {
      const { pet, scenario } = this.setup;
      return pet ? new PetBrain(pet, body, this.world.random, scenario.seed) : null;
    }
    const faults = configFaults(brain.config);
    for (const { message } of faults) this.fault(message);
    if (faults.length > 0) return null;
    // The scenario's seed varies the animal's own; the default one leaves it as it is.
    const shift = this.setup.scenario.seed - DEFAULT_SEED;
    // An animal's seed cannot be 0.
    const seed = ((brain.config.seed ?? DEFAULT_CONFIG.seed) + shift) >>> 0 || 2 ** 31;
    return new NeedsBrain({ ...brain, config: { ...brain.config, seed } }, body);
  }

  private createBody(behavior: Behavior): Body {
    const { player, world, senses } = this;
    const scope = scopeOf(behavior, this.names, this.setup.rig?.clips);
    const compile: Body['compile'] = (text, type) => {
      const expression = compileExpression(text, type, scope);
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
      push: (push, why) => {
        if (player.pushes.length >= LONGEST_QUEUE)
          return this.fault(
            `The queue is full at ${LONGEST_QUEUE} actions, so further pushes are dropped.`,
          );
        this.recordAction('action', push.action, why);
        player.push(push);
      },
      assigner: (assignments = []) => {
        const compiled = assignments
          .filter(({ variable }) => Object.hasOwn(behavior.variables, variable))
          .map(({ variable, to }) => ({
            variable,
            value: compile(
              to,
              typeof behavior.variables[variable] === 'number' ? 'number' : 'boolean',
            ),
          }));
        return () =>
          compiled.forEach(({ variable, value }) => world.set(variable, value.evaluate(senses)));
      },
    };
  }

  private applyChanges(): void {
    for (
      let change = this.changes[this.nextChange];
      change && change.tick <= this.tick;
      change = this.changes[++this.nextChange]
    ) {
      const fault = changeFault(change, this.setup.behavior.variables);
      if (fault) {
        this.fault(`The scenario cannot be followed: ${fault}.`);
        continue;
      }
      this.world.set(change.set, change.to);
      if (typeof change.to !== 'object') this.brain?.onSet?.(change.set, change.to);
      this.record('set', change.set, `to ${describeChange(change)}`);
    }
  }

  private play(seconds: number): TimedEvent[] {
    const events = this.player.advance(seconds);
    this.performer?.take(events);
    if (this.performer) events.unshift(...this.performer.runTo(this.senses.clock));
    for (const event of events) {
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
    return events;
  }

  private record(type: LogType, name: string, why?: string): void {
    this.log.push({ tick: this.tick, type, name, ...(why && { why }) });
  }

  private recordAction(type: LogType, action: number, why?: string): void {
    const name = this.names.actions.nameOf(action) ?? String(action);
    this.log.push({ tick: this.tick, type, name, action, ...(why && { why }) });
  }

  /** Each fault is logged once. */
  private fault(message: string): void {
    if (!this.reported.has(message)) this.record('error', message);
    this.reported.add(message);
  }
}
