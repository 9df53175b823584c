import { describeSeconds } from '../../runtime/clips/clip-set.ts';
import type { Animation, Track, Vec3 } from '../../runtime/clips/model.ts';
import { groupBy } from '../../runtime/common/collections.ts';
import { bake, fewestKeys, type Channel } from './bake.ts';
import { spansOf, type Key, type Point, type Span } from './curves.ts';
import { describeIgnoredEasing } from './easing.ts';
import { eventsOf } from './events.ts';
import type { Bone } from './outline.ts';
import { LONGEST_PERIOD, commonPeriod, type Motion } from './period.ts';
import { quoted, type Reading } from './reading.ts';
import {
  LARGEST,
  isBefore,
  pointsOf,
  type BbAnimation,
  type Bbmodel,
  type DataPoint,
  type Keyframe,
} from './schema.ts';
import { byAxis } from './space.ts';
import { Values, type Site } from './values.ts';

const CHANNELS = ['position', 'rotation', 'scale'] as const;
const AXES = ['x', 'y', 'z'] as const;
const INTERPOLATIONS = new Set(['linear', 'catmullrom', 'step', 'bezier']);

/** Before format 5.0, keys were stored as Bedrock has them. */
export const OLD_SIGNS: Record<Channel, Vec3> = {
  position: [-1, 1, 1],
  rotation: [-1, -1, 1],
  scale: [1, 1, 1],
};

/** Times are saved rounded, so a key this near the end is at the end. */
const SAME_TIME = 1 / 1200;

/** What these hold when they change nothing. */
const TIMING = {
  anim_time_update: /^((q|query)\.anim_time\+(q|query)\.delta_time;?)?$/i,
  start_delay: /^0*(\.0*)?$/,
  loop_delay: /^0*(\.0*)?$/,
};

interface Playback {
  seconds: number;
  loops: boolean;
  weight: number;
}

/** One channel of one bone, with its keys in order of time. */
interface KeyedChannel extends Site {
  bone: Bone;
  channel: Channel;
  keys: Key[];
  takesShortestWay: boolean;
}

const neutralOf = (channel: Channel): number => (channel === 'scale' ? 1 : 0);

const motionsOf = ({ channel, keys }: KeyedChannel): Motion[] =>
  (keys.at(-1)?.post ?? []).flatMap((value) =>
    typeof value === 'number' ? [] : { channel, value },
  );

export class AnimationReader {
  private readonly values: Values;
  private readonly byUuid: Map<string, Bone>;
  private readonly byName: Map<string, Bone>;
  private readonly sharedNames: Set<string>;

  constructor(
    private readonly model: Bbmodel,
    bones: readonly Bone[],
    private readonly reading: Reading,
  ) {
    this.values = new Values(model, reading);
    const namesakes = [...groupBy(bones, ({ name }) => name)].filter(([, all]) => all.length > 1);
    this.sharedNames = new Set(namesakes.map(([name]) => name));
    this.byUuid = new Map(bones.map((bone) => [bone.uuid, bone]));
    this.byName = new Map(bones.toReversed().map((bone) => [bone.name.toLowerCase(), bone]));
  }

  read(given: BbAnimation): Animation {
    const site = { clip: given.name, label: `animation ${quoted(given.name)}` };
    const frames = [...given.animators.values()].flatMap(({ keyframes }) => keyframes);
    const loops = given.loop === 'loop' || given.loop === true;
    const weight = this.weightOf(given, site);
    this.reportTiming(given, site);
    const events = eventsOf(frames);
    this.reading.spend('event', events.length, site.label);
    const channels = this.channelsOf(given, site);
    const lastKey = frames.reduce((last, { time }) => Math.max(last, time), 0);
    const seconds =
      given.length ||
      this.secondsWithoutLength(channels, { seconds: lastKey, loops, weight }, site);
    const tracks = channels.map((channel) => this.trackOf(channel, { seconds, loops, weight }));
    return {
      name: given.name || null,
      seconds,
      tracks,
      loop: loops,
      events,
      blockbench: {
        length: given.length,
        overrides: given.override,
        hasStandIns: this.values.clipsWithStandIns.has(given.name),
      },
    };
  }

  private weightOf({ blend_weight: given }: BbAnimation, { clip, label }: Site): number {
    const text = String(given ?? '').trim();
    if (text === '') return 1;
    if (Math.abs(Number(text)) <= LARGEST) return Number(text);
    const message = `In ${label}, the blend weight ${quoted(text)} is not a plain number. The pet plugin takes 1 in its place, and so does Segue.`;
    this.reading.report('molang', `weight ${text}`, message, { clip });
    return 1;
  }

  private reportTiming(given: BbAnimation, { clip, label }: Site): void {
    for (const field of Object.keys(TIMING) as (keyof typeof TIMING)[]) {
      const text = String(given[field] ?? '');
      if (TIMING[field].test(text.replace(/\s/g, ''))) continue;
      const message = `In ${label}, the ${field} ${quoted(text)} is not evaluated. The animation plays at once, at its own speed.`;
      this.reading.report('molang', `${field} ${text}`, message, { clip });
    }
  }

  private reportFeature({ clip, label }: Site, cause: string, text: string): void {
    this.reading.report('blockbench-feature', cause, `In ${label}, ${text}`, { clip });
  }

