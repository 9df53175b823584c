import { clamp } from '../../runtime/common/collections.ts';
import type { Channel } from './bake.ts';
import type { TimedValue } from './values.ts';

export const LONGEST_PERIOD = 60;

/** One axis of one channel, which Molang moves. */
export interface Motion {
  channel: Channel;
  value: TimedValue;
}

/** How far a loop's end may be from its start: in degrees, in units, and as a share of the size. */
const WIDEST_SEAMS: Record<Channel, number> = { rotation: 0.5, position: 0.05, scale: 0.005 };

/** Within this share of the widest seam, a repeat counts as exact. */
const EXACT = 0.02;

const SHORTEST_PERIOD = 0.05;
const SHORTEST_WATCH = 10;
const MOST_CANDIDATES = 2000;

/** A little under a tick, and irrational, so that no wave keeps step with the probes. */
const PROBE_SECONDS = Math.SQRT2 / 30;

interface Probe {
  motion: Motion;
  time: number;
  value: number;
  widestSeam: number;
}

/** How long each wave, remainder or spin in a value takes to go round, if it does so at a steady rate. */
function cyclesOf({ channel, value }: Motion, weight: number): number[] {
  const step = 1e-3;
  const [first, second, third] = [0, 1, 2].map((steps) => {
    const time = PROBE_SECONDS + steps * step;
    const phases = new Map<unknown, number>(value.phasesAt(time));
    return channel === 'rotation' ? phases.set(value, (weight * value.at(time)) / 360) : phases;
  });
  return [...(second ?? [])].flatMap(([part, phase]) => {
    const before = phase - (first?.get(part) ?? NaN);
    const after = (third?.get(part) ?? NaN) - phase;
    return Math.abs(after - before) < Math.abs(before) * 1e-6 ? Math.abs(step / before) : [];
  });
}

/** None for a value that never changes, such as a wave that is multiplied by 0. */
function probesOf(motion: Motion, seconds: number): Probe[] {
  const samples = Array.from({ length: Math.ceil(seconds / PROBE_SECONDS) }, (_, index) => {
    const time = (index + 1) * PROBE_SECONDS;
    return { motion, time, value: motion.value.at(time) };
  });
  const values = samples.map(({ value }) => value);
  const range = Math.max(...values) - Math.min(...values);
  // A small motion needs a small seam, or a slow drift would pass for a repeat.
  const widestSeam = Math.min(WIDEST_SEAMS[motion.channel], range / 10);
  return range < 1e-9 ? [] : samples.map((sample) => ({ ...sample, widestSeam }));
}

/** Multiples of half of each cycle, since a wave that is squared or made positive repeats twice as often. */
function candidatesFrom(cycles: readonly number[]): number[] {
  const candidates = new Set<number>();
  for (const cycle of cycles.toSorted((one, other) => other - one)) {
    for (let halves = 1; halves <= MOST_CANDIDATES && candidates.size < MOST_CANDIDATES; halves++) {
      const seconds = Number(((halves * cycle) / 2).toPrecision(8));
      if (seconds > LONGEST_PERIOD) break;
      if (seconds >= SHORTEST_PERIOD) candidates.add(seconds);
    }
  }
  return [...candidates].sort((one, other) => one - other);
}

/**
 * The shortest time after which all the motions repeat, or null. The rates in the Molang suggest
 * candidates, and sampling decides among them. Waves that never meet exactly get the first time at
 * which they nearly do. `weight` is the animation's blend weight.
 */
export function commonPeriod(
  motions: readonly Motion[],
  weight: number,
  mayGoOn: () => boolean,
): number | null {
  const cycles: number[] = [];
  const probes: Probe[] = [];
  let longestWatch = 0;
  for (const motion of motions) {
    if (!mayGoOn()) return null;
    const own = cyclesOf(motion, weight);
    const watch = clamp(Math.max(...own), SHORTEST_WATCH, LONGEST_PERIOD);
    const found = probesOf(motion, watch);
    if (found.length === 0) continue;
    cycles.push(...own);
    probes.push(...found);
    longestWatch = Math.max(longestWatch, watch);
  }

  let lastMiss: Probe | undefined;
  function repeatsAfter(seconds: number, share: number): boolean {
    const misses = ({ motion, time, value, widestSeam }: Probe): boolean => {
      if (!mayGoOn()) return true;
      const change = weight * (motion.value.at(time + seconds) - value);
      const turns = motion.channel === 'rotation' ? Math.round(change / 360) : 0;
      return Math.abs(change - 360 * turns) > widestSeam * share;
    };
    // What ruled out one candidate mostly rules out the next, which saves nearly all the work.
    if (lastMiss && misses(lastMiss)) return false;
    lastMiss = probes.find(misses);
    return !lastMiss;
  }

  const candidates = candidatesFrom(cycles);
  return (
    candidates.find((seconds) => repeatsAfter(seconds, EXACT)) ??
    // Over a short enough time, any slow motion nearly repeats.
    candidates.find((seconds) => seconds >= longestWatch / 5 && repeatsAfter(seconds, 1)) ??
    null
  );
}
