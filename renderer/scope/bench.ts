import { create } from 'zustand';
import { frameRateOf, snapToFrame } from '../../engine/clips/frames.ts';
import { travels } from '../../engine/clips/mismatch.ts';
import { Animator, type FiredEvent } from '../../runtime/clips/animator.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import {
  AT_ORIGIN,
  toBlocks,
  type BoneTransform,
  type Stance,
} from '../../runtime/clips/entity.ts';
import { LAYER_COUNT, type LayerState, type PlayOptions } from '../../runtime/clips/layers.ts';
import { rootMotionOf } from '../../runtime/clips/root-motion.ts';
import { clamp } from '../../runtime/common/collections.ts';
import { useDocumentStore } from './document.ts';
import { currentClips, useClips, useModel } from './model.ts';
import { onEachFrame, usePlayback } from './playback.ts';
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
  flashes: readonly (FiredEvent & { id: number; until: number })[];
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

export const useBench = create<BenchState>(() => INITIAL);

/** The picked bone, as the stage last drew it. */
export const useDrawnBone = create<BoneTransform | null>(() => null);

const FLASH_SECONDS = 0.25;
/** A pause at a one-shot's end, so that its restart is not taken for part of it. */
const REST_SECONDS = 0.6;
const TRAIL_POINTS = 400;

let animator: Animator | null = null;
let trail: Stance[] = [AT_ORIGIN];
let [clock, rested, flashCount, version] = [0, 0, 0, 0];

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
  animator = set && new Animator(set);
  [trail, rested] = [[AT_ORIGIN], 0];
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
  version++;
}

/** Makes a call on the running animator, as a mod would. */
export function onBench(call: (running: Animator) => void): void {
  if (animator) call(animator);
  version++;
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
  if (!animator) return;
  const { isMixing, flashes } = useBench.getState();
  const { loops } = usePlayback.getState();
  const before = animator.layerState(0);
  if (!isMixing && before && !before.playing && before.time > 0) {
    if (loops && (rested += seconds) < REST_SECONDS) return;
    useBench.setState({ time: 0 });
    return restartBench();
  }
  const fired = animator.advance(seconds);
  const [x, , z] = animator.rootMotion;
  const last = trail.at(-1) ?? AT_ORIGIN;
  if (x !== 0 || z !== 0)
    trail = [...trail.slice(-TRAIL_POINTS), { ...last, x: last.x + x, z: last.z + z }];
  const layerStates = INITIAL.layers.map((_, layer) => animator?.layerState(layer) ?? null);
  const [state] = layerStates;
  const fresh = fired
    .slice(-8)
    .map((event) => ({ ...event, id: flashCount++, until: clock + FLASH_SECONDS }));
  useBench.setState({
    layerStates,
    ...(!isMixing && { time: state?.time ?? 0 }),
    ...(fresh.length > 0 && { flashes: [...flashes, ...fresh].slice(-8) }),
  });
  if (!isMixing && !loops && !state?.playing) usePlayback.setState({ isPlaying: false });
  version++;
}

export function benchShot(): Shot | null {
  const running = animator;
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

export function resetBench(): void {
  useBench.setState(INITIAL);
  const clips = currentClips()?.clips ?? [];
  chooseClip((clips.find(({ key }) => /\bidle$/i.test(key)) ?? clips[0])?.key ?? null);
}

function onFrame(seconds: number): void {
  const { isPlaying, speed } = usePlayback.getState();
  const { flashes } = useBench.getState();
  clock += seconds;
  if (flashes.some(({ until }) => until < clock))
    useBench.setState({ flashes: flashes.filter(({ until }) => until >= clock) });
  if (isPlaying) advance(seconds * speed);
}

export function runBench(): void {
  let stop: (() => void) | null = null;
  useView.subscribe(({ workspace }, before) => {
    if (workspace === before.workspace) return;
    stop?.();
    stop = workspace === 'clips' ? onEachFrame(onFrame) : null;
  });
  useDocumentStore.subscribe(
    ({ document }, before) => document.model !== before.document.model && restartBench(),
  );
  useModel.subscribe(({ model }, before) => {
    if (model === before.model) return;
    if (benchClip()) restartBench();
    else chooseClip(currentClips()?.clips[0]?.key ?? null);
  });
}
