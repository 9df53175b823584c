import type { Vector } from './pose.ts';
import { dot, minus, type Rotation } from './rotation.ts';

/** In radians. With both at 0 the creature is seen from the front. */
export interface Viewpoint {
  yaw: number;
  pitch: number;
}

export const USUAL_VIEWPOINT: Viewpoint = { yaw: 0.95, pitch: 0.3 };

/** An orthographic view, with `focus` in the middle of the picture. */
export interface Camera extends Viewpoint {
  focus: Vector;
  /** Pixels to a unit of the frames. */
  scale: number;
  width: number;
  height: number;
}

/** The directions, in the world, of the picture's right, its bottom and its depth. */
export function axesOf({ yaw, pitch }: Viewpoint): Rotation {
  const [cosYaw, sinYaw] = [Math.cos(yaw), Math.sin(yaw)];
  const [cos, sin] = [Math.cos(pitch), Math.sin(pitch)];
  return {
    x: { x: cosYaw, y: 0, z: sinYaw },
    y: { x: sinYaw * sin, y: cos, z: -cosYaw * sin },
    z: { x: -sinYaw * cos, y: sin, z: cosYaw * cos },
  };
}

export function towardsViewer(viewpoint: Viewpoint): Vector {
  const { x, y, z } = axesOf(viewpoint).z;
  return { x: -x, y: -y, z: -z };
}

/** Gives a point's pixel as x and y, and as z its depth, which grows away from the viewer. */
export function projectorOf(camera: Camera): (point: Vector) => Vector {
  const { focus, scale, width, height } = camera;
  const axes = axesOf(camera);
  return (point) => {
    const offset = minus(point, focus);
    return {
      x: width / 2 + dot(axes.x, offset) * scale,
      y: height / 2 + dot(axes.y, offset) * scale,
      z: dot(axes.z, offset) * scale,
    };
  };
}
