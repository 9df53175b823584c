import type { Animal } from '../animal/animal.ts';
import type { Observation, Resource } from '../animal/inputs.ts';
import type { Mode, PendingAction, Vector } from '../animal/model.ts';
import type { Body, Brain, BrainReport } from './brain.ts';
import { showValue } from './conditions/formula.ts';
import type { AnimalNeeds } from './model.ts';
import {
  LEVELS,
  TICK_SECONDS,
  type Neighbour,
  type Point,
  type ThingPlaces,
  type Value,
  type World,
} from './world.ts';

const HERD_OFFSETS: readonly Point[] = [
  [0, -1.2],
  [-1.4, 0.8],
  [1.4, 0.8],
];
/** The answers to a threat. These do not wait for the current action to end. */
const URGENT_MODES: readonly Mode[] = ['flee', 'defend'];
const TRAVELLING_MODES: readonly Mode[] = ['wander', 'search_food', 'search_water', 'flee', 'hunt'];
const STANDING_SPEED = 0.05;
const ENDLESS = { x: Infinity, y: Infinity };

function lifted([x, y]: Point): Vector {
  return [x, 0, y];
}

type Sights = Pick<Observation, 'resources' | 'prey' | 'threats' | 'herd' | 'home'>;

/** A world has one kind of food, which is whatever this animal eats. */
function sightsOf(
  { food, water, prey, threat, herd, home }: ThingPlaces,
  eatsPlants: boolean,
): Sights {
  const resource = (id: string, kind: Resource['kind'], place: Point | null): Resource[] =>
    place ? [{ id, kind, position: lifted(place), accessible: true }] : [];
  return {
    resources: [
      ...resource('food', eatsPlants ? 'plant' : 'meat', food),
      ...resource('water', 'water', water),
    ],
    prey: prey ? [{ id: 'prey', position: lifted(prey), lineClear: true }] : [],
    threats: threat ? [{ id: 'threat', position: lifted(threat) }] : [],
    herd: herd
      ? HERD_OFFSETS.map(([x, y], index) => ({
          id: `herd ${index}`,
          position: lifted([herd[0] + x, herd[1] + y]),
        }))
      : [],
    ...(home && { home: lifted(home) }),
  };
}

function withNeighbours(
  { resources = [], prey = [], threats = [], herd = [], ...rest }: Sights,
  neighbours: readonly Neighbour[],
): Sights {
  const all = {
    ...rest,
    resources: [...resources],
    prey: [...prey],
    threats: [...threats],
    herd: [...herd],
  };
  for (const { id, at, is } of neighbours) {
    const position = lifted(at);
    if (is === 'kin') all.herd.push({ id, position });
    else if (is === 'threat') all.threats.push({ id, position });
    else if (is === 'prey') all.prey.push({ id, position, lineClear: true });
    else if (is === 'meat') all.resources.push({ id, position, kind: 'meat', accessible: true });
  }
  return all;
}

/** Plays the game's part for an `Animal`: feeds it the world, moves it, and confirms what it does. */
export class NeedsBrain implements Brain {
  private velocity: Vector = [0, 0, 0];
  private mode: Mode | null = null;
  private why = '';
  /** The token whose action is playing. */
  private acting: number | null = null;
  private seen: { places: ThingPlaces; sights: Sights } | null = null;

  constructor(
    private readonly model: AnimalNeeds,
    private readonly body: Body,
    private readonly animal: Animal,
  ) {}

  tick(): void {
    const { body } = this;
    const { world } = body.senses;
    const answer = this.animal.step(this.observe());
    this.velocity = world.values.pickedUp ? [0, 0, 0] : answer.velocity;
    world.moveAt(this.velocity[0], this.velocity[2]);
    this.why = answer.reason;

    if (answer.mode !== this.mode) {
      if (this.mode) body.log('exit', this.mode);
      body.log('enter', answer.mode, answer.reason);
      body.senses.active = [answer.mode];
      this.mode = answer.mode;
      if (URGENT_MODES.includes(answer.mode)) body.interrupt();
    }
    if (answer.action) this.act(answer.action);
    if (body.isIdle()) this.pushForMode(answer.mode);
    const { needs } = this.animal.status();
    for (const level of LEVELS) world.set(level, needs[level]);
    world.set('fear', answer.fear);
  }

  report(): BrainReport {
    const { dangerRadius, safeRadius, senseRadius, wanderRadius } = this.animal.config;
    const isAlarmed = this.mode !== null && URGENT_MODES.includes(this.mode);
    return {
      active: this.body.senses.active,
      passedOver: [],
      fired: null,
      why: this.why,
      dangerRange: isAlarmed ? safeRadius : dangerRadius,
      ranges: { sense: senseRadius, home: wanderRadius },
    };
  }

  onSet(name: string, value: Value): void {
    if (!(LEVELS as readonly string[]).includes(name)) return;
    const { action } = this.animal.status();
    if (action) this.animal.resolve({ token: action.token, success: false });
    this.animal.setNeeds({ [name]: Number(value) });
  }

  private get bounds(): NonNullable<World['bounds']> {
    return this.body.senses.world.bounds ?? ENDLESS;
  }

  private observe(): Observation {
    const { places, creature, values, neighbours } = this.body.senses.world;
    if (this.seen?.places !== places)
      this.seen = { places, sights: sightsOf(places, this.animal.config.diet !== 'carnivore') };
    return {
      dt: TICK_SECONDS,
      position: lifted(creature),
      velocity: this.velocity,
      alive: true,
      canRest: !values.rain && !values.pickedUp,
      cornered:
        Boolean(values.pickedUp) ||
        (Math.abs(creature[0]) >= this.bounds.x && Math.abs(creature[1]) >= this.bounds.y),
      ...(neighbours?.length ? withNeighbours(this.seen.sights, neighbours) : this.seen.sights),
    };
  }

  private pushForMode(mode: Mode): void {
    const { modes } = this.model;
    const isStanding =
      TRAVELLING_MODES.includes(mode) &&
      Math.hypot(this.velocity[0], this.velocity[2]) < STANDING_SPEED;
    const action = (isStanding ? undefined : modes[mode]) ?? modes.idle;
    if (action !== undefined) this.body.push({ action }, `in mode ${mode}`);
  }

  /** A token waits for the queue to empty, so that any cue after its push is its own. */
  private act(pending: PendingAction): void {
    const { body } = this;
    const deed = this.model.deeds[pending.kind];
    if (!deed) return this.resolve(pending, true, 'no action is bound to it');
    if (this.acting !== pending.token) {
      if (!body.isIdle()) return;
      this.acting = pending.token;
      body.push({ action: deed.action }, `to ${pending.kind}, token ${pending.token}`);
    } else if (deed.confirmOn === undefined) {
      if (body.isIdle()) this.resolve(pending, true, 'its action ended');
    } else if (body.senses.cues.has(deed.confirmOn)) {
      this.resolve(pending, true, 'its cue was raised');
    } else if (body.isIdle()) {
      this.resolve(pending, false, 'its action ended without the cue');
    }
  }

  private resolve({ kind, token, target }: PendingAction, success: boolean, because: string): void {
    const { amount } = this.animal.resolve({ token, success });
    this.body.log(
      'deed',
      kind,
      `token ${token} ${success ? `counts for ${showValue(amount)}` : 'fails'}: ${because}`,
    );
    const { world } = this.body.senses;
    if (success) world.bite?.(target, amount);
    if (!success || target !== 'prey') return;
    world.set('food', world.places.prey);
    world.set('prey', null);
  }
}
