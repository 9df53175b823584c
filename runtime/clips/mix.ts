import { quat } from 'gl-matrix';
import { getOrCreate, memoize } from '../common/collections.ts';
import type { Blend } from './blend.ts';
import { positionOf, type Blending } from './blending.ts';
import { maskedNodes } from './bones.ts';
import { distinctChannels, type Channels } from './channels.ts';
import type { Clip, ClipSet } from './clip-set.ts';
import { addInertia } from './inertia.ts';
import { timeIn, valueOf, type Playback, type Take } from './layers.ts';
import type { Track, TrackPath } from './model.ts';
import { Pose } from './pose.ts';
import { rootMotionOf, travels } from './root-motion.ts';
import { packedKeys, sampleKeys, type Keys } from './sample.ts';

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

/** What a mask leaves of a clip, made ready for sampling. */
interface Prepared {
  tracks: Track[];
  keys: Keys[];
  channels: Channels;
  movesRoot: boolean;
}

/** Turns layers into a pose. It keeps nothing between two calls, so one serves all of a model's creatures. */
export class Mixer {
  private readonly rest: Pose;
  private readonly belowLayer: Pose;
  private readonly taken: Pose;
  private readonly belowBlend: Pose;
  private readonly part: Pose;
  private readonly samples: Pose;
  /** By mask, and then by clip. */
  private readonly prepared = new Map<string, Prepared[]>();
  private readonly preparedUnder = memoize((mask: readonly string[]) =>
    getOrCreate(this.prepared, mask.join('\n'), () => []),
  );
  private readonly unmasked: Prepared[] = [];
  private readonly partsOf = memoize((blend: Blend) => {
    const clips = blend.points.map(({ clip }) => this.set.find(clip));
    return {
      clips,
      travels: clips.map((clip) => clip !== undefined && travels(this.set, clip)),
      keyed: this.keyedBy(clips),
    };
  });
  private everyKeyed: Channels | undefined;

  constructor(private readonly set: ClipSet) {
    this.rest = new Pose(set.skeleton);
    this.belowLayer = new Pose(set.skeleton);
    this.taken = new Pose(set.skeleton);
    this.belowBlend = new Pose(set.skeleton);
    this.part = new Pose(set.skeleton);
    this.samples = new Pose(set.skeleton);
  }

  mix(layers: readonly (readonly Take[])[], result: Pose): Pose {
    const { belowLayer, taken } = this;
    result.copy(this.rest);
    for (const takes of layers) {
      const only = takes.length === 1 ? takes[0] : undefined;
      if (only && valueOf(only.share) === 1) this.apply(only, result);
      else if (takes.length > 0) {
        belowLayer.copy(result);
        for (const take of takes) {
          this.apply(take, taken.copy(belowLayer));
          result.blend(
            taken,
            valueOf(take.share),
            (this.everyKeyed ??= this.keyedBy(this.set.clips)),
          );
        }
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
    const { belowBlend, part } = this;
    const parts = this.partsOf(blend);
    const { clips } = parts;
    let mixed = 0;
    belowBlend.copy(pose);
    for (let index = 0; index < clips.length; index++) {
      const point = blend.points[index];
      const clip = clips[index];
      const weight = shares[index] ?? 0;
      if (!point || !clip || weight <= 0) continue;
      const time = timeIn(clip, { position: positionOf(point, clip, cycle, clock), loop: true });
      const onto = mixed > 0 ? part.copy(belowBlend) : pose;
      this.applyClip(playback, clip, time, parts.travels[index] ?? false, onto);
      if (mixed > 0) pose.blend(part, weight / (mixed + weight), parts.keyed);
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
    const weight = valueOf(playback.weight);
    if (weight === 0) return;
    const { mask, additive } = playback;
    const byClip = mask.length > 0 ? this.preparedUnder(mask) : this.unmasked;
    const prepared = (byClip[clip.index] ??= this.prepare(clip, mask));
    const samples = weight === 1 && !additive ? pose : this.samples;
    for (const keys of prepared.keys) sampleKeys(keys, time, samples.values);
    if (inPlace && prepared.movesRoot) rootMotionOf(this.set).pin(samples, clip);
    if (additive) this.add(prepared.tracks, weight, pose);
    else if (samples !== pose) pose.blend(samples, weight, prepared.channels);
  }

  private add(tracks: readonly Track[], weight: number, pose: Pose): void {
    for (const { node, path } of tracks) {
      const value = pose.nodes[node]?.[path];
      const sample = this.samples.nodes[node]?.[path];
      const rest = this.rest.nodes[node]?.[path];
      if (value && sample && rest) addChannel(path, value, sample, rest, weight);
    }
  }

  /** No other channel can differ between these clips. */
  private keyedBy(clips: readonly (Clip | undefined)[]): Channels {
    return this.rest.slotsOf(clips.flatMap((clip) => clip?.animation.tracks ?? []));
  }

  private prepare({ animation }: Clip, mask: readonly string[]): Prepared {
    const { skeleton, root } = this.set;
    const moves = maskedNodes(skeleton, mask);
    const tracks = distinctChannels(animation.tracks).filter(({ node }) => moves[node]);
    return {
      tracks,
      keys: packedKeys(this.rest, tracks),
      channels: this.rest.slotsOf(tracks),
      movesRoot: tracks.some(({ node, path }) => node === root && path === 'translation'),
    };
  }
}

export const mixerOf = memoize((set: ClipSet) => new Mixer(set));
