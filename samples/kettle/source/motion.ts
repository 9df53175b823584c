import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { ease, mix, pulse, wave, type Triple } from '../../pup/source/numbers.ts';
import { ANKLE, HIP, LIMB, STANDING } from './body.ts';

/** How the kettle stands at one moment. Angles are in radians; what is left out is at rest. */
interface Stance {
  pot?: Triple;
  /** Forwards, to the left about the upright, and over to the right. */
  lean?: Triple;
  lid?: number;
  handle?: number;
  spout?: number;
  /** How far each foot is from under its hip: the left, then the right. */
  feet?: Triple[];
}

export interface Motion {
  name: string;
  seconds: number;
  /** `share` runs from 0 to 1. */
  stance: (share: number) => Stance;
}

/** A foot that is planted moves back at exactly `speed`, so that a measured stride has a known answer. */
function gait(
  name: string,
  {
    speed,
    seconds,
    planted,
    sideways = 0,
    start = 0,
  }: Record<'speed' | 'seconds' | 'planted', number> & { sideways?: number; start?: number },
): Motion {
  const reach = speed * seconds * planted;
  const foot = (turns: number): Triple => {
    const phase = turns % 1;
    const swung = Math.max(0, (phase - planted) / (1 - planted));
    const ahead = reach * (swung > 0 ? ease(0, 1, swung) - 0.5 : 0.5 - phase / planted);
    return [
      ahead * sideways,
      (0.07 + 0.04 * speed) * Math.sin(Math.PI * swung),
      sideways ? 0 : ahead,
    ];
  };
  return {
    name,
    seconds,
    stance: (share) => {
      const turns = share + start;
      return {
        pot: [0, -0.03 - 0.01 * speed - 0.015 * wave(2 * turns), 0],
        lean: [
          sideways ? 0 : 0.1 * speed,
          0.08 * wave(turns + 0.25),
          0.05 * wave(turns) - 0.12 * sideways,
        ],
        lid: 0.012 * speed * (1 + wave(2 * turns)),
        handle: -0.25 * speed + 0.15 * wave(2 * turns),
        feet: [foot(turns), foot(turns + 0.5)],
      };
    },
  };
}

export const MOTIONS: Motion[] = [
  {
    name: 'Idle',
    seconds: 2,
    stance: (share) => ({ pot: [0, 0.012 * wave(share), 0], handle: 0.12 * wave(share) }),
  },
  gait('Walk', { speed: 0.8, seconds: 1, planted: 0.6 }),
  // It starts on the other foot, as clips from different hands do.
  gait('Run', { speed: 2.4, seconds: 0.5, planted: 0.4, start: 0.5 }),
  gait('Strafe_Left', { speed: 0.5, seconds: 0.6, planted: 0.6, sideways: 1 }),
  gait('Strafe_Right', { speed: 0.5, seconds: 0.6, planted: 0.6, sideways: -1 }),
  {
    name: 'Sit',
    seconds: 1.5,
    stance: (share) => ({
      pot: [0, -0.5, -0.3],
      lid: 0.015 * (1 + wave(3 * share)),
      handle: -1,
      feet: [
        [0.05, 0, 0.2],
        [-0.05, 0, 0.2],
      ],
    }),
  },
  {
    name: 'Attack',
    seconds: 0.7,
    stance: (share) => {
      const thrust = pulse(0.25, 1, share) - 0.4 * pulse(0, 0.45, share);
      return {
        pot: [0, -0.08 * Math.abs(thrust), 0.26 * thrust],
        lean: [0.6 * thrust, 0, 0],
        handle: -thrust,
        spout: 0.3 * thrust,
      };
    },
  },
  {
    name: 'Hit',
    seconds: 0.5,
    stance: (share) => {
      const blow = pulse(0, 1, Math.sqrt(share));
      return {
        pot: [0, -0.05 * blow, -0.15 * blow],
        lean: [-0.45 * blow, 0, 0],
        lid: 0.14 * blow,
        handle: 0.8 * blow,
      };
    },
  },
  {
    name: 'Death',
    seconds: 1.2,
    stance: (share) => {
      const fall = ease(0.15, 0.8, share);
      return {
        pot: [0, -0.24 * fall, -0.4 * fall],
        lean: [-1.75 * fall + 0.2 * pulse(0, 0.3, share), 0, 0],
        lid: 0.25 * ease(0.6, 1, share),
        handle: -0.6 * fall,
        feet: [
          [0.1 * fall, 0, 0],
          [-0.1 * fall, 0, 0],
        ],
      };
    },
  },
  {
    name: 'Whistle',
    seconds: 1.5,
    stance: (share) => {
      const steam = pulse(0, 1, share);
      return {
        pot: [0, 0.05 * steam, 0],
        lean: [-0.3 * steam, 0, 0.04 * steam * wave(6 * share)],
        lid: 0.05 * steam * (1 + wave(6 * share)),
        spout: -0.35 * steam,
      };
    },
  },
];

const pitched = (angle: number): Quaternion =>
  new Quaternion().setFromEuler(new Euler(angle, 0, 0));

/** The rotations of a thigh, a shin and a level foot that put the ankle where it is wanted, with the knee ahead. */
function bentLeg(pot: Quaternion, hip: Vector3, ankle: Vector3): Quaternion[] {
  const up = hip.clone().sub(ankle);
  const bend = Math.acos(Math.min(1, up.length() / (2 * LIMB)));
  up.normalize();
  const side = new Vector3(1, 0, 0).projectOnPlane(up).normalize();
  const straight = new Quaternion().setFromRotationMatrix(
    new Matrix4().makeBasis(side, up, side.clone().cross(up)),
  );
  const thigh = straight.clone().multiply(pitched(-bend));
  return [
    pot.clone().invert().multiply(thigh),
    pitched(2 * bend),
    straight.multiply(pitched(bend)).invert(),
  ];
}

/** The value of each channel, by "NODE.PATH". */
export function channelsOf({
  pot = [0, 0, 0],
  lean = [0, 0, 0],
  lid = 0,
  handle = 0,
  spout = 0,
  feet = [],
}: Stance): Map<string, number[]> {
  const place = new Vector3(pot[0], STANDING + pot[1], pot[2]);
  const tilt = new Quaternion().setFromEuler(new Euler(...lean));
  const channels = new Map<string, number[]>([
    ['pot.translation', place.toArray()],
    ['pot.rotation', tilt.toArray()],
    ['lid.translation', [0, 0.42 + lid, 0]],
    ['handle.rotation', pitched(handle).toArray()],
    ['spout.rotation', pitched(spout).toArray()],
  ]);
  ['left', 'right'].forEach((side, index) => {
    const [out, [x, y, z] = [0, 0, 0]] = [mix(HIP, -HIP, index), feet[index]];
    const hip = new Vector3(out, 0, 0).applyQuaternion(tilt).add(place);
    bentLeg(tilt, hip, new Vector3(out + x, ANKLE + y, z)).forEach((rotation, bone) =>
      channels.set(`${['thigh', 'shin', 'foot'][bone]}_${side}.rotation`, rotation.toArray()),
    );
  });
  return channels;
}
