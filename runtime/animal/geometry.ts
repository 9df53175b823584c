import { seededRandom, type Random } from '../common/random.ts';
import type { AnimalConfig, Space } from './config.ts';
import type { Vector } from './model.ts';

export const ZERO: Vector = [0, 0, 0];

export function copyOf(point: Vector): Vector {
  return [point[0], point[1], point[2]];
}

/** On the ground, height is the game's business and counts for nothing. */
export function distanceIn(space: Space, from: Vector, to: Vector): number {
  const x = to[0] - from[0];
  const y = space === 'free' ? to[1] - from[1] : 0;
  const z = to[2] - from[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** A unit vector, or `ZERO` between points that coincide. */
export function directionIn(space: Space, from: Vector, to: Vector): Vector {
  const length = distanceIn(space, from, to);
  if (length === 0) return ZERO;
  const y = space === 'free' ? to[1] - from[1] : 0;
  return [(to[0] - from[0]) / length, y / length, (to[2] - from[2]) / length];
}

/** From the very same spot, each seed has its own way out, so that two animals part. */
export function awayFrom({ space, seed }: AnimalConfig, other: Vector, position: Vector): Vector {
  const away = directionIn(space, other, position);
  return away === ZERO ? directionIn(space, ZERO, drawOffset(space, seededRandom(seed))) : away;
}

export function advanced(point: Vector, direction: Vector, length: number): Vector {
  return [
    point[0] + direction[0] * length,
    point[1] + direction[1] * length,
    point[2] + direction[2] * length,
  ];
}

export function dot(one: Vector, other: Vector): number {
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

/** A point of the unit disc or ball. It avoids sines, whose last digits differ between hosts. */
export function drawOffset(space: Space, random: Random): Vector {
  const axis = (): number => random() * 2 - 1;
  for (;;) {
    const offset: Vector = [axis(), space === 'free' ? axis() : 0, axis()];
    if (dot(offset, offset) <= 1) return offset;
  }
}
