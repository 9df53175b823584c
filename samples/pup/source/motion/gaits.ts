import { ease, mix, round, wave } from '../numbers.ts';
import { isFront, LEGS, type Leg } from '../skeleton.ts';
import type { Action } from './clip.ts';
import { add, blend, paws, type Pose } from './pose.ts';
import { STAND } from './rests.ts';

interface Gait {
  seconds: number;
  /** Blocks a second. */
  speed: number;
  /** The share of a cycle that a paw spends on the ground. */
  stance: number;
  lift: number;
  /** When in the cycle each paw lands. Landings and lift-offs all fall on keys. */
  landings: Record<Leg, number>;
  body: (phase: number) => Pose;
}

export const WALK: Gait = {
  seconds: 0.6,
  speed: 0.5,
  stance: 14 / 24,
  lift: 0.05,
  landings: { fl: 3 / 24, br: 5 / 24, fr: 15 / 24, bl: 17 / 24 },
  body: (phase) => ({
    up: -0.016 + 0.006 * wave(2 * phase - 0.6),
    left: 0.005 * wave(phase - 0.2),
    roll: 3 * wave(phase - 0.2),
    yaw: 4 * wave(phase - 0.45),
    curl: -7 * wave(phase - 0.45),
    neckPitch: 5 + 2.5 * wave(2 * phase - 0.25),
    headPitch: -7,
    headYaw: 2 * wave(phase - 0.45),
    headRoll: -5 * wave(phase - 0.25),
    jaw: 18 + 2 * wave(2 * phase),
    earsBack: 3,
    tailSwing: 22 * wave(phase),
  }),
};

export const RUN: Gait = {
  seconds: 0.4,
  speed: 2,
  stance: 4 / 16,
  lift: 0.07,
  landings: { fl: 2 / 16, fr: 4 / 16, br: 9 / 16, bl: 11 / 16 },
  body: (phase) => ({
    up: 0.006 + 0.028 * wave(phase - 0.04) + 0.008 * wave(2 * phase + 0.2),
    pitch: 10 * wave(phase - 0.08) - 8 * wave(phase - 0.3),
    arch: 17 * wave(phase - 0.3),
    neckPitch: 16 - 6 * wave(phase - 0.2),
    headPitch: -18 - 7 * wave(phase - 0.22),
    jaw: 25 + 4 * wave(phase - 0.2),
    earsBack: 28,
    earsOut: 5,
    tailLift: -30,
    tailCurl: -12,
    tailSwing: 8 * wave(phase),
  }),
};

/** One paw, `share` of the way from a walk to a run. */
function step(leg: Leg, phase: number, share: number): Pose {
  const of = (value: (gait: Gait) => number): number => mix(value(WALK), value(RUN), share);
  const stance = of((gait) => gait.stance);
  const stroke = of((gait) => gait.speed * gait.seconds * gait.stance);
  const cycle = (phase - of((gait) => gait.landings[leg]) + 2) % 1;
  // In a gallop the hind paws pass outside the front ones.
  const track = paws(
    [leg],
    isFront(leg)
      ? { Out: -0.014 * share, Ahead: 0.025 * share }
      : { Out: 0.022 * share, Ahead: -0.02 * share },
  );
  if (cycle <= stance) return add(track, paws([leg], { Ahead: stroke * (0.5 - cycle / stance) }));
  const swing = (cycle - stance) / (1 - stance);
  // The paw carries on backwards as it leaves, and reaches past the spot where it will land.
  const overshoot = mix(0.012, 0.05, share) * wave(swing);
  const arc = Math.sin(Math.PI * swing);
  const swung = paws([leg], {
    Ahead: stroke * (ease(0, 1, swing) - 0.5) - overshoot,
    Up: of((gait) => gait.lift) * mix(arc, Math.sqrt(arc), share * 0.6),
    Pitch: (isFront(leg) ? 22 : 18) * arc + mix(18, 46, share) * wave(swing),
  });
  return add(track, swung);
}

function stride(phase: number, share: number): Pose {
  const body = blend(WALK.body(phase), RUN.body(phase), share);
  return add(body, ...LEGS.map((leg) => step(leg, phase, share)));
}

function cycleOf({ seconds, landings }: Gait, share: number): Action {
  const steps = Object.entries(landings).map(
    ([leg, phase]) => [`step_${leg}`, round(phase * seconds)] as const,
  );
  return {
    seconds,
    rate: 40,
    events: Object.fromEntries(steps),
    motion: (time) => stride(time / seconds, share),
  };
}

export const walk = cycleOf(WALK, 0);
export const run = cycleOf(RUN, 1);

export const setOff: Action = {
  seconds: WALK.seconds,
  rate: 40,
  motion: (time) => blend(STAND, walk.motion(time), ease(0, 0.45, time)),
};

export const halt: Action = {
  seconds: WALK.seconds,
  rate: 40,
  motion: (time) => blend(walk.motion(time), STAND, ease(0.15, WALK.seconds, time)),
};

/** One cycle, whose tempo goes from that of one gait to that of the other. */
export function changeGait(from: Gait, to: Gait): Action {
  const seconds = 0.5;
  const [start, end] = [seconds / from.seconds, seconds / to.seconds];
  const motion = (time: number): Pose => {
    const t = time / seconds;
    const share = ease(0, 1, t);
    const phase = share + t * (1 - t) * ((1 - t) * start - t * end);
    return stride(phase, to === RUN ? share : 1 - share);
  };
  return { seconds, rate: 40, motion };
}
