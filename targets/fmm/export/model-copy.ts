import { InputError } from '../../../engine/errors.ts';
import { keyframeOf } from '../../../formats/bbmodel/add-animations.ts';
import type { Channel } from '../../../formats/bbmodel/bake.ts';
import { parseBbmodel, readBbmodelJson } from '../../../formats/bbmodel/document.ts';
import { readOutline, type Bone } from '../../../formats/bbmodel/outline.ts';
import { Reading } from '../../../formats/bbmodel/reading.ts';
import { isBefore } from '../../../formats/bbmodel/schema.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import type { Clip, ClipSet } from '../../../runtime/clips/clip-set.ts';
import { sameData } from '../../../runtime/common/collections.ts';
import { END_ANIMATION } from '../simulation/clip-faults.ts';
import { baseBonesOf, petModelOf } from '../simulation/pet-model.ts';
import { atRest, type BoneChange } from '../simulation/showing.ts';
import type { ModelChanges } from './model-plan.ts';
import { framesOf, isAsKeyed, type Passage } from './passages.ts';

interface AnimatorJson {
  name?: string;
  type?: string;
  keyframes?: object[] | null;
}

/** Every other key is carried over as it is. */
interface AnimationJson {
  name?: string;
  uuid?: string | undefined;
  loop?: unknown;
  override?: boolean;
  length?: unknown;
  animators?: Record<string, AnimatorJson> | null;
}

const CHANNELS: readonly Channel[] = ['position', 'rotation', 'scale'];
/** For an animation that has no length, since the plugin would skip it. */
const POSE_SECONDS = 1;
const REST_KEY = {
  channel: 'rotation',
  time: 0,
  interpolation: 'linear',
  data_points: [{ x: '0', y: '0', z: '0' }],
};

const bonesKeyedBy = ({ animation }: Clip): number[] => animation.tracks.map(({ node }) => node);

class Corrector {
  private readonly bones: Bone[];
  private readonly isOld: boolean;
  private readonly baseBones: number[];

  constructor(
    file: SourceFile,
    private readonly set: ClipSet,
    private readonly changes: ModelChanges,
  ) {
    const model = parseBbmodel(file);
    if (
      model.animations.map(({ name }) => name).join() !==
      set.clips.map(({ animation }) => animation.name).join()
    )
      throw new InputError(
        file.name,
        null,
        'the model has changed since it was opened. Export again',
      );
    this.bones = readOutline(model, new Reading(file.name)).bones;
    this.isOld = isBefore(model, 5);
    // A new name or a length can make a clip one of the plugin's own.
    const animations = set.clips.map((clip) => ({
      ...clip.animation,
      name: changes.renamed.get(clip) ?? clip.animation.name,
      blockbench: { length: POSE_SECONDS, overrides: true },
    }));
    const copied = [...changes.bases.values()].flatMap((clip) => (clip ? bonesKeyedBy(clip) : []));
    this.baseBones = [...baseBonesOf(petModelOf({ ...set.skeleton, animations })), ...copied];
  }

  /** With the name and the length by which the plugin finds and plays all of it. */
  findable(given: AnimationJson, clip: Clip): AnimationJson {
    // The plugin needs a bone's exact name, and each key's points and interpolation, which Blockbench can do without.
    const animators = Object.entries(given.animators ?? {}).map(([id, animator]) => {
      const spelled = (animator.name || id).toLowerCase();
      const bone =
        this.bones.find(({ uuid }) => uuid === id) ??
        this.bones.find(({ name }) => name.toLowerCase() === spelled);
      const keyframes = (animator.keyframes ?? []).map((key) => {
        const { x, y, z, data_points = [{ x, y, z }] } = key as Record<string, unknown>;
        return { interpolation: 'linear', ...key, data_points };
      });
      return [id, bone ? { ...animator, name: bone.name, keyframes } : animator] as const;
    });
    return {
      ...given,
      name: this.changes.renamed.get(clip) ?? clip.animation.name ?? clip.key,
      loop: typeof given.loop === 'string' ? given.loop : given.loop ? 'loop' : 'once',
      length: clip.animation.seconds || POSE_SECONDS,
      animators: Object.fromEntries(animators),
    };
  }

