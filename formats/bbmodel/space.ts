import { quat } from 'gl-matrix';
import type { Quat, Vec3 } from '../../runtime/clips/model.ts';

export const UNITS_PER_BLOCK = 16;

export type Axis = 0 | 1 | 2;

export function byAxis<Item>(make: (axis: Axis) => Item): [Item, Item, Item] {
  return [make(0), make(1), make(2)];
}

/** Blockbench's creatures face -Z, so the half turn to +Z goes into every point and rotation. */
export function toModelPoint([x, y, z]: Readonly<Vec3>): Vec3 {
  return [0 - x / UNITS_PER_BLOCK, y / UNITS_PER_BLOCK, 0 - z / UNITS_PER_BLOCK];
}

export function toModelAngles([x, y, z]: Readonly<Vec3>): Vec3 {
  return [0 - x, y, 0 - z];
}

export function toModelRotation(degrees: Readonly<Vec3>): Quat {
  return fromDegrees(toModelAngles(degrees), 'zyx');
}

/** With 'zyx', a point turns about X first and Z last. */
export function fromDegrees([x, y, z]: Readonly<Vec3>, order: 'zyx' | 'xyz'): Quat {
  const rotation: Quat = [0, 0, 0, 1];
  quat.fromEuler(rotation, x, y, z, order);
  return rotation;
}
