import { Vector3 } from 'three';
import { ease, TURN, vector, type Triple } from '../numbers.ts';
import { isFront, LEGS, PAW, placeOf, sideOf, type Leg } from '../skeleton.ts';
import { coat, ramp, type Uv } from '../texture.ts';
import { handOver, type Part, type Weights } from './part.ts';
import { ball, egg, exit, melt, tube, tuft, wrap, type Section } from './shapes.ts';

const TORSO = melt(
  0.05,
  egg([0, 0.232, -0.15], [0.122, 0.118, 0.125]),
  egg([0, 0.226, -0.04], [0.11, 0.104, 0.15]),
  egg([0, 0.236, 0.085], [0.118, 0.122, 0.125]),
  egg([0, 0.34, 0.135], [0.092, 0.105, 0.088]),
  egg([0, 0.245, 0.165], [0.072, 0.078, 0.064]),
);
const BIB = egg([0, 0.25, 0.22], [0.092, 0.24, 0.125]);
const RUMP = egg([0, 0.18, -0.29], [0.075, 0.085, 0.07]);

/** Distance up the neck from the middle of the collar. */
const NECK_AXIS = new Vector3(0, 0.87, 0.49).normalize();
const COLLAR = new Vector3(0, 0.338, 0.135);
const upNeck = (point: Vector3): number => point.clone().sub(COLLAR).dot(NECK_AXIS);

const tone = ({ y }: Vector3): number => ease(0.22, 0.37, y) * 0.85;

function torsoPaint(point: Vector3): Uv {
  const belly = 0.15 - point.y - ease(0.04, 0.1, Math.abs(point.x)) * 0.012;
  return coat(Math.max(-BIB(point), -RUMP(point), belly), tone(point));
}

function torsoSkin(point: Vector3): Weights {
  return handOver(
    'hips',
    ['spine', ease(-0.16, -0.03, point.z)],
    ['chest', ease(-0.05, 0.07, point.z)],
    ['neck', ease(-0.085, -0.005, upNeck(point))],
    ['head', ease(0.02, 0.08, upNeck(point))],
  );
}

const swell = (point: Vector3): number =>
  0.017 *
  ease(0.24, 0.04, Math.abs(point.z - 0.02)) *
  ease(-0.01, -0.06, upNeck(point)) *
  ease(0.1, 0.2, point.y);

function torso(): Part {
  const centre: Triple = [0, 0.25, 0.02];
  const surface = wrap(ball(centre, [0.13, 0.14, 0.22], 20, 24), TORSO, centre);
  return { surface, paint: torsoPaint, skin: torsoSkin, swell };
}

function leg(name: Leg): Part[] {
  const [top, knee, ankle] = [
    placeOf(`upper_${name}`),
    placeOf(`lower_${name}`),
    placeOf(`paw_${name}`),
  ];
  const [width, depth] = isFront(name) ? [0.052, 0.06] : [0.06, 0.084];
  const inward = top.x - sideOf(name) * 0.022;
  const sections: Section[] = [
    [[inward, 0.3, top.z], 0, 0],
    [[top.x - sideOf(name) * 0.01, 0.26, top.z], width * 0.85, depth * 0.85],
    [[top.x, 0.19, top.z], width, depth],
    [[top.x, 0.125, (knee.z + top.z) / 2], width * 0.88, depth * 0.78],
    [[top.x, 0.075, ankle.z - 0.002], 0.04, 0.042],
    [[top.x, 0.036, ankle.z], 0.038, 0.039],
    [[top.x, 0.014, ankle.z], 0, 0],
  ];
  const sock = isFront(name) ? 0.115 : 0.088;
  const middle = ankle.clone().add(vector(PAW.centre)).toArray();
  const foot = melt(0.04, egg(middle, PAW.radii), egg([top.x, 0.11, ankle.z], [0.042, 0.1, 0.043]));
  const limb: Part = {
    surface: tube(sections, 12, 12),
    paint: (point) => coat(sock - point.y, tone(point)),
    skin: ({ y }) =>
      handOver(
        isFront(name) ? 'chest' : 'hips',
        [`upper_${name}`, ease(0.29, 0.18, y)],
        [`lower_${name}`, ease(0.165, 0.09, y)],
        [`paw_${name}`, ease(0.095, 0.04, y)],
      ),
    host: (point) => Math.min(foot(point) + 0.04 * ease(0.06, 0.1, point.y), TORSO(point)),
  };
  const paw: Part = {
    surface: ball(middle, PAW.radii, 8, 12),
    paint: () => coat(1),
    skin: `paw_${name}`,
    host: foot,
  };
  return [limb, paw];
}

