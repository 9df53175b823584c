import { clipPose } from '../../../../engine/clips/mismatch.ts';
import type { Clip, ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { entityMatrix } from '../../../../runtime/clips/entity.ts';
import type { Pose } from '../../../../runtime/clips/pose.ts';
import { rootMotionOf, travels } from '../../../../runtime/clips/root-motion.ts';
import { useModel } from '../../../scope/model.ts';
import { DEFAULT_ORBIT } from '../../../scope/orbit.ts';
import { Camera } from './camera.ts';
import { sphereAround } from './framing.ts';
import { usePainting } from './painting.ts';

/** Draws a pose alone, as large as fits, for a thumbnail. */
export function drawPose(canvas: HTMLCanvasElement, set: ClipSet, pose: Pose): void {
  const [context, surface] = [canvas.getContext('2d'), useModel.getState().model?.surface];
  if (!context || !surface) return;
  const worlds = pose.worldMatrices();
  const { centre, radius } = sphereAround(set, worlds);
  const camera = new Camera(centre, radius * TIGHTNESS, DEFAULT_ORBIT, canvas.width, canvas.height);
  context.reset();
  const options = { ...set.entity, no_shadow: true };
  usePainting.getState().painter?.paint(context, surface, {
    pose,
    worlds,
    entity: entityMatrix(set.entity),
    options,
    camera,
  });
}

/** A creature fills little of the sphere around it, and a thumbnail has no room to spare. */
const TIGHTNESS = 0.92;

/** A clip's pose at a time, without its travel. */
export function poseInPlace(set: ClipSet, clip: Clip, time: number): Pose {
  const pose = clipPose(set, clip, time);
  return travels(set, clip) ? rootMotionOf(set).pin(pose, clip) : pose;
}
