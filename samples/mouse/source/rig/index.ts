import { FRAME_FLAGS, type Frame } from '../../../../engine/ballz/frames.ts';
import type { FrameLibrary } from '../write-frames.ts';
import { BALL_SIZES } from './anatomy.ts';
import { bake } from './bake.ts';
import type { Clip } from './clip.ts';
import { burst } from './clips/burst.ts';
import { dangle } from './clips/dangle.ts';
import { raisePaw, sniff } from './clips/explore.ts';
import { groom } from './clips/groom.ts';
import { dive, emerge } from './clips/hole.ts';
import { dash, run } from './clips/run.ts';
import { nibble, sit } from './clips/sit.ts';
import { breathe, squeak, startle } from './clips/stand.ts';
import { walk } from './clips/walk.ts';
import { STAND } from './poses.ts';

/** Controllers name frames by number, so this order and each clip's length are fixed. */
const ANIMATIONS: readonly (() => Clip)[] = [
  sit,
  groom,
  startle,
  squeak,
  raisePaw,
  sniff,
  walk,
  run,
  dash,
  emerge,
  burst,
  dive,
  dangle,
  nibble,
  breathe,
];

function bakeAnimation(clip: Clip): Frame[] {
  const standing = JSON.stringify(bake(STAND));
  return clip.map((pose, frame) => {
    const isStanding = JSON.stringify(bake({ ...pose, travel: 0 })) === standing;
    const flags =
      (frame === 0 ? FRAME_FLAGS.first : 0) |
      (frame === clip.length - 1 ? FRAME_FLAGS.last : 0) |
      (isStanding ? FRAME_FLAGS.standing : 0);
    return { flags, ...bake(pose) };
  });
}

export function buildMouseFrames(): FrameLibrary {
  return {
    ballSizes: Object.values(BALL_SIZES),
    standingFrame: 0,
    animations: ANIMATIONS.map((animate) => bakeAnimation(animate())),
  };
}
