import { vec3 } from 'gl-matrix';
import type { BlendPlace } from '../../runtime/clips/blend.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Vec3 } from '../../runtime/clips/model.ts';
import { yawed } from '../../runtime/clips/pose.ts';
import { bestBy, mean, numbersBetween } from '../../runtime/common/collections.ts';
import { roundedTime } from './frames.ts';
import { plantedVelocities, strideOf, type Stride } from './strides.ts';

// Where a gait goes in a blend, and how it keeps in step there.

/** The second input of a blend with strafes: the speed to the right. */
export const STRAFE = 'strafe';

/** Directions are rounded to this, so that the gaits of one lie on a line. */
const EIGHTH_TURN = Math.PI / 4;

/** In eighths of a turn to the left of `forward`, from 0 to 7. */
export function directionOf({ heading }: Stride, forward: number): number {
  return (Math.round((heading - forward) / EIGHTH_TURN) + 32) % 8;
}

export function groundPlace(speed: number, direction: number): [right: number, ahead: number] {
  const rounded = (value: number): number =>
    Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(3));
  return [
    rounded(-speed * Math.sin(direction * EIGHTH_TURN)),
    rounded(speed * Math.cos(direction * EIGHTH_TURN)),
  ];
}

/** A gait with the length of its clip. */
type Timed = Stride & { seconds: number };

/** For each sample of one stride of `model`, its place there and in a gait that is `shift` samples ahead. */
function pairedSamples(
  gait: Timed,
  model: Timed,
  start: number,
  shift: number,
): [model: number, own: number][] {
  const samples = gait.swings[0]?.length ?? 1;
  return numbersBetween(0, Math.round(samples / model.cycles)).map((sample) => [
    Math.round(start * samples + sample) % samples,
    Math.round(shift + (sample * model.cycles) / gait.cycles) % samples,
  ]);
}

/** How fast the planted feet would slide in an even mix of two gaits. */
function slideOfMix(gait: Timed, model: Timed, pairs: readonly [number, number][]): number {
  const stride =
    mean([gait, model].map(({ speed, seconds, cycles }) => (speed * seconds) / cycles)) /
    (pairs.length - 1);
  const paths = model.paths.map((path, foot) =>
    pairs.map(([theirs, own], sample) => {
      const body = yawed([0, 0, stride * sample], model.heading);
      return (path[theirs] ?? []).map((point, index) => {
        const mixed = vec3.lerp([0, 0, 0], point, gait.paths[foot]?.[own]?.[index] ?? point, 0.5);
        return vec3.add(mixed, mixed, body) as Vec3;
      });
    }),
  );
  return mean(plantedVelocities(paths, 1).map((velocity) => vec3.length(velocity)));
}

/**
 * The share of a gait's pass that goes with the share `start` of another's. The same feet have to
 * swing the same way. Of the moments where they do, it is the one where a mix of the two slides least.
 */
function matchingShare(gait: Timed, model: Timed, start: number): number {
  const samples = gait.swings[0]?.length ?? 1;
  const shifts = numbersBetween(0, Math.ceil(samples / gait.cycles) - 1).map((shift) => {
    const pairs = pairedSamples(gait, model, start, shift);
    const products = model.swings.flatMap((swing, foot) =>
      pairs.map(([theirs, own]) => (swing[theirs] ?? 0) * (gait.swings[foot]?.[own] ?? 0)),
    );
    return { shift, pairs, likeness: mean(products) };
  });
  const goesAlike = gait.paths !== model.paths && directionOf(gait, model.heading) === 0;
  const inStep = goesAlike ? shifts.filter(({ likeness }) => likeness > 0) : [];
  const best =
    bestBy(inStep, ({ pairs }) => -slideOfMix(gait, model, pairs)) ??
    bestBy(shifts, ({ likeness }) => likeness);
  return (best?.shift ?? 0) / samples;
}

/** How a clip keeps in step with another gait, whose phase is `modelPhase`. Nothing, for one with no stride. */
export function steppingOf(
  set: ClipSet,
  clip: Clip,
  model: Clip,
  modelPhase = 0,
): Omit<BlendPlace, 'at'> {
  const stride = strideOf(set, clip);
  if (!stride) return {};
  const share = matchingShare(
    { ...stride, seconds: clip.seconds },
    { ...(strideOf(set, model) ?? stride), seconds: model.seconds },
    modelPhase / model.seconds,
  );
  return {
    pace: stride.speed,
    phase: roundedTime(share * clip.seconds),
    ...(stride.cycles > 1 && { cycles: stride.cycles }),
  };
}