  /** So that nothing of the base layer shows: Override, and a key at rest for each of its bones that has none. */
  hidingBase(given: AnimationJson, keyed: readonly number[]): AnimationJson {
    // To the plugin, a key on a bone's namesake would take the place of the bone's own.
    const names = keyed.map((node) => this.set.skeleton.nodes[node]?.name);
    const unkeyed = this.baseBones.filter(
      (node) => !names.includes(this.set.skeleton.nodes[node]?.name),
    );
    const rests = this.animatorsOf(unkeyed, () => [REST_KEY]);
    return { ...given, override: true, animators: { ...given.animators, ...rests } };
  }

  /** A passage that no clip of the model shows, keyed tick by tick. `source` is its clip. */
  baked(name: string, passage: Passage, source: AnimationJson = {}): AnimationJson {
    const frames = framesOf(this.set, passage);
    const keyed = [...(frames[0]?.keys() ?? [])];
    const animators = this.animatorsOf(keyed, (node) => {
      const changes = frames.map((frame) => frame.get(node) ?? atRest());
      return CHANNELS.flatMap((channel) => this.keyframesOf(changes, channel));
    });
    // Particles keep their times only where the clip does.
    const effects = Object.entries(source.animators ?? {}).filter(
      ([, { type }]) => type === 'effect' && passage.from === 0 && passage.speed === 1,
    );
    const loop = passage.wraps && !passage.fade ? 'loop' : 'once';
    const all = { ...animators, ...Object.fromEntries(effects) };
    return this.hidingBase({ name, loop, length: passage.seconds, animators: all }, keyed);
  }

  /** With no key in the middle of a stretch where the channel is still. */
  private keyframesOf(changes: readonly BoneChange[], channel: Channel): object[] {
    const part = ({ position: 'translation', rotation: 'angles', scale: 'scale' } as const)[
      channel
    ];
    const keyAt = (tick: number, time = 0): object | undefined => {
      const change = changes[tick];
      return change && keyframeOf(channel, time, change[part], this.isOld);
    };
    return changes.flatMap((_, tick) => {
      const isSameAt = (other: number): boolean =>
        sameData(keyAt(other) ?? keyAt(tick), keyAt(tick));
      return tick > 0 && isSameAt(tick - 1) && isSameAt(tick + 1)
        ? []
        : (keyAt(tick, tick / TICKS_PER_SECOND) ?? []);
    });
  }

  private animatorsOf(
    nodes: readonly number[],
    keysOf: (node: number) => object[],
  ): Record<string, AnimatorJson> {
    const animators = this.bones
      .filter(({ node }) => nodes.includes(node))
      .map(
        ({ node, uuid, name }) =>
          [uuid || name, { name, type: 'bone', keyframes: keysOf(node) }] as const,
      );
    return Object.fromEntries(animators);
  }
}

/** The text of a Blockbench model on which an exported graph looks as its preview did. Only its animations differ. */
export function correctedModel(file: SourceFile, set: ClipSet, changes: ModelChanges): string {
  const { played, added, bases } = changes;
  const corrector = new Corrector(file, set, changes);
  const model = readBbmodelJson(file) as { animations?: AnimationJson[] };
  const own = set.clips.map((clip) => {
    const findable = corrector.findable(model.animations?.[clip.index] ?? {}, clip);
    return played.includes(clip) ? corrector.hidingBase(findable, bonesKeyedBy(clip)) : findable;
  });
  // A whole clip is copied as it is keyed, which keeps its particles. Blockbench gives the copy an id.
  const more = [...added].map(([name, passage]) =>
    isAsKeyed(passage)
      ? { ...own[passage.clip.index], name, uuid: undefined }
      : corrector.baked(name, passage, own[passage.clip.index]),
  );
  const ownLoops = [...bases].map(([name, clip]) => ({
    ...(clip ? own[clip.index] : { length: POSE_SECONDS, animators: {} }),
    name,
    uuid: undefined,
    loop: 'loop',
  }));
  const end = { name: END_ANIMATION, loop: 'once', length: 1 / TICKS_PER_SECOND, animators: {} };
  const kept = own.filter(({ name = '' }) => name !== END_ANIMATION && !added.has(name));
  return `${JSON.stringify({ ...model, animations: [...kept, ...ownLoops, ...more, end] })}\n`;
}
