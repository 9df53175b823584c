import type { Animal } from '../../runtime/animal/animal.ts';
import { DEFAULT_CONFIG, type AnimalConfig } from '../../runtime/animal/config.ts';
import { AnimalKit, DEFAULT_INSTANCE } from '../../runtime/animal/kit.ts';
import type { Change, Scenario } from '../../runtime/behavior/model.ts';
import { LEVELS, type Point } from '../../runtime/behavior/world.ts';
import { boundsInBlocks, type Stance } from '../../runtime/clips/entity.ts';
import { clamp, groupBy, numbersBetween } from '../../runtime/common/collections.ts';
import { seededRandom } from '../../runtime/common/random.ts';
import type { Player } from '../../runtime/controller/player.ts';
import type { TickResult } from '../../runtime/creature.ts';
import { StancePlacer } from '../clips/placing.ts';
import { LIMITS } from '../limits.ts';
import { MOUTHFULS, lookAround, type Member } from './neighbours.ts';
import { Simulation, type Membership, type RunSetup } from './simulation.ts';
import { boundsFor, isForEveryone, type Bounds } from './world.ts';

/** Three of the kit's usual bites. */
const HEALTH = 30;
/** Creatures that are set out by this angle, each a little farther, cover a disc evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A Petz creature's, in the sandbox's units. */
const USUAL_GIRTH = 0.55;
/** From the herd's home to a guest's: within the kit's usual sight, and outside its danger radius. */
const GUESTS_AWAY = 21;
/** Only so many fit this near to their owner. The others keep to a spot farther out. */
const AT_HEEL = 2.5;
/** The most of a need that a creature starts with. A hunter is this hungry, so that it soon sets out. */
const FIRST_NEED = 0.45;

const isPersonal = (name: string): boolean =>
  name === 'creature' || name === 'creatureMoves' || name === 'pickedUp';

/** Things and weather are everyone's. Needs and variables are for all of the document's own kind, and its body is the first one's. */
function isFor({ index, kind }: Member, { set, to, of }: Change): boolean {
  if (isForEveryone({ set, to })) return true;
  return of === undefined ? (isPersonal(set) ? index === 0 : kind === 0) : of === index;
}

function girthOf({ rig, behavior }: Pick<RunSetup, 'rig' | 'behavior'>): number {
  if (typeof behavior.brain === 'function') return 0;
  if (!rig?.clips) return USUAL_GIRTH;
  const { min, max } = boundsInBlocks(rig.clips);
  return clamp((max[0] - min[0] + max[2] - min[2]) / 4, 0.2, 1.5);
}

function newMember(
  run: RunSetup,
  who: Pick<Member, 'index' | 'id' | 'kind' | 'hunts'>,
  kit: AnimalKit,
  shared: Membership,
): Member {
  const { brain } = run.behavior;
  const needs = typeof brain !== 'function' && brain.kind === 'needs' ? brain.config : null;
  const hunts = who.hunts || (who.kind === 0 && needs?.diet === 'carnivore');
  // Or they would all set out on a stroll at the same moment.
  const pace = 1 - 0.3 * ((who.index * GOLDEN_ANGLE) % 1);
  const animalOf = (config: Partial<AnimalConfig>): Animal =>
    kit.animal(
      kit.create(who.id, {
        ...config,
        wanderInterval: (config.wanderInterval ?? DEFAULT_CONFIG.wanderInterval) * pace,
        ...(hunts && { diet: 'carnivore' }),
      }),
    );
  const simulation = new Simulation(run, { ...shared, animalOf });
  return {
    ...who,
    simulation,
    hunts,
    needs,
    girth: girthOf(run),
    health: HEALTH,
    near: [],
    isAlarmed: false,
  };
}

export type MemberTick = TickResult & { stance: Stance | undefined };

/** All the creatures of a run. They take their ticks in order, so the same scenario always gives the same run. */
export class Crowd {
  readonly members: Member[] = [];
  readonly bounds: Bounds;
  private readonly placers: (StancePlacer | null)[];

