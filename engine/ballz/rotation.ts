import type { Vector } from './pose.ts';

/** Where a rotation takes the x, y and z axes. */
export interface Rotation {
  x: Vector;
  y: Vector;
  z: Vector;
}

/** In 256ths of a turn. Positive tilt lifts the nose, and positive turn is to the creature's right. */
export interface Angles {
  tilt: number;
  turn: number;
  roll: number;
}

export const RADIANS_PER_STEP = Math.PI / 128;

export const AHEAD: Vector = { x: 0, y: 0, z: -1 };

export function plus(one: Vector, other: Vector, times = 1): Vector {
  return { x: one.x + other.x * times, y: one.y + other.y * times, z: one.z + other.z * times };
}

export function minus(one: Vector, other: Vector): Vector {
  return plus(one, other, -1);
}

/** `from` at 0, `to` at 1, and beyond them outside that range. */
export function along(from: Vector, to: Vector, share: number): Vector {
  return plus(from, minus(to, from), share);
}

export function dot(one: Vector, other: Vector): number {
  return one.x * other.x + one.y * other.y + one.z * other.z;
}

export function lengthOf(vector: Vector): number {
  return Math.sqrt(dot(vector, vector));
}

/** A vector with no length stays as it is. */
export function unit(vector: Vector): Vector {
  const length = lengthOf(vector) || 1;
  return { x: vector.x / length, y: vector.y / length, z: vector.z / length };
}

export function rotate(axes: Rotation, { x, y, z }: Vector): Vector {
  return {
    x: axes.x.x * x + axes.y.x * y + axes.z.x * z,
    y: axes.x.y * x + axes.y.y * y + axes.z.y * z,
    z: axes.x.z * x + axes.y.z * y + axes.z.z * z,
  };
}

export function unrotate(axes: Rotation, vector: Vector): Vector {
  return { x: dot(axes.x, vector), y: dot(axes.y, vector), z: dot(axes.z, vector) };
}

export function mapAxes({ x, y, z }: Rotation, change: (axis: Vector) => Vector): Rotation {
  return { x: change(x), y: change(y), z: change(z) };
}

/** `inner` first, then `outer`. */
export function compose(outer: Rotation, inner: Rotation): Rotation {
  return mapAxes(inner, (axis) => rotate(outer, axis));
}

/** A ball's angles: about y by turn, about z by -roll, then about x by -tilt, which fits real frames best. */
export function rotationOf({ tilt = 0, turn = 0, roll = 0 }: Partial<Angles>): Rotation {
  const [cosY, sinY] = [Math.cos(turn * RADIANS_PER_STEP), Math.sin(turn * RADIANS_PER_STEP)];
  const [cosZ, sinZ] = [Math.cos(roll * RADIANS_PER_STEP), -Math.sin(roll * RADIANS_PER_STEP)];
  const [cosX, sinX] = [Math.cos(tilt * RADIANS_PER_STEP), -Math.sin(tilt * RADIANS_PER_STEP)];
  const rolledAndTilted = (x: number, y: number, z: number): Vector => {
    const rolledY = sinZ * x + cosZ * y;
    return { x: cosZ * x - sinZ * y, y: cosX * rolledY - sinX * z, z: sinX * rolledY + cosX * z };
  };
  return {
    x: rolledAndTilted(cosY, 0, -sinY),
    y: rolledAndTilted(0, 1, 0),
    z: rolledAndTilted(sinY, 0, cosY),
  };
}
