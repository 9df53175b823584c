import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { bestBy, mean } from '../../runtime/common/collections.ts';
import { wordsOf } from '../clips/clip-names.ts';
import { addMadeClip } from '../clips/made-edits.ts';
import { mismatchOf } from '../clips/mismatch.ts';
import { strideOf } from '../clips/strides.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { freeName } from '../controller/edits/labels.ts';
import { shapesThrough, type Casting } from './roles.ts';

/**
 * A creature whose idle is a gait would walk on the spot, and one whose idle is a rest would drop at each stop. So it gets a clip that holds the pose in
 * which its legs pass each other. One with no feet on the ground, such as a bee, is right to go on flapping.
 */
export function withStandingPose(
  document: ControllerDocument,
  set: ClipSet,
  casting: Casting,
): { document: ControllerDocument; casting: Casting; notes: string[] } {
  const isGait = ({ key }: Clip): boolean => casting.parts.get(key)?.role === 'gait';
  const idle = set.find(casting.idle ?? '');
  const isAtRest =
    idle && wordsOf(idle).some((word) => /^(inactive|sleep|sit|lie|lying)/.test(word));
  const gait = isAtRest
    ? bestBy(
        set.clips.filter(isGait),
        (clip) => -wordsOf(clip).length - (strideOf(set, clip)?.speed ?? 0) / 1000,
      )
    : idle;
  if (!gait || !isGait(gait) || !strideOf(set, gait)) return { document, casting, notes: [] };
  const shapes = shapesThrough(set, gait);
  const middling = bestBy(
    shapes,
    (shape) => -mean(shapes.map((other) => mismatchOf(set, shape, other).mean)),
  );
  const at = Number(
    ((gait.seconds * (middling ? shapes.indexOf(middling) : 0)) / shapes.length).toFixed(3),
  );
  const name = freeName('stand', set.keys);
  return {
    document: addMadeClip(
      document,
      set.skeleton,
      { kind: 'cut', name, of: gait.key, start: at, end: at },
      true,
    ),
    casting: {
      ...casting,
      idle: name,
      parts: new Map(casting.parts).set(name, { role: 'idle', loop: true }),
    },
    notes: [`It has no clip of standing still, so it holds one pose of ${gait.key}.`],
  };
}
