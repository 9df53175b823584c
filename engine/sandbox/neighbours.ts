import { DEFAULT_CONFIG, type AnimalConfig } from '../../runtime/animal/config.ts';
import type { Neighbour, Point } from '../../runtime/behavior/world.ts';
import { bestBy } from '../../runtime/common/collections.ts';
import type { Simulation } from './simulation.ts';

/** One creature of a crowd. */
export interface Member {
  readonly index: number;
  /** As the others' reasons name it. */
  readonly id: string;
  /** 0 for the document's own creature, and from 1 for the scenario's guests. */
  readonly kind: number;
  readonly simulation: Simulation;
  readonly hunts: boolean;
  /** For one that lives by animal needs. */
  readonly needs: Partial<AnimalConfig> | null;
  /** The radius of its body. With 0, it is never nudged. */
  readonly girth: number;
  /** Below 0 it counts the mouthfuls that have been eaten. */
  health: number;
  /** The indexes of those that it attends to. */
  near: readonly number[];
  isAlarmed: boolean;
}

/** A creature attends to no more than this many of its kind, and as many others, however large the crowd. */
const MOST_SEEN = 6;
/** Who is near changes slowly, so each creature looks round once in this many ticks. */
const TICKS_BETWEEN_LOOKS = 10;
/** In the sandbox's units a tick. */
const HARDEST_NUDGE = 0.04;
/** An alarm is placed this share of the danger radius away, where the animal takes it as its own. */
const ALARM_SHARE = 0.9;

export const MOUTHFULS = 3;
const TOLERATED_SHARE = 0.6;

const placeOf = ({ simulation }: Member): Point => simulation.world.creature;
const between = ([x, y]: Point, [otherX, otherY]: Point): number =>
  Math.sqrt((x - otherX) ** 2 + (y - otherY) ** 2);

function nearestTo(member: Member, all: readonly Member[], isKin: boolean): number[] {
  const nearest: { index: number; distance: number }[] = [];
  for (const other of all) {
    if (other === member || (other.kind === member.kind) !== isKin) continue;
    const distance = between(placeOf(member), placeOf(other));
    if (distance >= (nearest[MOST_SEEN - 1]?.distance ?? Infinity)) continue;
    const place = nearest.findIndex((one) => one.distance > distance);
    nearest.splice(place < 0 ? nearest.length : place, 0, { index: other.index, distance });
    nearest.length = Math.min(nearest.length, MOST_SEEN);
  }
  return nearest.map(({ index }) => index);
}

function relationOf(member: Member, other: Member): Neighbour['is'] {
  const isQuarry = member.hunts && !other.hunts;
  if (other.simulation.world.isFallen)
    return isQuarry && other.health > -MOUTHFULS ? 'meat' : 'stranger';
  if (other.kind === member.kind) return 'kin';
  return isQuarry ? 'prey' : other.hunts && !member.hunts ? 'threat' : 'stranger';
}

/** Bodies that overlap ease apart, as a game's collisions would have them. */
function makeRoom(member: Member, other: Member): void {
  const [here, there] = [placeOf(member), placeOf(other)];
  const distance = between(here, there);
  const overlap = member.girth + other.girth - distance;
  if (overlap <= 0) return;
  const angle = distance > 0 ? Math.atan2(here[1] - there[1], here[0] - there[0]) : member.index;
  const step = Math.min(overlap / 2, HARDEST_NUDGE);
  member.simulation.world.set('creature', [
    here[0] + Math.cos(angle) * step,
    here[1] + Math.sin(angle) * step,
  ]);
}

/** One of a herd that fears a threat warns those near it, and they warn the next, for as long as it is within their safe radius. */
function alarmFor(member: Member, near: readonly Member[]): Neighbour[] {
  const { creature: here, things, neighbours } = member.simulation.world;
  const {
    dangerRadius = DEFAULT_CONFIG.dangerRadius,
    safeRadius = DEFAULT_CONFIG.safeRadius,
    herdRadius = DEFAULT_CONFIG.herdRadius,
  } = member.needs ?? {};
  const living = neighbours.filter(({ is }) => is === 'threat').map(({ at }) => at);
  const threat = bestBy(
    things.threat ? [things.threat, ...living] : living,
    (at) => -between(here, at),
  );
  const distance = threat ? between(here, threat) : Infinity;
  const warner =
    distance <= safeRadius &&
    !member.isAlarmed &&
    near.find(
      (other) =>
        other.kind === member.kind &&
        other.isAlarmed &&
        between(here, placeOf(other)) <= herdRadius,
    );
  member.isAlarmed = distance <= (member.isAlarmed || warner ? safeRadius : dangerRadius);
  if (!threat || !warner || distance <= dangerRadius) return [];
  const share = (ALARM_SHARE * dangerRadius) / distance;
  return [
    {
      id: `the alarm of ${warner.id}`,
      is: 'threat',
      at: [here[0] + (threat[0] - here[0]) * share, here[1] + (threat[1] - here[1]) * share],
    },
  ];
}

/** The kit steps aside until it has just enough room, and so would start and stop on every tick. A standing animal puts up with a little less. */
function tolerated(member: Member, there: Point): Point {
  const here = placeOf(member);
  const share =
    between(here, there) / (member.needs?.separationDistance ?? DEFAULT_CONFIG.separationDistance);
  return share > TOLERATED_SHARE && share < 1
    ? [here[0] + (there[0] - here[0]) / share, here[1] + (there[1] - here[1]) / share]
    : there;
}

/** Tells a creature of those around it, before its tick. */
export function lookAround(member: Member, all: readonly Member[]): void {
  const { world, tick } = member.simulation;
  if (tick === 0 || (tick + member.index) % TICKS_BETWEEN_LOOKS === 0)
    member.near = [...nearestTo(member, all, true), ...nearestTo(member, all, false)];
  const near = member.near.flatMap((index) => all[index] ?? []);
  // An animal that stands, perhaps to drink, is not pushed off its spot: whoever is on the move gives way.
  const isSettled = member.needs !== null && !world.hasMoved;
  const neighbours = near.map((other) => ({
    id: other.id,
    at:
      isSettled && other.kind === member.kind ? tolerated(member, placeOf(other)) : placeOf(other),
    is: relationOf(member, other),
  }));
  world.neighbours = neighbours;
  near.forEach((other, place) => {
    const is = neighbours[place]?.is;
    if (
      member.girth > 0 &&
      !isSettled &&
      !world.isFallen &&
      !world.values.pickedUp &&
      (is === 'kin' || is === 'stranger') &&
      !other.simulation.world.isFallen
    )
      makeRoom(member, other);
  });
  if (member.needs) neighbours.push(...alarmFor(member, near));
  else world.seeAsThings();
}
