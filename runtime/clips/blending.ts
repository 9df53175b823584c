import { clamp } from '../common/collections.ts';
import { blendWeights, type Blend, type BlendPoint, type Inputs } from './blend.ts';
import type { Clip, ClipSet, Marker } from './clip-set.ts';
import { TIME_SLACK, markersCrossed, mayCrossMarker } from './markers.ts';

/** A blend under way. Plain data, like the rest of an animator's state. */
export interface Blending {
  blend: Blend;
  /** The index of each point's clip. */
  clips: readonly number[];
  /** The damped inputs, and how fast each is changing. */
  place: number[];
  drift: number[];
  wantedPlace: number[];
  /** The clips' weights are damped by themselves. Read off the damped inputs, they would jerk as those passed each clip's place. */
  shares: number[];
  shareDrift: number[];
  wantedShares: number[];
  /** The shares as they were when the cadence was last set. */
  weights: number[];
  /** The strides so far, which the clips with a phase share. */
  cycle: number;
  /** The seconds so far, for the clips without one. */
  clock: number;
  /** In strides a second, and in model units a second for each input. */
  cadence: number;
  velocity: number[];
  /** Those two hold for this much longer. */
  paceLeft: number;
  /** The points with the most weight: of all, and of those that keep in step. */
  lead: number;
  leadInStep: number;
  /** How far its feet carried it along each input in the last step. */
  travel: number[];
  /** The events of this stride that have had their turn. */
  passed: string[];
}

/** While the inputs move, the cadence changes on this grid, so that any step size gives the same result. */
const PACE_SECONDS = 1 / 60;
/** A spring has gone nine tenths of its way after this many time constants. */
const SETTLING = 4;
const SETTLED = 1e-5;
/** Faster than this many times its own rate, a gait no longer reads as one. */
export const FASTEST_RATE = 3;

/** `start` is a time in the clip with the most weight. */
export function startBlending(
  blend: Blend,
  inputs: Inputs,
  set: ClipSet,
  start?: number,
): Blending {
  const place = blend.inputs.map((name) => inputs[name] ?? 0);
  const [drift, velocity] = [place.map(() => 0), place.map(() => 0)];
  const weights = blendWeights(blend.points, place);
  const blending = {
    blend,
    clips: blend.points.map(({ clip }) => set.find(clip)?.index ?? -1),
    place,
    drift,
    wantedPlace: [...place],
    weights,
    shares: [...weights],
    shareDrift: weights.map(() => 0),
    wantedShares: [...weights],
    cycle: 0,
    clock: 0,
    cadence: 0,
    velocity,
    paceLeft: 0,
    lead: -1,
    leadInStep: -1,
    travel: place.map(() => 0),
    passed: [],
  };
  setPace(blending, set);
  const { clip = '', phase, cycles = 1 } = blend.points[blending.lead] ?? {};
  const seconds = set.find(clip)?.seconds;
  if (start === undefined || !seconds) return blending;
  if (phase === undefined) blending.clock = start;
  else blending.cycle = (((start - phase) / seconds + 1) % 1) * cycles;
  // The events of this stride that lie before the start have had their turn.
  fireEvents(blending, set, Math.floor(blending.cycle), blending.clock, () => {});
  return blending;
}

/** Where a point's clip has got to, counting on through its passes. */
export function positionOf(point: BlendPoint, clip: Clip, cycle: number, clock: number): number {
  const { phase, cycles = 1 } = point;
  return phase === undefined ? clock : phase + (cycle * clip.seconds) / cycles;
}

function leadOf({ blend, weights }: Blending, isInStep: boolean): number {
  let lead = -1;
  blend.points.forEach(({ phase }, index) => {
    if ((!isInStep || phase !== undefined) && (weights[index] ?? 0) > (weights[lead] ?? 0))
      lead = index;
  });
  return lead;
}

