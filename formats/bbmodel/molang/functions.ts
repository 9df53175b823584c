import { drawBetween, type Random } from '../../../runtime/common/random.ts';

/** Its `length` is the number of values that it takes. */
export type MathFunction = (...values: number[]) => number;

type Ease = (share: number) => number;

const DEGREE = Math.PI / 180;
const MOST_DICE = 100;

const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;
const minAngle = (degrees: number): number => degrees - 360 * Math.floor((degrees + 180) / 360);

const back =
  (pull: number): Ease =>
  (share) =>
    share * share * ((pull + 1) * share - pull);
const elastic =
  (period: number): Ease =>
  (share) =>
    share && 2 ** (10 * share - 10) * Math.cos((2 * Math.PI * (share - 1)) / period);

function bounce(share: number): number {
  const at = 2.75 * (1 - share);
  const [middle, height] =
    at < 1 ? [0, 1] : at < 2 ? [1.5, 1 / 4] : at < 2.5 ? [2.25, 1 / 16] : [2.625, 1 / 64];
  return height - (at - middle) ** 2;
}

/** The curve that eases in, and the one that in-and-out uses where that differs. */
const EASES: Record<string, [Ease, Ease?]> = {
  quad: [(share) => share ** 2],
  cubic: [(share) => share ** 3],
  quart: [(share) => share ** 4],
  quint: [(share) => share ** 5],
  sine: [(share) => 1 - Math.cos((share * Math.PI) / 2)],
  expo: [(share) => share && 2 ** (10 * share - 10)],
  circ: [(share) => 1 - Math.sqrt(1 - share * share)],
  back: [back(1.70158), back(1.70158 * 1.525)],
  elastic: [elastic(0.3), elastic(0.45)],
  bounce: [bounce],
};

const easings = Object.entries(EASES).flatMap(([name, [ease, half = ease]]) =>
  Object.entries<Ease>({
    in: ease,
    out: (share) => 1 - ease(1 - share),
    in_out: (share) => (share < 0.5 ? half(2 * share) / 2 : 1 - half(2 - 2 * share) / 2),
  }).map(([way, curve]): [string, MathFunction] => [
    `ease_${way}_${name}`,
    (from, to, share) => lerp(from, to, curve(share)),
  ]),
);

function sumOf(dice: number, roll: () => number): number {
  if (dice > MOST_DICE) return NaN;
  let sum = 0;
  for (let die = 0; die < dice; die++) sum += roll();
  return sum;
}

/** Molang's math.* by full name. Angles are in degrees. */
export function mathFunctions(random: Random): Map<string, MathFunction> {
  const whole = (low: number, high: number): number =>
    drawBetween(random, Math.ceil(low), Math.floor(high));
  const { abs, ceil, exp, floor, max, min, pow, round, sign, sqrt, trunc, log: ln } = Math;
  const functions: Record<string, MathFunction> = {
    ...{ abs, ceil, exp, floor, ln, max, min, pow, round, sign, sqrt, trunc, lerp },
    ...Object.fromEntries(easings),
    sin: (degrees) => Math.sin(degrees * DEGREE),
    cos: (degrees) => Math.cos(degrees * DEGREE),
    asin: (value) => Math.asin(value) / DEGREE,
    acos: (value) => Math.acos(value) / DEGREE,
    atan: (value) => Math.atan(value) / DEGREE,
    atan2: (y, x) => Math.atan2(y, x) / DEGREE,
    mod: (value, by) => value % by,
    clamp: (value, low, high) => (Number.isNaN(value) ? 0 : max(low, min(value, high))),
    copy_sign: (value, of) => abs(value) * sign(of),
    min_angle: minAngle,
    lerprotate: (from, to, share) => from + minAngle(to - from) * share,
    inverse_lerp: (from, to, value) => (value - from) / (to - from),
    hermite_blend: (share) => share * share * (3 - 2 * share),
    random: (low, high) => lerp(low, high, random()),
    random_integer: whole,
    die_roll: (dice, low, high) => sumOf(dice, () => lerp(low, high, random())),
    die_roll_integer: (dice, low, high) => sumOf(dice, () => whole(low, high)),
  };
  return new Map(Object.entries(functions).map(([name, apply]) => [`math.${name}`, apply]));
}

/** For the functions that go round and round: how many times they have done so at these values. */
export const PHASES = new Map<string, MathFunction>([
  ...['sin', 'cos', 'min_angle'].map(
    (name) => [`math.${name}`, (degrees: number) => degrees / 360] as const,
  ),
  ...['floor', 'ceil', 'round', 'trunc'].map(
    (name) => [`math.${name}`, (value: number) => value] as const,
  ),
  ['math.mod', (value, by) => value / by],
]);

/** Text can only be compared. In arithmetic it counts as 0. */
export type MolangValue = number | string;

export const asNumber = (value: MolangValue = 0): number => (typeof value === 'number' ? value : 0);

/** The queries that need no game: each compares its first value with the others. */
export const COMPARISONS = new Map<string, (first: MolangValue, others: MolangValue[]) => boolean>([
  [
    'query.in_range',
    (first, [low, high]) => asNumber(first) >= asNumber(low) && asNumber(first) <= asNumber(high),
  ],
  ['query.all', (first, others) => others.every((other) => other === first)],
  ['query.any', (first, others) => others.includes(first)],
  [
    'query.approx_eq',
    (first, others) => others.every((other) => Math.abs(asNumber(other) - asNumber(first)) <= 1e-7),
  ],
]);
