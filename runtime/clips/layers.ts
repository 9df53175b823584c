import { clamp } from '../common/collections.ts';
import type { Blending } from './blending.ts';
import type { Clip } from './clip-set.ts';
import type { Inertia } from './inertia.ts';
import { eased, type Ease } from './joining.ts';
import { TIME_SLACK } from './markers.ts';

export const LAYER_COUNT = 8;

/** The options of `anim_play`, under the runtime's names. */
export type PlayOptions = Readonly<{
  layer?: number | undefined;
  loop?: boolean | undefined;
  fade?: number | undefined;
  speed?: number | undefined;
  weight?: number | undefined;
  additive?: boolean | undefined;
  mask?: readonly string[] | undefined;
  start?: number | undefined;
  root_motion?: boolean | undefined;
  hold?: boolean | undefined;
}>;

export type LayerChange = Pick<PlayOptions, 'weight' | 'fade' | 'additive' | 'mask' | 'speed'>;

export const PLAY_DEFAULTS = {
  layer: 0,
  fade: 0.2,
  speed: 1,
  weight: 1,
  additive: false,
  start: 0,
  root_motion: false,
  hold: false,
} as const;

/** A number on its way from one value to another. */
export interface Ramp {
  from: number;
  to: number;
  seconds: number;
  elapsed: number;
  ease?: Ease | undefined;
}

export function ramp(from: number, to: number, seconds: number, ease?: Ease): Ramp {
  return { from, to, seconds, elapsed: 0, ease };
}

/** Its value now, or so many seconds from now. */
export function valueOf({ from, to, seconds, elapsed, ease }: Ramp, after = 0): number {
  const time = elapsed + after;
  return time >= seconds ? to : from + (to - from) * eased(time / seconds, ease);
}

/** The variables that set a clip's speed and its weight. */
export type Drives = Readonly<{ speed?: string | undefined; weight?: string | undefined }>;

/** One clip under way, or a blend of several. */
export interface Playback {
  clip: number;
  /** In clip seconds. In a loop it counts on past the end. */
  position: number;
  start: number;
  speed: number;
  /** The speed at which it has just been moving: 0 once it holds its last frame. */
  lastRate: number;
  weight: Ramp;
  fade: number;
  loop: boolean;
  hold: boolean;
  additive: boolean;
  root_motion: boolean;
  mask: readonly string[];
  hasBegun: boolean;
  drives?: Drives | undefined;
  /** For a blend, `clip` and `position` are those of the clip with the most weight. */
  blending?: Blending | undefined;
}

/** A request on a layer. It fades in over the mix of those before it; with no playback, it is a stop. */
export interface Take {
  playback: Playback | null;
  share: Ramp;
  inertia?: Inertia | undefined;
}

/** What `anim_state` gives. */
export interface LayerState {
  playing: boolean;
  time: number;
  length: number;
  weight: number;
  speed: number;
  loop: boolean;
  additive: boolean;
}

export function timeIn(
  { seconds }: Clip,
  { position, loop }: Pick<Playback, 'position' | 'loop'>,
): number {
  if (!loop || seconds === 0) return Math.min(position, seconds);
  // A wrap counts as the end of its pass, on whichever side of it a sum of steps falls.
  const passes = Math.floor((position + (position > TIME_SLACK ? -1 : 1) * TIME_SLACK) / seconds);
  return clamp(position - passes * seconds, 0, seconds);
}

/** The seconds until a one-shot reaches its end. Infinite for a loop, and at speed 0. */
export function secondsLeft({ seconds }: Clip, { position, loop, speed }: Playback): number {
  if (loop || speed === 0) return Infinity;
  return Math.max(0, speed > 0 ? (seconds - position) / speed : position / -speed);
}

/** Past this many fades at once, the oldest has long since stopped showing. */
const MOST_TAKES = 64;

/** Starts a fade from the layer's mix as it is now, so that no interruption can snap. */
export function addTake(takes: Take[], playback: Playback | null, fade: number, ease?: Ease): void {
  const last = takes.at(-1);
  const share = last ? valueOf(last.share) : 1;
  if (last && share === 0) takes.pop();
  else if (last) last.share = ramp(share, share, 0);
  if (playback || takes.length > 0)
    takes.push({ playback, share: ramp(0, 1, fade, ease), inertia: undefined });
  if (takes.length > MOST_TAKES) takes.splice(1, 1);
  dropHidden(takes);
}

/** How much of its layer a take makes up, so many seconds from now. Each later one fades in over it. */
export function shareShown(takes: readonly Take[], place: number, after = 0): number {
  let shown = 1;
  for (let index = place, take; index < takes.length && (take = takes[index]); index++)
    shown *= index === place ? valueOf(take.share, after) : 1 - valueOf(take.share, after);
  return shown;
}

export function dropHidden(takes: Take[]): void {
  const last = takes[takes.length - 1];
  const hidden = takes.length - (last?.playback ? 1 : 0);
  if (hidden > 0 && last && valueOf(last.share) === 1) takes.splice(0, hidden);
}