/** The blended stride is the weighted mean of the clips' strides, so this cadence keeps a planted foot still. */
function setPace(blending: Blending, set: ClipSet): void {
  const { blend, weights, place, velocity: stride } = blending;
  let [inStep, seconds, longest] = [0, 0, 0];
  stride.fill(0);
  blending.lead = leadOf(blending, false);
  blending.leadInStep = leadOf(blending, true);
  blend.points.forEach(({ clip, at, phase, pace = 0, cycles = 1 }, index) => {
    const share = phase === undefined ? 0 : (weights[index] ?? 0);
    if (share === 0) return;
    const length = (set.find(clip)?.seconds ?? 0) / cycles;
    const reach = (share * pace * length) / (Math.hypot(...at) || 1);
    at.forEach((part, axis) => (stride[axis] = (stride[axis] ?? 0) + reach * part));
    longest += share * pace * length;
    inStep += share;
    seconds += share * length;
  });
  const natural = seconds > 0 ? inStep / seconds : 0;
  const squared = stride.reduce((sum, part) => sum + part * part, 0);
  // In a turn from forwards to backwards the strides cancel out, and no cadence fits, so the natural one takes over.
  const cancelled = Math.max(0, (longest * longest) / 4 - squared);
  const along = stride.reduce((sum, part, axis) => sum + part * (place[axis] ?? 0), 0);
  const wanted = (along + cancelled * natural) / (squared + cancelled);
  const most = FASTEST_RATE * natural;
  const cadence = longest > 0 && squared + cancelled > 0 ? clamp(wanted, -most, most) : natural;
  // With no speed to follow and no idle to show, a gait plays on the spot rather than freeze in mid-stride.
  blending.cadence = inStep === 1 && place.every((part) => part === 0) ? natural : cadence;
  // With no feet to go by, the body simply moves as its inputs say.
  const hasFeet = blend.points.some(({ pace }) => pace);
  stride.forEach((part, axis) => (stride[axis] = hasFeet ? part * cadence : (place[axis] ?? 0)));
}

/** A critically damped spring, so that neither the values nor their rates of change jump. */
function follow(
  values: number[],
  drift: number[],
  targets: readonly number[],
  damp: number,
  seconds: number,
): void {
  const rate = SETTLING / Math.max(damp, 1e-6);
  const decay = Math.exp(-rate * seconds);
  targets.forEach((target, index) => {
    const offset = (values[index] ?? 0) - target;
    const pull = ((drift[index] ?? 0) + rate * offset) * seconds;
    values[index] = target + (offset + pull) * decay;
    drift[index] = ((drift[index] ?? 0) - rate * pull) * decay;
  });
}

/** Puts values that have all but arrived exactly in place. True if all have. */
function settle(values: number[], drift: number[], targets: readonly number[]): boolean {
  return targets.every((target, index) => {
    const isThere = Math.abs((values[index] ?? 0) - target) + Math.abs(drift[index] ?? 0) < SETTLED;
    if (isThere) [values[index], drift[index]] = [target, 0];
    return isThere;
  });
}

export type OnMarker = (clip: Clip, marker: Marker, after: number) => void;

/**
 * The events between two moments, from the clip with the most weight. Those of a stride are counted
 * off by name, so that none repeats or is lost when another clip takes the lead in the middle of it.
 */
function fireEvents(
  blending: Blending,
  set: ClipSet,
  cycle: number,
  clock: number,
  fire: OnMarker,
): void {
  const { points } = blending.blend;
  const [lead, stepping] = [points[blending.lead], points[blending.leadInStep]];
  const [leadClip, clip] = [set.find(lead?.clip ?? ''), set.find(stepping?.clip ?? '')];
  const sweep = { loops: true, isReversed: false, isFirst: false };
  if (leadClip?.events.length && lead !== stepping) {
    const own = { ...sweep, from: clock, to: blending.clock, isFirst: clock === 0 };
    for (const { marker, position } of markersCrossed(leadClip, own))
      fire(leadClip, marker, (position - clock) / (blending.clock - clock));
  }
  if (!stepping || !clip || blending.cycle <= cycle) return;
  const at = (strides: number): number => positionOf(stepping, clip, strides, 0);
  for (let stride = Math.floor(cycle); stride <= blending.cycle; stride++) {
    if (stride > cycle) blending.passed.length = 0;
    if (clip.events.length === 0) continue;
    const known = [...blending.passed];
    const soFar = { ...sweep, from: at(stride), to: at(Math.min(stride + 1, blending.cycle)) };
    for (const { marker, position } of markersCrossed(clip, soFar)) {
      if (known.includes(marker.name)) {
        known.splice(known.indexOf(marker.name), 1);
        continue;
      }
      blending.passed.push(marker.name);
      const share = (position - at(cycle)) / (at(blending.cycle) - at(cycle));
      if (lead === stepping) fire(clip, marker, Math.max(0, share));
    }
  }
}

