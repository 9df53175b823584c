import { BONES, type Bone } from '../skeleton.ts';
import type { Pose } from './pose.ts';
import { solve } from './rig.ts';

export const MORPHS = ['blink', 'inhale'] as const;

export interface Track {
  /** None for the morph weights, which belong to the mesh. */
  bone?: Bone;
  path: 'translation' | 'rotation' | 'scale' | 'weights';
  keys: number[][];
}

const SLIDING = BONES.filter((bone) => /^(root|hips|upper_)/.test(bone));

/** The same channels for every clip, so that none is left over from the clip before. */
export function posedTracks(poses: Pose[]): Track[] {
  const frames = poses.map(solve);
  const rotations = BONES.map((bone): Track => ({
    bone,
    path: 'rotation',
    keys: frames.map((joints) => {
      const { x, y, z, w } = joints[bone].rotation;
      // No joint turns as far as 180°, so a positive W keeps neighbouring keys on one side.
      return [x, y, z, w].map((part) => (w < 0 ? -part : part));
    }),
  }));
  const translations = SLIDING.map((bone): Track => ({
    bone,
    path: 'translation',
    keys: frames.map((joints) => joints[bone].translation.toArray()),
  }));
  const keys = poses.map((pose) => MORPHS.map((morph) => pose[morph] ?? 0));
  return [...rotations, ...translations, { path: 'weights', keys }];
}
