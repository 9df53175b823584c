import { Vector3 } from 'three';
import { ease, mix, type Triple } from '../numbers.ts';
import { coat, ramp, type Uv } from '../texture.ts';
import { handOver, type Part } from './part.ts';
import { ball, egg, exit, melt, normalOf, tube, tuft, wrap, type Surface } from './shapes.ts';

const SIDES = [1, -1];

const SKULL = melt(
  0.035,
  egg([0, 0.482, 0.185], [0.148, 0.128, 0.132]),
  egg([0, 0.432, 0.195], [0.158, 0.074, 0.108]),
);
const HEAD = melt(
  0.03,
  SKULL,
  melt(0.012, ...SIDES.map((side) => egg([side * 0.02, 0.433, 0.312], [0.048, 0.04, 0.06]))),
);

function headPaint(point: Vector3): Uv {
  const x = Math.abs(point.x);
  const cheeks =
    0.452 -
    point.y -
    ease(0.2, 0.08, point.z) * 0.11 -
    0.012 * ease(0.05, 0.1, x) +
    0.012 * ease(0.11, 0.16, x);
  const width = 0.012 + 0.036 * ease(0.505, 0.44, point.y) - 0.026 * ease(0.54, 0.63, point.y);
  const blaze = Math.min(width - x, point.z - 0.2);
  return coat(
    Math.max(cheeks, blaze),
    ease(0.5, 0.64, point.y) * 0.55 + ease(0.2, 0.05, point.z) * 0.3,
  );
}

function head(): Part {
  const centre: Triple = [0, 0.44, 0.22];
  const globe = ball(centre, [1, 1, 1], 22, 32);
  // Rings crowd towards the muzzle, where the shape and the markings are finest.
  const crowded: Surface = {
    ...globe,
    pointAt: (along, angle) => globe.pointAt(mix(along, along * along, 0.5), angle),
  };
  return { surface: wrap(crowded, HEAD, centre), paint: headPaint, skin: 'head' };
}

/** A shallow dome on the face. `outline` maps the unit disc to X and Y as seen from the front. */
function patch(
  outline: (x: number, y: number) => [number, number],
  [rim, crown]: [number, number],
  rings: number,
  segments: number,
): Surface {
  const pointAt = (along: number, angle: number): Vector3 => {
    const [x, y] = outline(along * Math.cos(angle), along * Math.sin(angle));
    const point = exit(HEAD, new Vector3(x, y, 0.2), new Vector3(0, 0, 1));
    return point.addScaledVector(normalOf(HEAD, point), mix(crown, rim, along * along));
  };
  return { rings, segments, open: true, pointAt };
}

function eye(side: number): Part[] {
  const [eyeX, eyeY] = [side * 0.071, 0.496];
  const lid = (x: number): number => eyeY - 0.016 + 0.014 * x * x;
  const eyeball: Part = {
    surface: patch((x, y) => [eyeX + x * 0.027, eyeY + y * 0.033], [0.001, 0.009], 4, 16),
    shut: patch((x, y) => [eyeX + x * 0.029, lid(x) + y * 0.0052], [0.002, 0.004], 4, 16),
    paint: (_point, along, angle) => ramp('eye', along === 0.75 ? -Math.sin(angle) * 0.95 : 0.3),
    skin: 'head',
  };
  const glint = (right: number, up: number, size: number): Part => ({
    surface: patch(
      (x, y) => [eyeX + right + x * size, eyeY + up + y * size * 1.1],
      [0.0088, 0.0098],
      1,
      10,
    ),
    shut: patch((x, y) => [eyeX + right + x * 1e-4, lid(0) + y * 1e-4], [0.001, 0.001], 1, 10),
    paint: () => ramp('white', 1),
    skin: 'head',
  });
  const brow: Part = {
    surface: patch(
      (x, y) => [side * 0.06 + x * 0.016, 0.551 + y * 0.009 - side * x * 0.003],
      [0.0005, 0.002],
      2,
      10,
    ),
    paint: () => coat(1),
    skin: 'head',
  };
  return [
    eyeball,
    glint(-side * 0.004 + 0.003, 0.013, 0.0092),
    glint(side * 0.004 - 0.007, -0.011, 0.0042),
    brow,
  ];
}