  constructor(setup: RunSetup, playerClass?: typeof Player) {
    const { scenario } = setup;
    const parties = [
      { run: setup, count: scenario.count ?? 1, file: 'creature', hunts: false },
      ...(scenario.guests ?? []).map((guests, index) => ({
        ...guests,
        run: setup.guests?.[index],
      })),
    ];
    const total = Math.min(
      LIMITS.creatures,
      parties.reduce((sum, { run, count }) => sum + (run ? count : 0), 0),
    );
    const rooms = parties.map(({ run }) => boundsFor(run?.behavior.brain ?? {}, total));
    this.bounds = rooms.reduce((widest, room) => (room.y > widest.y ? room : widest));
    const kit = new AnimalKit();
    kit.remove(DEFAULT_INSTANCE);

    parties.forEach(({ run, count, file, hunts = false }, kind) => {
      if (!run) return;
      for (const place of numbersBetween(0, Math.min(count, total - this.members.length) - 1)) {
        const index = this.members.length;
        const seed =
          index === 0 ? scenario.seed : (scenario.seed + Math.imul(index, 0x9e3779b1)) >>> 0;
        const own = { ...run, scenario: { seed, changes: [] } };
        const id = `${file.replace(/(?<=.)\..*/, '')} ${index}`;
        const shared = { bounds: this.bounds, Player: playerClass };
        const member = newMember(own, { index, id, kind, hunts }, kit, shared);
        this.members.push(member);
        if (total > 1) this.join(member, place, seed, parties.length > 1);
      }
    });
    this.placers = this.members.map(
      ({ simulation: { performer } }) => performer && new StancePlacer(performer),
    );
    this.follow(scenario);
  }

  get tick(): number {
    return this.members[0]?.simulation.tick ?? 0;
  }

  /** Takes another list of changes. Those before the present tick have no effect. */
  follow({ changes }: Pick<Scenario, 'changes'>): void {
    for (const member of this.members)
      member.simulation.changes = Object.freeze(
        groupBy(
          changes.filter((change) => isFor(member, change)),
          ({ tick }) => tick,
        ),
      );
  }

  step(): MemberTick[] {
    return this.members.map((member) => {
      const { simulation, index } = member;
      if (this.members.length > 1) lookAround(member, this.members);
      const { log, events } = simulation.step();
      return { log, events, stance: this.placers[index]?.place(simulation.world) };
    });
  }

  close(): void {
    for (const { simulation } of this.members) simulation.close();
  }

  /** `place` counts within its kind. Guests live on the far side of the world. */
  private join(member: Member, place: number, seed: number, hasGuests: boolean): void {
    const { simulation, kind, girth, hunts, needs } = member;
    const { world } = simulation;
    const [reach, angle] = [
      (0.9 + 1.6 * (girth || USUAL_GIRTH)) * Math.sqrt(place),
      place * GOLDEN_ANGLE,
    ];
    const away = kind === 0 ? 0 : GUESTS_AWAY;
    const spot: Point = [reach * Math.cos(angle), reach * Math.sin(angle)];
    world.settle(
      spot,
      girth > 0 && reach > AT_HEEL ? 1 - AT_HEEL / reach : 0,
      [away, kind === 0 ? 0 : 3 * (1 - kind)],
      hunts && hasGuests,
    );
    world.kin = () =>
      this.members
        .filter((other) => other.kind === kind)
        .map((other) => other.simulation.world.creature);
    world.bite = (id, damage) => this.bite(id, damage);
    // Or the whole herd would feel each need on the same tick.
    const random = seededRandom(seed);
    for (const level of needs && member.index > 0 ? LEVELS : [])
      simulation.brain?.onSet?.(
        level,
        FIRST_NEED * (hunts ? Number(level === 'hunger') : random()),
      );
  }

  private bite(id: string, damage: number): void {
    const victim = this.members.find((member) => member.id === id);
    if (!victim) return;
    const { simulation } = victim;
    const { world } = simulation;
    if (world.isFallen) return this.feedOn(victim);
    victim.health = Math.max(0, victim.health - damage);
    world.isFallen = victim.health === 0;
    const trigger = world.isFallen ? 'die' : 'hit';
    if (typeof world.values[trigger] === 'boolean') simulation.set(trigger, true);
    else if (world.isFallen) simulation.set('fallen', true);
  }

  /** Once it has been eaten it starts again from home, so that a herd lasts. One that has played its death stays down. */
  private feedOn(victim: Member): void {
    const { simulation } = victim;
    if (--victim.health > -MOUTHFULS || simulation.world.values.fallen !== true) return;
    [victim.health, simulation.world.isFallen] = [HEALTH, false];
    simulation.set('fallen', false);
    simulation.set('creature', simulation.world.places.home ?? [0, 0]);
  }
}
