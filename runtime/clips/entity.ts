import { glMatrix, mat4, vec3 } from 'gl-matrix';
import type { ClipSet } from './clip-set.ts';
import { sizeOf, type Vec3 } from './model.ts';
import { matrix, originOf, transformed, yawed } from './pose.ts';
import type { EntityOptions } from './settings.ts';

/** Where an entity stands, in blocks. At heading 0 it faces +Z. */
export interface Stance {
  x: number;
  y: number;
  z: number;
  /** In radians, from +Z towards +X. */
  heading: number;
  /** A pet can be a baby, or swell. */
  size?: number;
}

export const AT_ORIGIN: Stance = { x: 0, y: 0, z: 0, heading: 0 };

/** A movement in model space as one in blocks, for an entity that faces +Z. */
export function toBlocks(
  step: Vec3,
  { scale = 1, yaw_offset = 0 }: EntityOptions,
  out: Vec3 = [0, 0, 0],
): Vec3 {
  const turned = yaw_offset === 0 ? step : yawed(step, glMatrix.toRadian(yaw_offset));
  return vec3.scale(out, turned, scale) as Vec3;
}

/** From model space to the world: the scale and yaw offset, then the offset, then the stance. */
export function entityMatrix(options: EntityOptions, stance: Stance = AT_ORIGIN): Float64Array {
  const { scale = 1, yaw_offset = 0, offset = [0, 0, 0] } = options;
  const result = matrix();
  mat4.translate(result, result, [stance.x, stance.y, stance.z]);
  mat4.rotateY(result, result, stance.heading);
  if (stance.size) mat4.scale(result, result, [stance.size, stance.size, stance.size]);
  mat4.translate(result, result, offset);
  mat4.rotateY(result, result, glMatrix.toRadian(yaw_offset));
  mat4.scale(result, result, [scale, scale, scale]);
  return result;
}

export interface BoneTransform {
  pos: Vec3;
  forward: Vec3;
  up: Vec3;
  right: Vec3;
  scale: Vec3;
}

/** `bone_transform`. As in glTF, forward is the bone's +Z, up its +Y and right its -X. */
export function boneTransform(entity: Float64Array, boneInModel: Float64Array): BoneTransform {
  const world = matrix();
  mat4.multiply(world, entity, boneInModel);
  const axis = (column: number, sign: number): Vec3 => {
    const unit: Vec3 = [0, 0, 0];
    return vec3.scale(unit, vec3.normalize(unit, world.subarray(4 * column)), sign) as Vec3;
  };
  return {
    pos: originOf(world),
    forward: axis(2, 1),
    up: axis(1, 1),
    right: axis(0, -1),
    scale: mat4.getScaling([0, 0, 0], world) as Vec3,
  };
}

/** The box around the model at rest, for an entity at the origin, and the sphere around that. */
export function boundsInBlocks({ skeleton, entity }: Pick<ClipSet, 'skeleton' | 'entity'>): {
  min: Vec3;
  max: Vec3;
  centre: Vec3;
  radius: number;
} {
  const [min, max]: [Vec3, Vec3] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  const place = entityMatrix(entity);
  for (let corner = 0; corner < 8; corner++) {
    const pick = (axis: 0 | 1 | 2): number =>
      skeleton.bounds[(corner >> axis) & 1 ? 'max' : 'min'][axis];
    const point = transformed([pick(0), pick(1), pick(2)], place);
    vec3.min(min, min, point);
    vec3.max(max, max, point);
  }
  const centre = vec3.lerp([0, 0, 0], min, max, 0.5) as Vec3;
  return { min, max, centre, radius: (sizeOf(skeleton) * (entity.scale ?? 1)) / 2 };
}
