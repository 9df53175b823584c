import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { addDifference, difference } from '../../runtime/clips/inertia.ts';
import { eased } from '../../runtime/clips/joining.ts';
import type { Animation } from '../../runtime/clips/model.ts';
import type { Pose } from '../../runtime/clips/pose.ts';
import { rootMotionOf, travels } from '../../runtime/clips/root-motion.ts';
import { clamp } from '../../runtime/common/collections.ts';
import { clipPose } from './mismatch.ts';
import { bakeTimes, recordTracks } from './record.ts';

/** A seam is spread over this share of its loop, and over no more than this many seconds. */
const [SHARE, LONGEST] = [0.5, 0.5];

/** A loop with the gap from its last pose to its first spread over its last frames. A root that travels still does. */
export function closedAnimation(set: ClipSet, clip: Clip): Animation {
  const { seconds, animation } = clip;
  if (seconds === 0) return animation;
  const last = clipPose(set, clip, seconds);
  const seam = difference(
    clipPose(set, clip, 0),
    travels(set, clip) ? rootMotionOf(set).pin(last, clip) : last,
  );
  const length = Math.min(SHARE * seconds, LONGEST);
  const poseAt = (time: number): Pose =>
    addDifference(
      clipPose(set, clip, time),
      seam,
      eased(clamp(1 - (seconds - time) / length, 0, 1), 'smooth'),
    );
  return {
    ...animation,
    tracks: recordTracks(set.skeleton, animation.tracks, bakeTimes(seconds), poseAt),
    isClosed: true,
  };
}
