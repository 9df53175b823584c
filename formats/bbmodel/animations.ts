import type { Animation, Track, Vec3 } from '../../engine/clips/model.ts';
import { describeSeconds } from '../../engine/clips/clip-set.ts';
import { bake, fewestKeys, type Channel } from './bake.ts';
import { spansOf, type Key, type Point, type Span } from './curves.ts';
import { eventsOf } from './events.ts';
import type { Bone } from './outline.ts';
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

interface Clip extends Site {
  seconds: number;
  loops: boolean;
  weight: number;
}

const neutralOf = (channel: Channel): number => (channel === 'scale' ? 1 : 0);

export class AnimationReader {
  private readonly values: Values;
  private readonly byUuid: Map<string, Bone>;
  private readonly byName: Map<string, Bone>;

  constructor(
    private readonly model: Bbmodel,
    bones: readonly Bone[],
    private readonly reading: Reading,
  ) {
    this.values = new Values(model, reading);
    this.byUuid = new Map(bones.map((bone) => [bone.uuid, bone]));
    this.byName = new Map(bones.toReversed().map((bone) => [bone.name.toLowerCase(), bone]));
  }

  read(given: BbAnimation): Animation {
    const site = { clip: given.name, label: `animation ${quoted(given.name)}` };
    const frames = [...given.animators.values()].flatMap(({ keyframes }) => keyframes);
    const clip: Clip = {
      ...site,
      seconds: given.length || frames.reduce((last, { time }) => Math.max(last, time), 0),
      loops: given.loop === 'loop' || given.loop === true,
      weight: this.weightOf(given, site),
    };
    this.reportTiming(given, site);
    const events = eventsOf(frames);
    this.reading.spend('event', events.length, site.label);
    const tracks = this.tracksOf(given, clip);
    return {
      name: given.name || null,
      seconds: clip.seconds,
      tracks,
      loop: clip.loops,
      events,
      blockbench: { length: given.length, overrides: given.override },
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

  private tracksOf({ animators }: BbAnimation, clip: Clip): Track[] {
    const tracks = new Map<string, Track>();
    for (const [uuid, animator] of animators) {
      // An animation that was imported from another model knows its bones only by name.
      const bone = this.byUuid.get(uuid) ?? this.byName.get((animator.name || uuid).toLowerCase());
      for (const channel of CHANNELS) {
        const frames = animator.keyframes.filter((frame) => frame.channel === channel);
        if (frames.length === 0) continue;
        if (!bone) {
          const name = quoted(animator.name || uuid);
          const text = `the keys of ${name} are left out: it is not a group of the model. Inverse kinematics and armatures play only once baked to groups.`;
          this.reportFeature(clip, `animator ${name}`, text);
          continue;
        }
        const id = `${bone.node} ${channel}`;
        if (tracks.has(id) && bone.uuid !== uuid) continue;
        const own = { ...clip, label: `${clip.label}, bone ${quoted(bone.name)}, ${channel}` };
        const isRotation = channel === 'rotation';
        if (isRotation && animator.rotation_global)
          this.reportFeature(
            own,
            `global ${bone.node}`,
            'Rotate in Global Space is not applied. The bone turns with its parent.',
          );
        const spans = this.spansFor(frames, channel, own);
        this.reading.foresee('baked key', fewestKeys(spans), own.label);
        const onKey = (): void => this.reading.spend('baked key', 1, own.label);
        tracks.set(
          id,
          bake(spans, bone, channel, isRotation && animator.quaternion_interpolation, onKey),
        );
      }
    }
    return [...tracks.values()];
  }

  private keyOf(frame: Keyframe, channel: Channel, clip: Clip): Key {
    const { interpolation, time } = frame;
    if (!INTERPOLATIONS.has(interpolation))
      this.reportFeature(
        clip,
        `interpolation ${interpolation}`,
        `the interpolation ${quoted(interpolation)} is unknown, and plays as linear.`,
      );
    const when = describeSeconds(time);
    const pointOf = (point: DataPoint): Point =>
      byAxis((axis) =>
        this.values.read(point[AXES[axis]], neutralOf(channel), {
          clip: clip.clip,
          label: `${clip.label} ${AXES[axis]} at ${when}`,
        }),
      );
    const [first = frame, second] = pointsOf(frame);
    const pre = pointOf(first);
    const isAtEnd = Math.abs(time - clip.seconds) < SAME_TIME;
    return {
      time: isAtEnd ? clip.seconds : time,
      pre,
      post: second ? pointOf(second) : pre,
      frame,
    };
  }

  private spansFor(frames: readonly Keyframe[], channel: Channel, clip: Clip): Span[] {
    const keys = frames
      .map((frame) => this.keyOf(frame, channel, clip))
      .sort((one, other) => one.time - other.time);
    const spans = spansOf(keys, clip.seconds, clip.loops);
    if (clip.seconds === 0 && spans.some(({ isTimed }) => isTimed)) {
      const message = `In ${clip.label} at 0 s, the Molang depends on the time, but the animation has no length. Its value at 0 s is used. In Blockbench, give the animation a length.`;
      this.reading.report('molang', `length ${clip.clip}`, message, { clip: clip.clip });
    }
    // Every interpolation is linear in its values, so signs and the weight can wait until after it.
    const signs: Vec3 = isBefore(this.model, 5) ? OLD_SIGNS[channel] : [1, 1, 1];
    const neutral = neutralOf(channel);
    return spans.map((span) => ({
      ...span,
      at(time: number): Vec3 {
        const keyed = span.at(time);
        return byAxis((axis) => neutral + (keyed[axis] - neutral) * signs[axis] * clip.weight);
      },
    }));
  }
}
