import { groupBy } from '../common/collections.ts';
import { rootBoneOf } from './bones.ts';
import type { Animation, ClipEvent, Skeleton } from './model.ts';
import type { ClipEntry, EntityOptions, ModelSettings } from './settings.ts';

export interface Marker extends ClipEvent {
  /** Its place in the sidecar's entry; null if only the model file has it. */
  readonly index: number | null;
}

/** An animation, with what the sidecar says laid over it. */
export interface Clip {
  readonly index: number;
  /** The file's name, or `animation<index>`. */
  readonly name: string;
  /** Unique: the name, unless an earlier clip has that too. */
  readonly key: string;
  /** False if no name in the file leads to this clip, so that the runtime cannot be asked for it. */
  readonly isAddressable: boolean;
  readonly seconds: number;
  readonly loop: boolean;
  /** In order of time. */
  readonly events: readonly Marker[];
  readonly animation: Animation;
}

/** Rounding may put an event that was typed at a clip's end this far past it. */
export const END_TOLERANCE = 1e-4;

function markersOf(animation: Animation, entry: ClipEntry | undefined): Marker[] {
  const seen = new Set<string>();
  return [
    ...(entry?.events ?? []).map(({ name, time }, index) => ({ name, time, index })),
    ...animation.events.map(({ name, time }) => ({ name, time, index: null })),
  ]
    .filter(({ name, time }) => seen.size < seen.add(`${Math.fround(time)} ${name}`).size)
    .sort((one, other) => one.time - other.time);
}

/** A model's clips as they play. */
export class ClipSet {
  readonly clips: readonly Clip[];
  /** The node whose walk is root motion; -1 in a model with no nodes. */
  readonly root: number;
  readonly entity: EntityOptions;
  private readonly byKey = new Map<string, Clip>();

  constructor(
    readonly skeleton: Skeleton,
    readonly settings: ModelSettings,
  ) {
    const entries = groupBy(settings.entries, ({ name }) => name);
    const inFile = new Set(skeleton.animations.map(({ name }) => name));
    this.clips = skeleton.animations.map((animation, index) => {
      const isAddressable = animation.name !== null && !this.byKey.has(animation.name);
      let key = (isAddressable && animation.name) || `animation${index}`;
      while (!isAddressable && inFile.has(key)) key += '_';
      const entry = entries.get(key)?.at(-1);
      const clip = {
        index,
        name: animation.name ?? key,
        key,
        isAddressable,
        seconds: entry?.seconds ?? animation.seconds,
        loop: entry?.loop ?? animation.loop ?? false,
        events: markersOf(animation, entry),
        animation,
      };
      this.byKey.set(key, clip);
      return clip;
    });
    this.root = rootBoneOf(skeleton, settings.rootBone);
    this.entity = settings.entity;
  }

  get keys(): string[] {
    return [...this.byKey.keys()];
  }

  get eventNames(): string[] {
    return [...new Set(this.clips.flatMap((clip) => clip.events.map(({ name }) => name)))];
  }

  /** Letter case counts, as it does to the runtime. */
  find(key: string): Clip | undefined {
    return this.byKey.get(key);
  }
}

/** "1.25 s". */
export function describeSeconds(seconds: number): string {
  return `${Number(seconds.toFixed(3))} s`;
}
