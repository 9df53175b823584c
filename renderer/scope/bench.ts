import { kindByName, wordsOf } from '../../engine/clips/clip-names.ts';
import { frameRateOf, snapToFrame } from '../../engine/clips/frames.ts';
import { Animator, type FiredEvent } from '../../runtime/clips/animator.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import {
  AT_ORIGIN,
  toBlocks,
  type BoneTransform,
  type Stance,
} from '../../runtime/clips/entity.ts';
import { LAYER_COUNT, type LayerState, type PlayOptions } from '../../runtime/clips/layers.ts';
import { rootMotionOf, travels } from '../../runtime/clips/root-motion.ts';
import { bestBy, clamp } from '../../runtime/common/collections.ts';
import { onGraphsChange } from './document.ts';
import { currentClips, useClips, useModel } from './model.ts';
import { onClock, usePlayback } from './playback.ts';
import { delay, scoped, scopedStore } from './scope.ts';
import type { Shot } from './shot.ts';
import { useView } from './view.ts';

export interface MixedLayer {
  clip: string;
  options: PlayOptions;
}

/** Where clips are tried out, one at a time or mixed. None of it is saved. */
export interface BenchState {
  isMixing: boolean;
  clip: string | null;
  time: number;
  rootMotion: boolean;
  /** The selected event's place in the clip's sidecar entry. */
  event: number | null;
  layers: readonly (MixedLayer | null)[];
  layer: number;
  layerStates: readonly (LayerState | null)[];
  morphs: ReadonlyMap<string, number>;
  flashes: readonly (FiredEvent & { id: number })[];
}

const INITIAL: BenchState = {
  isMixing: false,
  clip: null,
  time: 0,
  rootMotion: false,
  event: null,
  layers: Array<null>(LAYER_COUNT).fill(null),
  layer: 0,
  layerStates: [],
  morphs: new Map(),
  flashes: [],
};

export const useBench = scopedStore<BenchState>(() => INITIAL);

/** The picked bone, as the stage last drew it. */
export const useDrawnBone = scopedStore<BoneTransform | null>(() => null);

const FLASH_MILLISECONDS = 250;
/** A pause at a one-shot's end, so that its restart is not taken for part of it. */
const REST_SECONDS = 0.6;
const TRAIL_POINTS = 400;

const trying = scoped(() => ({
  animator: null as Animator | null,
  trail: [AT_ORIGIN] as Stance[],
  rested: 0,
  flashCount: 0,
  /** Goes up whenever the picture has changed. */
  version: 0,
}));

export function benchClip(): Clip | undefined {
  return currentClips()?.find(useBench.getState().clip ?? '');
}

export function useBenchClip(): Clip | undefined {
  const key = useBench((bench) => bench.clip);
  return useClips()?.find(key ?? '');
}

function stanceOf(set: ClipSet, clip: Clip, time: number): Stance {
  const [x, , z] = toBlocks(rootMotionOf(set).offsetAt(clip, time), set.entity);
  return { ...AT_ORIGIN, x, z };
}

/** Starts afresh from the bench's state. */
export function restartBench(): void {
  const [set, clip] = [currentClips(), benchClip()];
  const { isMixing, layers, morphs, time, rootMotion } = useBench.getState();
  const animator = set && new Animator(set);
  let trail = [AT_ORIGIN];
  if (isMixing) {
    for (const [name, weight] of morphs) animator?.setMorph(name, weight);
    layers.forEach(
      (mixed, layer) => mixed && animator?.play(mixed.clip, { ...mixed.options, layer, fade: 0 }),
    );
  } else if (set && clip) {
    animator?.play(clip.key, { fade: 0, hold: true, start: time, root_motion: rootMotion });
    if (rootMotion)
      trail = Array.from({ length: 33 }, (_, step) => stanceOf(set, clip, (time * step) / 32));
  }
  Object.assign(trying(), { animator, trail, rested: 0 }).version++;
}

