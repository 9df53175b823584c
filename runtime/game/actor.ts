import { vec3 } from 'gl-matrix';
import type { BrainPlan, LogType } from '../behavior/brain.ts';
import { brainFor, type MakeNeedsBrain } from '../behavior/brains.ts';
import { expressionOf } from '../behavior/conditions/formula.ts';
import { OpenWorld, worldRandom } from '../behavior/flat-world.ts';
import type { Behavior } from '../behavior/model.ts';
import {
  TICK_SECONDS,
  type Point,
  type ThingPlaces,
  type Value,
  type World,
} from '../behavior/world.ts';
import type { LookOptions } from '../clips/look-at.ts';
import type { Vec3 } from '../clips/model.ts';
import type { Pose } from '../clips/pose.ts';
import { clamp } from '../common/collections.ts';
import { DEFAULT_SEED } from '../common/random.ts';
import { findAction } from '../controller/model.ts';
import { Performer } from '../controller/performer.ts';
import { Creature } from '../creature.ts';
import type { Species } from './creature-file.ts';

export interface ActorOptions {
  /** The game's senses and movement. The default is an endless field with only the creature's home in it, where it starts. */
  world?: World;
  /** The same seed and the same calls always give the same run. */
  seed?: number;
  /** False leaves the behavior out, so that the game pushes every action itself. */
  brain?: boolean;
  /** For a creature that lives by animal needs: `needsBrain`, from the package's `animal` entry. */
  needsBrain?: MakeNeedsBrain;
}

/** What a listener can be told of, each by name: a clip's event, an action that starts, a clip that it plays, a behavior state that is entered, and a fault. */
const LOG_TYPES = {
  event: 'event',
  action: 'animation',
  clip: 'clip',
  state: 'enter',
  error: 'error',
} as const;
type Happening = keyof typeof LOG_TYPES;

/** After a pause, such as a hidden tab's, a creature catches up by no more than this many seconds. */
const LONGEST_STEP = 1;
const NO_BRAIN: BrainPlan = { stateNames: [], create: () => null };
const ONLY_HOME: ThingPlaces = {
  owner: null,
  threat: null,
  prey: null,
  food: null,
  water: null,
  herd: null,
  home: [0, 0],
};

function lacksAnimalKit(): never {
  throw new Error(
    'This creature lives by animal needs. Give it `needsBrain`, from "segue-runtime/animal".',
  );
}

/**
 * One creature in a game, with no engine attached.
 *
 * @example
 * const actor = new Actor(species);
 * actor.set('speed', 2);
 * actor.update(1 / 60);
 * draw(actor.pose(), actor.rootMotion);
 */
export class Actor {
  readonly world: World;
  /** How far the clips carried it in the last update, for a creature that faces +Z. */
  readonly rootMotion: Vec3 = [0, 0, 0];
  /** How far they turned it, in radians about +Y. Only a Petz creature's do. */
  rootTurn = 0;
  /** How fast its brain is moving it over the world's x and y. */
  readonly velocity: [x: number, y: number] = [0, 0];
  private readonly creature: Creature;
  private readonly performer: Performer;
  private readonly listeners = new Set<{ type: LogType | 'clip'; call: (name: string) => void }>();
  private readonly variables: Behavior['variables'];
  private time = 0;

  constructor(
    readonly species: Species,
    { seed = DEFAULT_SEED, world, brain = true, needsBrain = lacksAnimalKit }: ActorOptions = {},
  ) {
    const { file, rig, names } = species;
    const { controller, rule, triggers, formulas } = file;
    // With no behavior to move it, the game sets whatever its blends read.
    const steered = brain && file.brain ? [] : file.inputs.map((name) => [name, 0] as const);
    this.variables = { ...Object.fromEntries(steered), ...file.variables };
    this.world = world ?? new OpenWorld(this.variables, worldRandom(seed), ONLY_HOME);
    for (const [name, first] of Object.entries(this.variables))
      if (!Object.hasOwn(this.world.values, name)) this.world.set(name, first);
    this.creature = new Creature(
      {
        controller,
        rule,
        rig,
        names,
        seed,
        triggers,
        variables: file.variables,
        state: file.start,
        brain: brain && file.brain ? brainFor(file.brain, needsBrain) : NO_BRAIN,
        compile: (text, type) =>
          expressionOf(text, type, Object.hasOwn(formulas, text) ? formulas[text] : undefined),
      },
      this.world,
    );
    this.performer = this.creature.performer ?? new Performer(rig.clips);
  }

