import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { BoneTransform, Stance } from '../../runtime/clips/entity.ts';
import type { Vec3 } from '../../runtime/clips/model.ts';
import type { Pose } from '../../runtime/clips/pose.ts';

/** The creature at one moment. */
export interface Shot {
  set: ClipSet;
  /** The picture is drawn again only when one of these changes. */
  inputs: readonly unknown[];
  /** A fresh pose each time, which the caller may change. */
  pose(): Pose;
  stance: Stance;
  /** In seconds, for a creature that is on its way somewhere and so leaves footprints. */
  time?: number;
  trail: readonly Stance[];
  /** Poses to draw faintly behind it, and paths in model space to draw over it. */
  ghosts?: readonly Pose[];
  paths?: readonly (readonly Vec3[])[];
  /** Is told where the picked bone was drawn, with the look-at's turn, which `pose` lacks. */
  onBoneDrawn?: (transform: BoneTransform | null) => void;
}