/** Makes a call on the running animator, as a mod would. */
export function onBench(call: (running: Animator) => void): void {
  const bench = trying();
  if (bench.animator) call(bench.animator);
  bench.version++;
}

export function seekBench(time: number): void {
  usePlayback.setState({ isPlaying: false });
  useBench.setState({ time: clamp(time, 0, benchClip()?.seconds ?? 0), flashes: [] });
  restartBench();
}

export function stepBench(frames: number): void {
  const [set, clip] = [currentClips(), benchClip()];
  const { isMixing, time } = useBench.getState();
  const rate = set ? frameRateOf(set.skeleton) : 1;
  usePlayback.setState({ isPlaying: false });
  if (isMixing) advance(Math.max(0, frames) / rate);
  else if (clip) seekBench(snapToFrame(time + frames / rate, clip, rate));
}

export function chooseClip(key: string | null): void {
  const set = currentClips();
  const clip = set?.find(key ?? '');
  useBench.setState({
    clip: key,
    time: 0,
    event: null,
    flashes: [],
    rootMotion: Boolean(set && clip && travels(set, clip)),
  });
  restartBench();
}

function advance(seconds: number): void {
  const bench = trying();
  const { animator, trail } = bench;
  if (!animator) return;
  const { isMixing, flashes } = useBench.getState();
  const { loops } = usePlayback.getState();
  const before = animator.layerState(0);
  if (!isMixing && before && !before.playing && before.time > 0) {
    if (loops && (bench.rested += seconds) < REST_SECONDS) return;
    useBench.setState({ time: 0 });
    return restartBench();
  }
  const fired = animator.advance(seconds);
  const [x, , z] = animator.rootMotion;
  const last = trail.at(-1) ?? AT_ORIGIN;
  if (x !== 0 || z !== 0)
    bench.trail = [...trail.slice(-TRAIL_POINTS), { ...last, x: last.x + x, z: last.z + z }];
  const layerStates = INITIAL.layers.map((_, layer) => animator.layerState(layer) ?? null);
  const [state] = layerStates;
  const fresh = fired.slice(-8).map((event) => ({ ...event, id: bench.flashCount++ }));
  useBench.setState({
    layerStates,
    ...(!isMixing && { time: state?.time ?? 0 }),
    ...(fresh.length > 0 && { flashes: [...flashes, ...fresh].slice(-8) }),
  });
  if (!isMixing && !loops && !state?.playing) usePlayback.setState({ isPlaying: false });
  if (fresh.length > 0) void delay(FLASH_MILLISECONDS).then(() => endFlashes(fresh));
  bench.version++;
}

function endFlashes(ended: BenchState['flashes']): void {
  useBench.setState(({ flashes }) => ({
    flashes: flashes.filter((flash) => !ended.includes(flash)),
  }));
}

export function benchShot(): Shot | null {
  const { animator: running, trail, version } = trying();
  const stance = trail.at(-1) ?? AT_ORIGIN;
  return (
    running && {
      set: running.set,
      inputs: [version],
      pose: () => running.pose(),
      stance,
      trail,
      onBoneDrawn: (transform) => useDrawnBone.setState(transform, true),
    }
  );
}

function chooseIdleClip(): void {
  const set = currentClips();
  const idles = set?.clips.filter((clip) => kindByName(clip) === 'idle') ?? [];
  const plainest = bestBy(idles, (clip) => -wordsOf(clip).length);
  chooseClip((plainest ?? set?.clips[0])?.key ?? null);
}

/** Keeps the bench in step with the clock, the clip settings and the model. It starts on an idle clip. */
export function runBench(): void {
  chooseIdleClip();
  onClock((seconds) => useView.getState().workspace === 'clips' && advance(seconds));
  onGraphsChange(({ model }, before) => model !== before.model && restartBench());
  useModel.subscribe(({ model }, before) => {
    if (model === before.model) return;
    if (benchClip()) restartBench();
    else chooseIdleClip();
  });
}
