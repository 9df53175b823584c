import { quat } from 'gl-matrix';
import { getOrCreate, memoize } from '../common/collections.ts';
import type { Blend } from './blend.ts';
import { positionOf, type Blending } from './blending.ts';
import { maskedNodes } from './bones.ts';
import type { Clip, ClipSet } from './clip-set.ts';
import { addInertia } from './inertia.ts';
import { timeIn, valueOf, type Playback, type Take } from './layers.ts';
import type { Skeleton, TrackPath } from './model.ts';
import { Pose, blendChannel } from './pose.ts';
import { rootMotionOf, travels } from './root-motion.ts';
import { sampleTrack } from './sample.ts';

const masksOf = memoize<Skeleton, Map<string, boolean[]>>(() => new Map());
const NO_TURN = [0, 0, 0, 1] as const;
const turn = new Float64Array(4);

/** Adds a sample's difference from the rest pose. */
function addChannel(
  path: TrackPath,
  value: Float64Array,
  sample: Float64Array,
  rest: Float64Array,
  weight: number,
): void {
  if (path === 'rotation') {
    quat.multiply(turn, quat.invert(turn, rest), sample);
    quat.multiply(value, value, quat.slerp(turn, NO_TURN, turn, weight));
    return;
  }
  for (let index = 0; index < value.length; index++) {
    const [now, base] = [value[index] ?? 0, rest[index] ?? 0];
    const change = ((sample[index] ?? 0) - base) * weight;
    value[index] = path === 'scale' && base !== 0 ? now * (1 + change / base) : now + change;
  }
}

/** A blend's clips, and a track for each channel that any of them keys. No other channel differs between them. */
const partsOf = memoize((set: ClipSet) =>
  memoize(({ points }: Blend) => {
    const clips = points.map(({ clip }) => set.find(clip));
    const tracks = clips.flatMap((clip) => clip?.animation.tracks ?? []);
    return {
      clips,
      keyed: [...new Map(tracks.map((track) => [`${track.node} ${track.path}`, track])).values()],
    };
  }),
);

/** Turns layers into a pose. */
export class Mixer {
  private readonly rest: Pose;
  private readonly result: Pose;
  private readonly below: Pose;
  private readonly taken: Pose;
  private readonly samples: Pose;
  private blendPoses: [below: Pose, part: Pose] | undefined;

  constructor(private readonly set: ClipSet) {
    this.rest = new Pose(set.skeleton);
    this.result = new Pose(set.skeleton);
    this.below = new Pose(set.skeleton);
    this.taken = new Pose(set.skeleton);
    this.samples = new Pose(set.skeleton);
  }

  /** The next call writes over the same pose. */
  mix(layers: readonly (readonly Take[])[]): Pose {
    const { result, below, taken } = this;
    result.copy(this.rest);
    for (const takes of layers) {
      const [only] = takes;
      if (!only) continue;
      if (takes.length === 1 && valueOf(only.share) === 1) {
        this.apply(only, result);
        continue;
      }
      below.copy(result);
      for (const take of takes) {
        this.apply(take, taken.copy(below));
        result.blend(taken, valueOf(take.share));
      }
    }
    return result;
  }

  private apply({ playback, inertia }: Take, pose: Pose): void {
    const clip = playback && this.set.clips[playback.clip];
    if (!playback || !clip) return;
    if (playback.blending) this.applyBlend(playback, playback.blending, pose);
    else this.applyClip(playback, clip, timeIn(clip, playback), playback.root_motion, pose);
    if (inertia) addInertia(pose, inertia);
  }

  private applyBlend(
    playback: Playback,
    { blend, shares, cycle, clock }: Blending,
    pose: Pose,
  ): void {
    const { set } = this;
    const [below, part] = (this.blendPoses ??= [new Pose(set.skeleton), new Pose(set.skeleton)]);
    const { clips, keyed } = partsOf(set)(blend);
    const values = pose.channelsOf(keyed);
    const parts = part.channelsOf(keyed);
    let mixed = 0;
    below.copy(pose);
    for (let index = 0; index < clips.length; index++) {
      const point = blend.points[index];
      const clip = clips[index];
      const weight = shares[index] ?? 0;
      if (!point || !clip || weight <= 0) continue;
      const time = timeIn(clip, { position: positionOf(point, clip, cycle, clock), loop: true });
      this.applyClip(playback, clip, time, travels(set, clip), mixed > 0 ? part.copy(below) : pose);
      for (let channel = 0; mixed > 0 && channel < keyed.length; channel++) {
        const track = keyed[channel];
        const value = values[channel];
        const target = parts[channel];
        if (track && value && target)
          blendChannel(track.path, value, target, weight / (mixed + weight));
      }
      mixed += weight;
    }
  }

  /** A channel that the clip does not key stays as the layers below left it. */
  private applyClip(
    playback: Playback,
    clip: Clip,
    time: number,
    inPlace: boolean,
    pose: Pose,
  ): void {
    const { set } = this;
    const weight = valueOf(playback.weight);
    if (weight === 0) return;
    const { mask, additive } = playback;
    const moves =
      mask.length > 0 &&
      getOrCreate(masksOf(set.skeleton), mask.join('\n'), () => maskedNodes(set.skeleton, mask));
    const replaces = weight === 1 && !additive;
    const { tracks } = clip.animation;
    const values = pose.channelsOf(tracks);
    const samples = replaces ? values : this.samples.channelsOf(tracks);

    for (let index = 0; index < tracks.length; index++) {
      const track = tracks[index];
      const value = values[index];
      const sample = samples[index];
      if (!track || !value || !sample || (moves && !moves[track.node])) continue;
      const { node, path } = track;
      sampleTrack(track, time, sample);
      if (inPlace && node === set.root && path === 'translation')
        rootMotionOf(set).remove(sample, clip, time);
      if (additive)
        addChannel(path, value, sample, this.rest.nodes[node]?.[path] ?? sample, weight);
      else if (!replaces) blendChannel(path, value, sample, weight);
    }
  }
}
