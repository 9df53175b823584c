import type { Scenario } from '../../runtime/behavior/model.ts';
import { ClipSet } from '../../runtime/clips/clip-set.ts';
import { Mixer } from '../../runtime/clips/mix.ts';
import {
  ascending,
  bestBy,
  getOrCreate,
  memoize,
  sameData,
} from '../../runtime/common/collections.ts';
import { Names } from '../../runtime/controller/names.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import type { FrameSet } from '../ballz/frames.ts';
import { effectiveController } from '../controller/document.ts';
import { Camera, type Footage, type Snapshot } from './camera.ts';
import { Crowd } from './crowd.ts';
import { REEL_TICKS, type Reel } from './reel.ts';
import { RewindablePlayer, checkpoint, partsOf } from './rewind.ts';
import type { RunSetup } from './simulation.ts';

/** Both are shared out among the creatures. */
const KEPT = { reels: 120, checkpoints: 1500 };
const FEWEST_KEPT = 12;
/** However few the creatures, so that memory stops growing after ten minutes, as it does with the reels. */
const MOST_CHECKPOINTS = 60;

const partsOfClips = memoize((set: ClipSet) => partsOf(set));

/** The first tick on which two runs can differ. */
function firstDifference(one: Omit<Scenario, 'name'>, other: Omit<Scenario, 'name'>): number {
  const inOrder = ({ changes }: typeof one): Scenario['changes'] =>
    changes.toSorted((first, second) => first.tick - second.tick);
  const [old, now] = [inOrder(one), inOrder(other)];
  let same = 0;
  while (same < old.length && sameData(old[same], now[same] ?? null)) same++;
  return Math.min(old[same]?.tick ?? Infinity, now[same]?.tick ?? Infinity);
}

/**
 * Gives any part of a run, in bounded memory. It goes back to a checkpoint, or where there can be
 * none, as with a Lua pet's VM, to the start. Either way gives the same result.
 */
export class Recording {
  private live: { crowd: Crowd; cameras: Camera[] };
  private readonly reels = new Map<number, Reel>();
  /** By tick. */
  private readonly checkpoints = new Map<number, () => void>();
  private watched = 0;
  /** The creatures have lived by changes that the scenario no longer has. */
  private isAstray = false;
  private readonly canRewind: boolean;
  private readonly isConstant: (object: object) => boolean;

  /** `frames` are by kind: the document's own, then each guest's. */
  constructor(
    private setup: RunSetup,
    private readonly frames: readonly (FrameSet | null)[],
  ) {
    const runs = [setup, ...(setup.guests ?? [])].filter((run) => run !== null);
    this.canRewind = runs.every(({ behavior }) => typeof behavior.brain !== 'function');
    const wholes = new Set<unknown>([
      ...frames,
      ...runs.flatMap(({ document, rule, rig }) => [
        rig,
        effectiveController(document),
        routerFor(effectiveController(document), rule),
      ]),
    ]);
    const sets = runs.flatMap(({ rig }) => rig?.clips ?? []);
    this.isConstant = (object) =>
      wholes.has(object) ||
      [ClipSet, Mixer, Names, RewindablePlayer].some((kind) => object instanceof kind) ||
      sets.some((set) => partsOfClips(set).has(object));
    this.live = this.begin();
  }

  close(): void {
    this.live.crowd.close();
  }

  /** Takes other changes for the same creatures. All that came before the first difference is kept. */
  follow(changes: Scenario['changes']): void {
    const scenario = { ...this.setup.scenario, changes };
    const from = firstDifference(this.setup.scenario, scenario);
    if (from === Infinity) return;
    this.setup = { ...this.setup, scenario };
    for (const start of this.reels.keys()) if (start + REEL_TICKS > from) this.reels.delete(start);
    for (const tick of this.checkpoints.keys()) if (tick > from) this.checkpoints.delete(tick);
    this.isAstray ||= this.live.crowd.tick > from;
    this.live.crowd.follow(scenario);
  }

  reelAt(tick: number, watched = 0): Reel {
    const start = tick - (tick % REEL_TICKS);
    if (watched !== this.watched) this.reels.clear();
    this.watched = watched;
    return getOrCreate(this.reels, start, () => {
      this.goTo(start);
      const { crowd, cameras } = this.live;
      const [oldest] = this.reels.keys();
      if (oldest !== undefined && this.reels.size >= this.shareOf(KEPT.reels))
        this.reels.delete(oldest);
      const chosen = Math.min(watched, cameras.length - 1);
      const rolling = cameras.map((camera, index) => camera.roll(index === chosen));
      while (crowd.tick < start + REEL_TICKS)
        crowd.step().forEach((one, index) => rolling[index]?.take(one));
      const others = rolling.map((one) => one.finish());
      this.mark();
      return {
        ...(others.splice(chosen, 1)[0] as Footage<Snapshot>),
        start,
        bounds: crowd.bounds,
        others,
      };
    });
  }

  private shareOf(most: number): number {
    return Math.max(FEWEST_KEPT, most / (this.live.cameras.length + 1));
  }

  private begin(): Recording['live'] {
    const crowd = new Crowd(this.setup, this.canRewind ? RewindablePlayer : undefined);
    for (const player of playersOf(crowd)) player.startTaping(this.isConstant);
    return {
      crowd,
      cameras: crowd.members.map((member) => new Camera(member, this.frames[member.kind] ?? null)),
    };
  }

  private goTo(start: number): void {
    const { tick } = this.live.crowd;
    const nearest = Math.max(-1, ...[...this.checkpoints.keys()].filter((at) => at <= start));
    const restore = this.checkpoints.get(nearest);
    const mustGoBack = this.isAstray || tick > start;
    if (restore && (mustGoBack || nearest > tick)) {
      restore();
      this.live.crowd.follow(this.setup.scenario);
    } else if (mustGoBack) {
      this.close();
      this.live = this.begin();
    }
    this.isAstray = false;
    const { crowd, cameras } = this.live;
    if (crowd.tick === 0) this.mark();
    while (crowd.tick < start) {
      crowd.step().forEach((one, index) => cameras[index]?.follow(one));
      if (crowd.tick % REEL_TICKS === 0) this.mark();
    }
  }

  /** Between two reels. When there are too many checkpoints, those far from here are thinned first. */
  private mark(): void {
    const { live, checkpoints } = this;
    const { tick } = live.crowd;
    for (const camera of live.cameras) camera.sealLog();
    if (!this.canRewind || checkpoints.has(tick)) return;
    const restores = [
      ...playersOf(live.crowd).map((player) => player.checkpoint()),
      checkpoint(live, this.isConstant),
    ];
    checkpoints.set(tick, () => restores.forEach((restore) => restore()));
    if (checkpoints.size <= Math.min(MOST_CHECKPOINTS, this.shareOf(KEPT.checkpoints))) return;
    const ticks = [...checkpoints.keys()].sort(ascending);
    const need = (place: number): number =>
      ((ticks[place + 1] ?? Infinity) - (ticks[place - 1] ?? -Infinity)) /
      Math.abs((ticks[place] ?? 0) - tick);
    checkpoints.delete(ticks[bestBy([...ticks.keys()], (place) => -need(place)) ?? 0] ?? -1);
  }
}

function playersOf({ members }: Crowd): RewindablePlayer[] {
  return members
    .map(({ simulation }) => simulation.player)
    .filter((player) => player instanceof RewindablePlayer);
}
