import { glMatrix } from 'gl-matrix';
import { REAL_SPEED } from '../../runtime/clips/blend.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { sizeOf } from '../../runtime/clips/model.ts';
import { bestBy } from '../../runtime/common/collections.ts';
import type { BlendStep, ClipStep } from '../../runtime/controller/steps.ts';
import { PLAIN_GAIT, tellingWords, wordsOf } from '../clips/clip-names.ts';
import { STRAFE, directionOf, groundPlace, steppingOf } from '../clips/stepping.ts';
import { strideOf, type Stride } from '../clips/strides.ts';

const DIRECTION = /^(back|backwards?|bwd|left|right|strafe|strafing|side|[blr])$/;
/** Two gaits in one direction have to differ by this factor for a blend to tell them apart. */
const DISTINCT_SPEED = 1.1;

/** A gait, and the speed that it stands for. */
export interface Gait {
  clip: Clip;
  /** Null for one that no feet can be measured in. */
  stride: Stride | null;
  speed: number;
  /** In eighths of a turn to the left of straight ahead, from 0 to 7. */
  direction: number;
}

/** The way that the model walks, in radians from its +Z. Undefined if no gait says. */
export function forwardOf(set: ClipSet, clips: readonly Clip[]): number | undefined {
  const ahead = clips.filter((clip) => !wordsOf(clip).some((word) => DIRECTION.test(word)));
  const plainest = bestBy(
    ahead.filter((clip) => strideOf(set, clip)),
    (clip) => -tellingWords(set, clip).length,
  );
  return plainest && strideOf(set, plainest)?.heading;
}

/** Each of the clips with its speed and direction, slowest first. With no feet to measure, a size a second stands in. */
export function gaitsOf(set: ClipSet, clips: readonly Clip[]): Gait[] {
  const forward = forwardOf(set, clips) ?? -glMatrix.toRadian(set.entity.yaw_offset ?? 0);
  return clips
    .map((clip) => {
      const stride = strideOf(set, clip);
      const isFast = /run|gallop|sprint|fast/.test(wordsOf(clip).join());
      const speed =
        stride?.speed ?? Number((sizeOf(set.skeleton) * (isFast ? 2 : 1)).toPrecision(2));
      const direction = stride ? directionOf(stride, forward) : 0;
      return { clip, stride, speed, direction };
    })
    .sort((one, other) => one.speed - other.speed);
}

/** Those that `speed` goes through: the plain walk and run, and their strafes, but no sneak and no run with a gun. */
export function plainGaits(set: ClipSet, clips: readonly Clip[]): Gait[] {
  const nameOf = ({ clip }: Gait): string[] =>
    tellingWords(set, clip).filter((word) => !DIRECTION.test(word));
  const extrasOf = (gait: Gait): number =>
    nameOf(gait).filter((word) => !PLAIN_GAIT.test(word) && !/^(fast|slow)$/.test(word)).length;
  const all = gaitsOf(set, clips);
  const measured = all.some(({ stride }) => stride) ? all.filter(({ stride }) => stride) : all;
  const kindOf = (gait: Gait): string | undefined =>
    nameOf(gait)
      .find((word) => PLAIN_GAIT.test(word))
      ?.slice(0, 3);
  // "Standard Run" is the plainest run that there is, however plain the walk's name.
  const rivalsOf = (gait: Gait): Gait[] =>
    measured.filter((other) => !kindOf(gait) || kindOf(other) === kindOf(gait));
  const plain: Gait[] = [];
  // Of a walk in place and the same walk with root motion, the one with the shorter name.
  for (const gait of measured.toSorted(
    (one, other) => one.clip.key.length - other.clip.key.length,
  )) {
    const isLike = (other: Gait): boolean =>
      other.direction === gait.direction &&
      (String(nameOf(other)) === String(nameOf(gait)) ||
        Math.max(other.speed / gait.speed, gait.speed / other.speed) < DISTINCT_SPEED);
    if (rivalsOf(gait).every((other) => extrasOf(other) >= extrasOf(gait)) && !plain.some(isLike))
      plain.push(gait);
  }
  return measured.filter((gait) => plain.includes(gait));
}

export function isAlongSpeed({ direction }: Gait): boolean {
  return direction % 4 === 0;
}

/** The idle at 0 and each gait at its ground speed, so that the rate of play follows the speed and no foot slides. */
export function locomotionBlend(
  set: ClipSet,
  idle: Clip | null,
  gaits: readonly Gait[],
): BlendStep {
  const isFlat = !gaits.every(isAlongSpeed);
  const model = (gaits.find(({ direction }) => direction === 0) ?? gaits[0])?.clip;
  const pointOf = (
    { key }: Clip,
    [right, ahead]: readonly [number, number],
    stepping = {},
  ): ClipStep => ({
    kind: 'clip',
    clip: key,
    options: {},
    point: { at: isFlat ? [right, ahead] : [ahead], ...stepping },
  });
  const moving = gaits.map(({ clip, speed, direction }) =>
    pointOf(clip, groundPlace(speed, direction), steppingOf(set, clip, model ?? clip)),
  );
  const resting = idle && !gaits.some(({ clip }) => clip === idle) ? [pointOf(idle, [0, 0])] : [];
  const inputs = isFlat ? [STRAFE, REAL_SPEED] : [REAL_SPEED];
  return {
    kind: 'blend',
    inputs,
    options: { root_motion: true },
    body: [...resting, ...moving],
    end: 'plain',
  };
}