function ear(side: number): Part {
  const shell = tube(
    [
      [[side * 0.07, 0.515, 0.165], 0, 0],
      [[side * 0.088, 0.555, 0.168], 0.054, 0.032],
      [[side * 0.11, 0.605, 0.17], 0.062, 0.028],
      [[side * 0.133, 0.658, 0.172], 0.052, 0.023],
      [[side * 0.151, 0.697, 0.175], 0.029, 0.016],
      [[side * 0.158, 0.715, 0.177], 0, 0],
    ],
    10,
    16,
    [1, 0, -side * 0.3],
  );
  const hollow = (along: number, angle: number): number =>
    ease(0.3, 1, Math.sin(angle)) * ease(0.9, 0.5, along) * ease(0.05, 0.35, along);
  const pointAt = (along: number, angle: number): Vector3 =>
    shell.pointAt(along, angle).lerp(shell.pointAt(along, -angle), hollow(along, angle) * 0.55);
  return {
    surface: { ...shell, pointAt },
    host: SKULL,
    paint: (_point, along, angle) => ramp('ear', 0.25 + 0.7 * hollow(along, angle)),
    skin: (_point, along) =>
      handOver('head', [side > 0 ? 'ear_l' : 'ear_r', ease(0.1, 0.45, along)]),
  };
}

function nose(): Part {
  const button = ball([0, 0.455, 0.364], [0.026, 0.018, 0.018], 6, 12);
  const pointAt = (along: number, angle: number): Vector3 => {
    const point = button.pointAt(along, angle);
    return point.setX(point.x * (1 + (point.y - 0.455) * 20));
  };
  return {
    surface: { ...button, pointAt },
    paint: ({ y }) => ramp('nose', (y - 0.448) * 38),
    skin: 'head',
  };
}

function mouth(): Part[] {
  const lips = SIDES.map((side): Part => ({
    surface: lip(side),
    paint: () => ramp('nose', 0.5),
    skin: 'head',
  }));
  return [
    ...lips,
    {
      surface: ball([0, 0.393, 0.284], [0.056, 0.026, 0.07], 8, 12),
      paint: () => coat(1),
      skin: 'jaw',
    },
    {
      surface: ball([0, 0.408, 0.287], [0.045, 0.015, 0.06], 6, 10),
      paint: ({ z }) => ramp('mouth', (0.35 - z) * 12),
      skin: ({ y }) => handOver('jaw', ['head', ease(0.411, 0.42, y)]),
    },
    {
      surface: ball([0, 0.416, 0.32], [0.029, 0.01, 0.041], 6, 10),
      paint: ({ x }) => ramp('pink', 0.7 - Math.abs(x) * 45),
      skin: 'jaw',
    },
  ];
}

/** Half of the smile: down from the nose, round the muzzle and up into the cheek. */
function lip(side: number): Surface {
  const from = new Vector3(0, 0.43, 0.28);
  const towards: Triple[] = [
    [0, 0.012, 0.1],
    [0, -0.008, 0.1],
    [0.02, -0.021, 0.09],
    [0.045, -0.024, 0.07],
    [0.058, -0.02, 0.046],
    [0.068, -0.003, 0.036],
  ];
  const sections = towards.map(([x, y, z], index) => {
    const girth = index === 0 || index === towards.length - 1 ? 0 : 0.0028;
    return [exit(HEAD, from, new Vector3(side * x, y, z)).toArray(), girth, girth] as const;
  });
  return tube(sections, 10, 4, [side * 0.3, -0.3, 1]);
}

function cheek(side: number): Part[] {
  const locks: [Triple, Triple][] = [
    [
      [side * 0.1, 0.44, 0.195],
      [side * 0.186, 0.424, 0.172],
    ],
    [
      [side * 0.09, 0.42, 0.2],
      [side * 0.172, 0.385, 0.18],
    ],
  ];
  return locks.map(([from, to]) => ({
    surface: tuft(from, to, 0.036, [0, 0, 1]),
    paint: () => coat(1),
    skin: 'head',
    host: SKULL,
  }));
}

export const headParts = (): Part[] => [
  head(),
  nose(),
  ...mouth(),
  ...SIDES.flatMap((side) => [...eye(side), ear(side), ...cheek(side)]),
];