/** False if `fireEvents` surely has nothing to do, so long as the same clips lead as before. */
function mayFire(blending: Blending, set: ClipSet, cycle: number, clock: number): boolean {
  if (Math.floor(cycle) !== Math.floor(blending.cycle)) return true;
  const { blend, clips, lead, leadInStep } = blending;
  for (let index = 0; index < clips.length; index++) {
    if (index !== lead && index !== leadInStep) continue;
    const point = blend.points[index];
    const clip = set.clips[clips[index] ?? -1];
    if (!point || !clip?.events.length) continue;
    const to = positionOf(point, clip, blending.cycle, blending.clock);
    if (mayCrossMarker(clip, positionOf(point, clip, cycle, clock), to)) return true;
  }
  return false;
}

/** Takes up the inputs as they are now, and sets the cadence until they are next looked at. */
function renewPace(blending: Blending, set: ClipSet, inputs: Inputs): void {
  const { blend, place, drift, wantedPlace, shares, shareDrift, wantedShares, weights } = blending;
  blend.inputs.forEach((name, axis) => (wantedPlace[axis] = inputs[name] ?? 0));
  blendWeights(blend.points, wantedPlace, wantedShares);
  const isSettled = settle(place, drift, wantedPlace) && settle(shares, shareDrift, wantedShares);
  blending.paceLeft = isSettled ? Number.MAX_VALUE : PACE_SECONDS;
  shares.forEach((share, index) => (weights[index] = Math.max(0, share)));
  setPace(blending, set);
}

/** Moves a blend on at `rate` times its own. `onMarker` gets each event with the seconds after which it fires. */
export function advanceBlending(
  blending: Blending,
  set: ClipSet,
  inputs: Inputs,
  seconds: number,
  rate: number,
  onMarker: OnMarker | null,
): void {
  const { blend, travel, velocity } = blending;
  for (let axis = 0; axis < travel.length; axis++) travel[axis] = 0;
  for (let elapsed = 0; seconds - elapsed > 0;) {
    const isRenewed = blending.paceLeft <= TIME_SLACK;
    if (isRenewed) renewPace(blending, set, inputs);
    const { cycle, clock } = blending;
    const step = Math.min(seconds - elapsed, blending.paceLeft);
    blending.cycle += blending.cadence * rate * step;
    blending.clock += rate * step;
    blending.paceLeft -= step;
    for (let axis = 0; axis < travel.length; axis++)
      travel[axis] = (travel[axis] ?? 0) + (velocity[axis] ?? 0) * rate * step;
    if (onMarker && rate > 0 && (isRenewed || mayFire(blending, set, cycle, clock)))
      fireEvents(blending, set, cycle, clock, within(onMarker, elapsed, step));
    // With the pace set for good, all has arrived.
    if (blending.paceLeft <= PACE_SECONDS) {
      follow(blending.place, blending.drift, blending.wantedPlace, blend.damp, step);
      follow(blending.shares, blending.shareDrift, blending.wantedShares, blend.damp, step);
    }
    elapsed = step === seconds - elapsed ? seconds : elapsed + step;
  }
}

/** Turns a share of one step into the seconds since the first step began. */
function within(onMarker: OnMarker, elapsed: number, step: number): OnMarker {
  return (clip, marker, share) => onMarker(clip, marker, elapsed + share * step);
}
