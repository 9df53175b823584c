import { glMatrix, mat4, quat, vec3 } from 'gl-matrix';
import { clamp } from '../common/collections.ts';
import { findBone } from './bones.ts';
import type { ClipSet } from './clip-set.ts';
import { entityMatrix } from './entity.ts';
import type { Quat, Vec3 } from './model.ts';
import { originOf, transformed, type Pose } from './pose.ts';

export interface LookOptions {
  /** Parent first. The turn is shared over them. */
  bones: readonly string[];
  /** In blocks, from an entity that stands at the origin and faces +Z. */
  target: Readonly<Vec3>;
  /** Degrees a second. */
  speed?: number;
  /** The most degrees of turn to either side, and up or down. */
  yaw?: number;
  pitch?: number;
  weight?: number;
}

/** The reference gives no defaults; these are the values of its example. */
export const LOOK_DEFAULTS = { speed: 180, yaw: 70, pitch: 40, weight: 1 };

/** `anim_look_at`: turns a chain of bones towards a point, on top of what the clips say. */
export class LookAt {
  /** In degrees: towards the entity's +X, and upwards. */
  yaw = 0;
  pitch = 0;
  private chain: number[] = [];
  private options = LOOK_DEFAULTS;
  private target: Readonly<Vec3> | null = null;

  constructor(private readonly set: ClipSet) {}

  get isActive(): boolean {
    return this.target !== null || this.yaw !== 0 || this.pitch !== 0;
  }

  /** False if the model lacks one of the bones. */
  start({ bones, target, ...options }: LookOptions): boolean {
    const chain = bones.map((name) => findBone(this.set.skeleton, name));
    if (chain.length === 0 || chain.includes(-1)) return false;
    this.chain = chain;
    const { speed, yaw, pitch, weight } = LOOK_DEFAULTS;
    this.options = {
      speed: options.speed ?? speed,
      yaw: options.yaw ?? yaw,
      pitch: options.pitch ?? pitch,
      weight: options.weight ?? weight,
    };
    this.target = target;
    return true;
  }

  /** `anim_look_stop`: turns back at the same speed. */
  stop(): void {
    this.target = null;
  }

  /** `pose` is what the clips say, before any turn. */
  advance(seconds: number, pose: Pose): void {
    const [yaw, pitch] = this.wanted(pose);
    const distance = Math.hypot(yaw - this.yaw, pitch - this.pitch);
    const reach = this.options.speed * seconds;
    if (reach >= distance) {
      [this.yaw, this.pitch] = [yaw, pitch];
      return;
    }
    this.yaw += ((yaw - this.yaw) * reach) / distance;
    this.pitch += ((pitch - this.pitch) * reach) / distance;
  }

  turn(pose: Pose): void {
    if (this.yaw === 0 && this.pitch === 0) return;
    const { nodes } = this.set.skeleton;
    this.chain.forEach((bone, link) => {
      const local = pose.nodes[bone]?.rotation;
      const above = pose.worldMatrices()[nodes[bone]?.parent ?? -1];
      if (!local) return;
      const step = this.turnAfter(link + 1);
      quat.multiply(step, step, quat.invert([0, 0, 0, 1], this.turnAfter(link)));
      if (above) inSpaceOf(above, step);
      quat.normalize(local, quat.multiply(local, step, local));
    });
  }

  private wanted(pose: Pose): [yaw: number, pitch: number] {
    if (!this.target) return [0, 0];
    const eye = originOf(pose.worldMatrices()[this.chain.at(-1) ?? -1]);
    const from = transformed(eye, entityMatrix(this.set.entity));
    const [x, y, z] = vec3.subtract([0, 0, 0], this.target, from) as Vec3;
    const limited = (radians: number, most: number): number =>
      clamp((radians * 180) / Math.PI, -most, most);
    return [
      limited(Math.atan2(x, z), this.options.yaw),
      limited(Math.atan2(y, Math.hypot(x, z)), this.options.pitch),
    ];
  }

  /** The turn in model space, once this many bones of the chain have taken their share. */
  private turnAfter(links: number): Quat {
    const share = (this.options.weight * links) / this.chain.length;
    const facing = -glMatrix.toRadian(this.set.entity.yaw_offset ?? 0);
    const turn: Quat = [0, 0, 0, 1];
    quat.rotateY(turn, turn, facing + glMatrix.toRadian(this.yaw * share));
    quat.rotateX(turn, turn, -glMatrix.toRadian(this.pitch * share));
    quat.rotateY(turn, turn, -facing);
    return turn;
  }
}

/** Rewrites a turn in model space as one in a parent's space, which may be mirrored. */
function inSpaceOf(parent: Float64Array, turn: Quat): void {
  const along = (column: number): number =>
    vec3.dot(vec3.normalize([0, 0, 0], parent.subarray(4 * column)), turn) *
    Math.sign(mat4.determinant(parent));
  [turn[0], turn[1], turn[2]] = [along(0), along(1), along(2)];
}