  /** The name of the animation state that it is in. */
  get state(): string {
    return (
      this.species.names.states.nameOf(this.creature.player.state) ??
      String(this.creature.player.state)
    );
  }

  /** Sets a variable or a sense, or puts a thing such as `owner` at a point. Null takes the thing away. */
  set(name: string, to: Value | Point | null): void {
    const { values, places } = this.world;
    if (name !== 'creature' && !Object.hasOwn(values, name) && !Object.hasOwn(places, name))
      throw new Error(
        `There is no variable, sense or thing "${name}". The variables are: ${Object.keys(this.variables).join(', ') || 'none'}.`,
      );
    if (typeof to === 'number' && !Number.isFinite(to))
      throw new Error(`"${name}" cannot be ${to}.`);
    if (values[name] !== to) this.creature.set(name, to);
  }

  trigger(name: string): void {
    this.set(name, true);
  }

  /** Plays an action, by name or number, after whatever leads to it. With `cutsIn`, it does not wait for what is playing. */
  push(action: string | number, cutsIn = false): void {
    const id = typeof action === 'number' ? action : this.species.names.actions.numberOf(action);
    if (id === undefined || !findAction(this.species.file.controller, id))
      throw new Error(`There is no action "${action}".`);
    this.creature.push(id, cutsIn);
  }

  /** Returns a function that stops the listening. */
  on(happening: Happening, call: (name: string) => void): () => void {
    const listener = { type: LOG_TYPES[happening], call };
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Turns a chain of bones towards a point in the creature's own space. Null turns them back. */
  lookAt(options: LookOptions | null): void {
    const { lookAt } = this.performer.animator;
    if (!options) lookAt.stop();
    else if (!lookAt.start(options))
      throw new Error(`The model lacks one of the bones ${options.bones.join(', ')}.`);
  }

  /** The brain thinks twenty times a second, whatever the steps; the pose follows them exactly. */
  update(seconds: number): void {
    const {
      creature,
      rootMotion,
      performer: { travel, animator },
    } = this;
    const { turned } = animator;
    vec3.copy(rootMotion, travel);
    this.time += clamp(seconds || 0, 0, LONGEST_STEP);
    while (creature.tick * TICK_SECONDS <= this.time + 1e-9) this.tick();
    creature.showUpTo(this.time);
    vec3.subtract(rootMotion, travel, rootMotion);
    this.rootTurn = animator.turned - turned;
  }

  /** Each node's local transform. Unless it is given a pose to write into, the next call writes over it. */
  pose(into?: Pose): Pose {
    return this.performer.animator.pose(into);
  }

  dispose(): void {
    this.listeners.clear();
    this.creature.close();
  }

  /** A binding that moves the creature itself says here where it has got to. */
  protected beforeTick?(): void;

  private tick(): void {
    this.beforeTick?.();
    if (this.creature.tick === 0 && this.world.places.home === ONLY_HOME.home)
      this.world.set('home', this.world.creature);
    const before = this.world.creature;
    const { log, events } = this.creature.step();
    this.velocity[0] = (this.world.creature[0] - before[0]) / TICK_SECONDS;
    this.velocity[1] = (this.world.creature[1] - before[1]) / TICK_SECONDS;
    if (this.listeners.size === 0) return;
    for (const { type, name } of log) this.tell(type, name);
    for (const event of events) if (event.kind === 'clip') this.tell('clip', event.clip);
  }

  private tell(type: LogType | 'clip', name: string): void {
    for (const listener of this.listeners) if (listener.type === type) listener.call(name);
  }
}
