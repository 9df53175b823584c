import type { Anatomy, Leg } from '../anatomy.ts';
import type { Vector } from '../pose.ts';
import { AHEAD, along, lengthOf, minus, plus, rotate, unit } from '../rotation.ts';
import type { Part } from './part.ts';
import type { Build, Enlargement } from './look.ts';

/** No source gives the rule. A step counts double, as it does for the body. */
const LEG_UNITS = 2;
/** However negative its extension, a leg keeps this share of its length. */
const SHORTEST_LEG = 0.2;

function partsOf(parts: readonly Part[], balls: readonly number[]): Part[] {
  return balls.flatMap((ball) => parts[ball] ?? []);
}

function shift(group: readonly Part[], direction: Vector, distance: number): void {
  for (const part of group) part.centre = plus(part.centre, direction, distance);
}

/** Around the first of the group. */
function enlarge(group: readonly Part[], { size, spread }: Enlargement): void {
  const middle = group[0]?.centre;
  if (!middle) return;
  for (const part of group) {
    part.size *= size;
    part.centre = along(middle, part.centre, spread);
  }
}

/** Each bone grows along itself, so a bent leg stays bent. The paw keeps its shape. */
function extendLeg(parts: readonly Part[], { joints, paw }: Leg, extension: number): void {
  const chain = partsOf(parts, [...joints, ...paw.slice(0, 1)]);
  const [top, end] = [chain[0]?.centre, chain.at(-1)?.centre];
  if (!top || !end || extension === 0) return;
  const length = chain.reduce(
    (sum, { centre }, index) => sum + lengthOf(minus(centre, chain[index - 1]?.centre ?? centre)),
    0,
  );
  const stretch = Math.max(SHORTEST_LEG, 1 + (extension * LEG_UNITS) / (length || 1));
  enlarge(partsOf(parts, joints), { size: 1, spread: stretch });
  shift(partsOf(parts, paw), minus(end, top), stretch - 1);
}

/** Gives the frames' balls a breed's proportions, in place. */
export function extend(parts: readonly Part[], anatomy: Anatomy, build: Build): void {
  const group = (balls: readonly number[]): Part[] => partsOf(parts, balls);
  const { trunk } = anatomy;
  const [chest, rump] = group(trunk ? [trunk.chest, trunk.rump] : []);
  if (trunk && chest && rump) {
    const backwards = unit(minus(rump.centre, chest.centre));
    shift(group([trunk.belly]), backwards, build.body);
    shift(group(trunk.hindquarters), backwards, 2 * build.body);
  }
  const head = group(anatomy.head);
  if (head[0]) shift(group(anatomy.muzzle), rotate(head[0].axes, AHEAD), build.face);
  enlarge(head, build.head);
  for (const leg of anatomy.legs) {
    extendLeg(parts, leg, leg.isFront ? build.frontLegs : build.hindLegs);
    enlarge(group(leg.paw), build.feet);
  }
  for (const ear of anatomy.ears) enlarge(group(ear), { size: 1, spread: build.ears });
}