function tail(): Part {
  const plume = tube(
    [
      [[0, 0.265, -0.21], 0, 0],
      [[0, 0.29, -0.25], 0.04, 0.04],
      [[0, 0.335, -0.305], 0.058, 0.058],
      [[0, 0.395, -0.335], 0.072, 0.072],
      [[0, 0.455, -0.33], 0.062, 0.062],
      [[0, 0.495, -0.305], 0.036, 0.036],
      [[0, 0.52, -0.268], 0, 0],
    ],
    12,
    12,
  );
  // Every other row of points sinks in, which parts the plume into locks.
  const pointAt = (along: number, angle: number): Vector3 =>
    plume
      .pointAt(along, angle)
      .lerp(
        plume.pointAt(along, angle + Math.PI),
        0.035 * (1 + Math.cos(6 * angle)) * ease(0.2, 0.6, along),
      );
  return {
    surface: { ...plume, pointAt },
    paint: (_point, along, angle) =>
      coat((along - 0.6) * 0.3 + 0.011 * Math.cos(6 * angle), 0.8 - along),
    skin: (_point, along) =>
      handOver(
        'hips',
        ['tail', ease(0, 0.2, along)],
        ['tail_mid', ease(0.2, 0.48, along)],
        ['tail_tip', ease(0.45, 0.75, along)],
      ),
    host: TORSO,
  };
}

function fluff(): Part[] {
  return [-1, 0, 1].map((side): Part => ({
    surface: tuft(
      [side * 0.034, 0.27, 0.2],
      [side * 0.046, 0.15 + Math.abs(side) * 0.024, 0.226 - Math.abs(side) * 0.008],
      0.034,
      [1, 0, 0],
    ),
    paint: () => coat(1),
    skin: torsoSkin,
    host: TORSO,
    swell,
  }));
}

function collar(): Part[] {
  const forward = new Vector3(1, 0, 0).cross(NECK_AXIS);
  const onNeck = (angle: number, height: number, lift: number): Vector3 => {
    const out = forward.clone().applyAxisAngle(NECK_AXIS, angle);
    const from = COLLAR.clone().addScaledVector(NECK_AXIS, 0.004);
    return exit(TORSO, from, out).addScaledVector(out, lift).addScaledVector(NECK_AXIS, height);
  };
  const band: Part = {
    surface: {
      rings: 7,
      segments: 20,
      pointAt: (along, angle) => {
        if (along === 0 || along === 1) return COLLAR.clone();
        const around = TURN * (0.5 - along) * 0.85;
        return onNeck(angle, 0.018 * Math.sin(around), 0.005 + 0.011 * Math.cos(around));
      },
    },
    paint: (_point, along) => ramp('collar', 1.2 - along),
    skin: torsoSkin,
  };
  const hang = onNeck(0, -0.028, 0.026);
  const tag: Part = {
    surface: ball(hang.toArray(), [0.023, 0.023, 0.009], 4, 12),
    paint: ({ y }) => ramp('brass', 0.6 + (y - hang.y) * 25),
    skin: () => torsoSkin(onNeck(0, -0.03, 0)),
  };
  return [band, tag];
}

export const bodyParts = (): Part[] => [
  torso(),
  ...LEGS.flatMap(leg),
  tail(),
  ...fluff(),
  ...collar(),
];
