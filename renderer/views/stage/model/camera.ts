import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../../../runtime/clips/model.ts';
import type { Orbit } from '../../../scope/orbit.ts';

const FIELD_OF_VIEW = 0.55;

/** A perspective camera that frames a sphere. The model and what is drawn over it both use it. */
export class Camera {
  readonly fieldOfView = FIELD_OF_VIEW;
  readonly eye: Vec3;
  readonly distance: number;
  readonly up: Vec3;
  private readonly right: Vec3;
  private readonly back: Vec3;
  private readonly focalLength: number;

  constructor(
    readonly focus: Vec3,
    readonly radius: number,
    { yaw, pitch, zoom }: Orbit,
    readonly width: number,
    readonly height: number,
  ) {
    this.focalLength = height / 2 / Math.tan(FIELD_OF_VIEW / 2);
    this.distance = (2.15 * radius * this.focalLength) / Math.min(width / 1.1, height) / zoom;
    this.back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    this.right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    this.up = vec3.cross([0, 0, 0], this.back, this.right) as Vec3;
    this.eye = vec3.scaleAndAdd([0, 0, 0], focus, this.back, this.distance) as Vec3;
  }

  depthOf(point: Readonly<Vec3>): number {
    return vec3.dot(vec3.subtract([0, 0, 0], this.eye, point), this.back);
  }

  /** In CSS pixels. Null behind the camera. */
  project(point: Readonly<Vec3>): [x: number, y: number] | null {
    const depth = this.depthOf(point);
    if (depth < this.distance / 50) return null;
    const offset = vec3.subtract([0, 0, 0], point, this.eye);
    const scale = this.focalLength / depth;
    return [
      this.width / 2 + vec3.dot(offset, this.right) * scale,
      this.height / 2 - vec3.dot(offset, this.up) * scale,
    ];
  }

  /** Pixels to a unit, at a point. */
  scaleAt(point: Readonly<Vec3>): number {
    return this.focalLength / this.depthOf(point);
  }

  /** The spot of the ground under a pixel, as x and z. Null in the sky. */
  groundAt(x: number, y: number): [x: number, z: number] | null {
    const ray = vec3.scale([0, 0, 0], this.back, -this.focalLength);
    vec3.scaleAndAdd(ray, ray, this.right, x - this.width / 2);
    vec3.scaleAndAdd(ray, ray, this.up, this.height / 2 - y);
    const along = -this.eye[1] / ray[1];
    return along > 0 ? [this.eye[0] + ray[0] * along, this.eye[2] + ray[2] * along] : null;
  }

  /** The move in the world that shifts a point by these pixels and keeps its depth. */
  dragged(point: Readonly<Vec3>, right: number, down: number): Vec3 {
    const scale = this.depthOf(point) / this.focalLength;
    const sideways = vec3.scale([0, 0, 0], this.right, right * scale);
    return vec3.scaleAndAdd(sideways, sideways, this.up, -down * scale) as Vec3;
  }
}
