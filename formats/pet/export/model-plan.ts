import { END_ANIMATION, showsThrough } from '../../../engine/behavior/pet/clip-faults.ts';
import { faultsOnPet } from '../../../engine/behavior/pet/graph-clips.ts';
import { petModelOf, roleOf, ticksOf } from '../../../engine/behavior/pet/pet-model.ts';
import { changesAt, isSameChange, type BoneChange } from '../../../engine/behavior/pet/showing.ts';
import { TICKS_PER_SECOND } from '../../../engine/behavior/world.ts';
import { GRAPH_PREFIX } from '../../../engine/clips/clip-names.ts';
import type { Clip, ClipSet } from '../../../engine/clips/clip-set.ts';
import { clamp } from '../../../engine/collections.ts';
import { identifier, unusedName } from './identifiers.ts';

/** The module starts a held pose again after this long. playback.lua has the same. */
const HELD_SECONDS = 1;

/** A stretch of a clip, as a step plays it. */
export interface Passage {
  clip: Clip;
  /** In the clip's seconds. */
  from: number;
  speed: number;
  /** How long it takes, or one pass of it. */
  seconds: number;
  wraps: boolean;
}

/** What a corrected copy of a Blockbench model has that the model lacks. */
export interface ModelChanges {
  /** These get Override, and a key on each bone that the plugin's own animations move. */
  played: Clip[];
  /** New names, in lower case. */
  renamed: Map<Clip, string>;
  /** Animations that the graph needs beside the model's own, by name. */
  added: Map<string, Passage>;
}

/** What the module asks the plugin for, to show a passage. */
export interface Request {
  name: string;
  /** The animation that holds its last frame. */
  held?: string | undefined;
}

export function isWhole({ clip, from, speed, seconds }: Passage): boolean {
  return from === 0 && speed === 1 && seconds === clip.seconds;
}

function timeInClip(
  { clip: { seconds: length }, from, speed, wraps }: Passage,
  seconds: number,
): number {
  const time = from + speed * seconds;
  return wraps ? time - Math.floor(time / length + 1e-9) * length : clamp(time, 0, length);
}

/** The bones' changes on each of its ticks, which is all that the plugin ever shows of an animation. */
export function framesOf({ skeleton }: ClipSet, passage: Passage): Map<number, BoneChange>[] {
  return Array.from({ length: ticksOf(passage.seconds) }, (_, tick) =>
    changesAt(skeleton, passage.clip.index, timeInClip(passage, tick / TICKS_PER_SECOND)),
  );
}

function lastFrameOf(passage: Passage): Passage {
  const from = timeInClip({ ...passage, wraps: false }, passage.seconds);
  return { clip: passage.clip, from, speed: 0, seconds: HELD_SECONDS, wraps: false };
}

/** Whether the model's animation of this name shows the passage, and nothing else. */
function modelShows(set: ClipSet, name: string, passage: Passage): boolean {
  const model = petModelOf(set.skeleton);
  const own = model.clips.get(name);
  if (!own || own.ticks < ticksOf(passage.seconds) || showsThrough(model, own)) return false;
  return framesOf(set, passage).every((wanted, tick) => {
    const shown = changesAt(set.skeleton, own.index, tick / TICKS_PER_SECOND);
    return [...wanted.keys(), ...shown.keys()].every((bone) =>
      isSameChange(wanted.get(bone), shown.get(bone)),
    );
  });
}

/** Decides which animation of a Blockbench model, or of its corrected copy, shows each passage of a graph. */
export class ModelPlan {
  /** Null if the model will do as it is, or may not be copied. */
  readonly changes: ModelChanges | null;
  /** What is wrong with the model's own clips. */
  readonly faults: string[];
  private readonly renamed = new Map<Clip, string>();
  private readonly added = new Map<string, Passage>();
  private readonly requests = new Map<Passage, Request>();

  /** `once` are those of the passages that may end without another pass. `mayHold` says that the graph may then wait. */
  constructor(
    private readonly set: ClipSet,
    passages: readonly Passage[],
    { once, mayHold, mayCopy }: { once: ReadonlySet<Passage>; mayHold: boolean; mayCopy: boolean },
  ) {
    const names = new Set(set.clips.map(({ name }) => name));
    for (const clip of set.clips) {
      const lowered = clip.name.toLowerCase();
      if (clip.isAddressable && !names.has(lowered) && names.add(lowered))
        this.renamed.set(clip, lowered);
    }
    const needed: string[] = [];
    for (const passage of passages) {
      const ownName = this.ownNameOf(passage);
      const name = ownName ?? this.add(passage.clip.key, passage);
      const held = once.has(passage)
        ? this.add(`${passage.clip.key} held`, lastFrameOf(passage))
        : undefined;
      this.requests.set(passage, { name, held });
      needed.push(...(ownName ? [] : [name]), ...(held && mayHold ? [held] : []));
    }
    const played = [...new Set(passages.map(({ clip }) => clip))];
    this.faults = faultsOnPet(set, played).map(({ text }) => text);
    const end = petModelOf(set.skeleton).clips.get(END_ANIMATION);
    const willDo =
      this.faults.length === 0 && end?.bones.length === 0 && needed.every((name) => this.has(name));
    this.changes = mayCopy && !willDo ? { played, renamed: this.renamed, added: this.added } : null;
  }

  requestFor(passage: Passage): Request {
    const request = this.requests.get(passage);
    if (request && this.changes) return request;
    const { name = '', held } = request ?? {};
    return {
      name: this.has(name) ? name : passage.clip.key,
      held: held && this.has(held) ? held : undefined,
    };
  }

  /** Null if the passage needs an animation of its own: it is not a whole clip, or the plugin treats that name specially. */
  private ownNameOf(passage: Passage): string | null {
    const { clip } = passage;
    const name = this.renamed.get(clip) ?? clip.name;
    const isFound =
      this.renamed.has(clip) || petModelOf(this.set.skeleton).clips.get(name)?.index === clip.index;
    return isWhole(passage) && isFound && name === name.toLowerCase() && roleOf(name) === 'custom'
      ? name
      : null;
  }

  private add(wanted: string, passage: Passage): string {
    const isTaken = (name: string): boolean =>
      name === END_ANIMATION || this.added.has(name) || [...this.renamed.values()].includes(name);
    const name = unusedName(GRAPH_PREFIX + identifier(wanted, 'clip'), isTaken);
    this.added.set(name, passage);
    return name;
  }

  private has(name: string): boolean {
    const passage = this.added.get(name);
    return passage !== undefined && modelShows(this.set, name, passage);
  }
}