  /** Bedrock's idles and walks often have no length, and one key of Molang on each channel. */
  private secondsWithoutLength(
    channels: readonly KeyedChannel[],
    { seconds: lastKey, loops, weight }: Playback,
    { clip, label }: Site,
  ): number {
    const motions = channels.flatMap(motionsOf);
    const hasKeyedMoves = channels.some(({ keys }) => keys[0]?.time !== keys.at(-1)?.time);
    if (motions.length === 0 || (hasKeyedMoves && lastKey > 0)) return lastKey;
    const period = loops
      ? commonPeriod(motions, weight, () => this.reading.hasWorkToSpare())
      : null;
    const shown = lastKey > 0 ? 'plays it up to its last key' : 'shows its pose at 0 s';
    const search = loops
      ? `finds no period of up to ${describeSeconds(LONGEST_PERIOD)} in it, and `
      : '';
    const outcome =
      period === null
        ? `Segue ${search}${shown}. In Blockbench, give the animation a length.`
        : `It repeats every ${describeSeconds(period)}, and Segue plays it so. In Blockbench, give the animation that length.`;
    const message = `The ${label} has no length, so the pet plugin plays nothing of it, although its Molang depends on the time. ${outcome}`;
    this.reading.report('molang', `length ${clip}`, message, { clip });
    return period ?? lastKey;
  }

  private channelsOf({ animators }: BbAnimation, { clip, label }: Site): KeyedChannel[] {
    const channels = new Map<string, KeyedChannel>();
    for (const [uuid, animator] of animators) {
      // An animation that was imported from another model knows its bones only by name.
      const bone = this.byUuid.get(uuid) ?? this.byName.get((animator.name || uuid).toLowerCase());
      const name = quoted(bone?.name ?? (animator.name || uuid));
      const siteOf = (channel: Channel): Site => ({
        clip,
        label: `${label}, bone ${name}, ${channel}`,
      });
      if (bone && animator.keyframes.length > 0 && this.sharedNames.has(bone.name)) {
        const text = `several groups are named ${name}, and the pet plugin tells bones apart only by name. Rename all but one.`;
        this.reportFeature({ clip, label }, `shared name ${name}`, text);
      }
      // It needs no key to matter: it also keeps a bone from turning with its parent.
      if (bone && animator.rotation_global) {
        const text = 'Rotate in Global Space is not applied. The bone turns with its parent.';
        this.reportFeature(siteOf('rotation'), `global ${bone.node}`, text);
      }
      for (const channel of CHANNELS) {
        const frames = animator.keyframes.filter((frame) => frame.channel === channel);
        if (frames.length === 0) continue;
        if (!bone) {
          const text = `the keys of ${name} are left out: it is not a group of the model. Inverse kinematics and armatures play only once baked to groups.`;
          this.reportFeature({ clip, label }, `animator ${name}`, text);
          continue;
        }
        const id = `${bone.node} ${channel}`;
        if (channels.has(id) && bone.uuid !== uuid) continue;
        const site = siteOf(channel);
        const keys = frames
          .map((frame) => this.keyOf(frame, channel, site))
          .sort((one, other) => one.time - other.time);
        this.reportEasing(keys, site);
        const takesShortestWay = channel === 'rotation' && animator.quaternion_interpolation;
        channels.set(id, { ...site, bone, channel, keys, takesShortestWay });
      }
    }
    return [...channels.values()];
  }

  /** An easing shapes the move to its key, so on the first key it does nothing. */
  private reportEasing(keys: readonly Key[], { clip, label }: Site): void {
    const eased = keys.slice(1).find(({ frame }) => !['', 'linear'].includes(frame.easing));
    if (!eased) return;
    const site = { clip, label: `${label} at ${describeSeconds(eased.time)}` };
    this.reportFeature(site, `easing ${clip}`, describeIgnoredEasing(eased.frame.easing));
  }

  private keyOf(frame: Keyframe, channel: Channel, site: Site): Key {
    const { interpolation, time } = frame;
    if (!INTERPOLATIONS.has(interpolation))
      this.reportFeature(
        site,
        `interpolation ${interpolation}`,
        `the interpolation ${quoted(interpolation)} is unknown, and plays as linear.`,
      );
    const when = describeSeconds(time);
    const pointOf = (point: DataPoint): Point =>
      byAxis((axis) =>
        this.values.read(point[AXES[axis]], neutralOf(channel), {
          clip: site.clip,
          label: `${site.label} ${AXES[axis]} at ${when}`,
        }),
      );
    const [first = frame, second] = pointsOf(frame);
    const pre = pointOf(first);
    return { time, pre, post: second ? pointOf(second) : pre, frame };
  }

  private trackOf(keyed: KeyedChannel, playback: Playback): Track {
    const { bone, channel, takesShortestWay, label } = keyed;
    const spans = this.spansFor(keyed, playback);
    this.reading.foresee('baked key', fewestKeys(spans), label);
    const onKey = (): void => this.reading.spend('baked key', 1, label);
    return bake(spans, bone, channel, takesShortestWay, onKey);
  }

  private spansFor({ channel, keys }: KeyedChannel, { seconds, loops, weight }: Playback): Span[] {
    const snapped = keys.map((key) =>
      Math.abs(key.time - seconds) < SAME_TIME ? { ...key, time: seconds } : key,
    );
    const spans = spansOf(snapped, seconds, loops);
    // Every interpolation is linear in its values, so signs and the weight can wait until after it.
    const signs: Vec3 = isBefore(this.model, 5) ? OLD_SIGNS[channel] : [1, 1, 1];
    const neutral = neutralOf(channel);
    return spans.map((span) => ({
      ...span,
      at(time: number): Vec3 {
        const keyed = span.at(time);
        return byAxis((axis) => neutral + (keyed[axis] - neutral) * signs[axis] * weight);
      },
    }));
  }
}
