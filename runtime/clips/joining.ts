export const EASES = ['smooth', 'in', 'out'] as const;
export type Ease = (typeof EASES)[number];

/** How a clip takes over from the one before it, if not by a plain cross-fade from its first frame. */
export type Joining = Readonly<{
  /** Cuts at once, and lets the old pose's offset and velocity die away over the fade. */
  inertial?: true | undefined;
  ease?: Ease | undefined;
  /** Enters where it best fits the moment at which the old clip is left. */
  match?: true | undefined;
  /** Waits up to this many seconds for a good moment to leave the old loop. */
  within?: number | undefined;
  /** Waits until the old loop is at this time. With `within`, for no longer than that. */
  exit?: number | undefined;
}>;

/** A time in a clip. */
export interface ClipMoment {
  clip: string;
  time: number;
}

/** For each of a clip's moments, `step` seconds apart: where to enter another, and how badly that fits. */
export interface JoinTable {
  step: number;
  entries: readonly number[];
  costs: readonly number[];
}

/** What is to be entered. Without a `start`, it is entered where it fits best. */
export interface JoinTarget {
  clip: string;
  loops: boolean;
  start: number | undefined;
}

export function eased(share: number, ease: Ease | undefined): number {
  if (ease === 'smooth') return share * share * (3 - 2 * share);
  return ease === 'in' ? share * share : ease === 'out' ? share * (2 - share) : share;
}

export function entryIn({ step, entries }: JoinTable, time: number): number {
  return entries[Math.min(Math.round(time / step), entries.length - 1)] ?? 0;
}

/** Waiting out the whole delay has to improve the fit by this share, or the creature would dawdle for nothing. */
const IMPATIENCE = 0.1;

/** How much more of a loop to play from `time`, in its own seconds. `rate` turns the delay that is allowed into those. */
export function playOnFor(
  { step, costs }: JoinTable,
  time: number,
  { within, exit }: Joining,
  rate: number,
): number {
  const rows = costs.length - 1;
  const [length, most] = [rows * step, (within ?? Infinity) * rate];
  if (length === 0) return 0;
  if (exit !== undefined) {
    const left = exit - time;
    return Math.min(most, Math.max(0, left - Math.floor(left / length + 1e-6) * length));
  }
  const now = Math.round(time / step);
  let best = { wait: 0, cost: costs[now % rows] ?? 0 };
  for (let row = now + 1; row <= now + rows && row * step - time <= most; row++) {
    const wait = row * step - time;
    const cost = (costs[row % rows] ?? 0) * (1 + (IMPATIENCE * wait) / most);
    if (cost < best.cost) best = { wait, cost };
  }
  return within === undefined ? 0 : best.wait;
}
