import { at, mix, range } from '../numbers.ts';
import type { Leg } from '../skeleton.ts';

/**
 * Changes from the rest pose, in blocks and degrees. Pitch tips a part's front down, yaw turns it
 * to the pup's left, and roll tips its top to the pup's right.
 */
type BodyControl =
  | 'travel'
  | 'left'
  | 'up'
  | 'ahead'
  | 'pitch'
  | 'yaw'
  | 'roll'
  | 'arch'
  | 'curl'
  | 'neckPitch'
  | 'neckYaw'
  | 'headPitch'
  | 'headYaw'
  | 'headRoll'
  | 'jaw'
  | 'earsBack'
  | 'earsOut'
  | 'leftEarOut'
  | 'rightEarOut'
  | 'tailLift'
  | 'tailCurl'
  | 'tailSwing'
  | 'tailBend'
  | 'blink'
  | 'inhale';

/** Paws are placed against the root, so they stay planted while the body moves. */
const PAW = ['Out', 'Up', 'Ahead', 'Pitch', 'Splay'] as const;
type PawControl = (typeof PAW)[number];

export type Control = BodyControl | `${Leg}${PawControl}`;
export type Pose = Readonly<Partial<Record<Control, number>>>;
export type Motion = (time: number) => Pose;

const controlsOf = (...poses: Pose[]): Control[] =>
  [...new Set(poses.flatMap(Object.keys))] as Control[];

function build(poses: Pose[], valueOf: (control: Control) => number): Pose {
  return Object.fromEntries(controlsOf(...poses).map((control) => [control, valueOf(control)]));
}

export const add = (...poses: Pose[]): Pose =>
  build(poses, (control) => poses.reduce((sum, pose) => sum + (pose[control] ?? 0), 0));

export const blend = (from: Pose, to: Pose, share: number): Pose =>
  build([from, to], (control) => mix(from[control] ?? 0, to[control] ?? 0, share));

export function paws(legs: Leg[], values: Partial<Record<PawControl, number>>): Pose {
  return Object.fromEntries(
    legs.flatMap((leg) => PAW.map((name) => [leg + name, values[name] ?? 0])),
  );
}

export const front = (values: Parameters<typeof paws>[1]): Pose => paws(['fl', 'fr'], values);
export const hind = (values: Parameters<typeof paws>[1]): Pose => paws(['bl', 'br'], values);

/** A smooth curve through key poses that never overshoots, so a planted paw stays put. */
export function keyed(...keys: [time: number, pose: Pose][]): Motion {
  const last = keys.length - 1;
  const timeOf = (key: number): number => at(keys, key)[0];
  return (time) => {
    const key = range(last).findLast((index) => timeOf(index) <= time) ?? 0;
    const span = timeOf(key + 1) - timeOf(key);
    const t = Math.min(1, Math.max(0, (time - timeOf(key)) / span));
    return build(
      keys.map(([, pose]) => pose),
      (control) => {
        const value = (index: number): number => at(keys, index)[1][control] ?? 0;
        const slope = (index: number): number =>
          (value(index + 1) - value(index)) / (timeOf(index + 1) - timeOf(index));
        const tangent = (index: number): number => {
          if (index === 0 || index === last) return 0;
          const [before, after] = [slope(index - 1), slope(index)];
          return before * after > 0 ? (2 * before * after) / (before + after) : 0;
        };
        const lean = t * (1 - t) * ((1 - t) * tangent(key) - t * tangent(key + 1));
        return mix(value(key), value(key + 1), t * t * (3 - 2 * t)) + span * lean;
      },
    );
  };
}
