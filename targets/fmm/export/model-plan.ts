import { GRAPH_PREFIX, loopFor } from '../../../engine/clips/clip-names.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import type { Clip, ClipSet } from '../../../runtime/clips/clip-set.ts';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import { END_ANIMATION, showsThrough } from '../simulation/clip-faults.ts';
import { faultsOnPet } from '../simulation/graph-clips.ts';
import { petModelOf, roleOf, ticksOf } from '../simulation/pet-model.ts';
import { changesAt, isSameChange } from '../simulation/showing.ts';
import type { Showing } from './fades.ts';
import { identifier } from '../../lua/identifier.ts';
import { unusedName } from './identifiers.ts';
import { framesOf, isAsKeyed, lastFrameOf, type Passage } from './passages.ts';

/** What a corrected copy of a Blockbench model has that the model lacks. */
export interface ModelChanges {
  /** These get Override, and a key on each bone that the plugin's own animations move. */
  played: Clip[];
  /** New names, in lower case. */
  renamed: Map<Clip, string>;
  /** Animations that the graph needs beside the model's own, by name. */
  added: Map<string, Passage>;
  /** The plugin's own idle or walk, where the model lacks it, and the clip to copy. Without one, the pet stands at rest. */
  bases: Map<string, Clip | null>;
}

/** What a graph asks of its model. */
interface Needs {
  showings: readonly Showing[];
  fades: readonly Passage[];
  /** The graph may go on showing a clip that has ended. */
  mayHold: boolean;
  mayCopy: boolean;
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
  private readonly names = new Map<Passage, string>();
  private readonly heldNames = new Map<Passage, string>();

  constructor(
    private readonly set: ClipSet,
    { showings, fades, mayHold, mayCopy }: Needs,
  ) {
    const names = new Set(set.clips.map(({ name }) => name));
    for (const clip of set.clips) {
      const lowered = clip.name.toLowerCase();
      if (clip.isAddressable && !names.has(lowered) && names.add(lowered))
        this.renamed.set(clip, lowered);
    }
    for (const { passage, loops } of showings) {
      const { key } = passage.clip;
      getOrCreate(this.names, passage, () => this.ownNameOf(passage) ?? this.add(key, passage));
      if (!loops)
        getOrCreate(this.heldNames, passage, () => this.add(`${key} held`, lastFrameOf(passage)));
    }
    for (const passage of fades)
      getOrCreate(this.names, passage, () =>
        this.add(`${passage.clip.key} after ${passage.fade?.over.clip.key}`, passage),
      );
    const needed = [...this.names.values(), ...(mayHold ? this.heldNames.values() : [])].filter(
      (name) => this.added.has(name),
    );
    const played = [...new Set(showings.map(({ passage }) => passage.clip))];
    this.faults = faultsOnPet(set, played).map(({ text }) => text);
    for (const { key } of played.filter(({ animation }) => animation.isMade))
      this.faults.push(`The clip "${key}" is in the project, and not in the model’s own file.`);
    const bases = new Map<string, Clip | null>();
    for (const name of ['idle', 'walk'] as const) {
      const clip = loopFor(set, name) ?? null;
      // With a walk and no idle, the plugin would never stop walking.
      if (!names.has(name) && (clip || (name === 'idle' && loopFor(set, 'walk'))))
        bases.set(name, clip);
    }
    if (bases.size > 0)
      this.faults.push(
        `The model has no clip named ${[...bases.keys()].map((name) => `"${name}"`).join(' or ')}, which the plugin plays by itself while the pet follows or stays.`,
      );
    const end = petModelOf(set.skeleton).clips.get(END_ANIMATION);
    const willDo =
      this.faults.length === 0 && end?.bones.length === 0 && needed.every((name) => this.has(name));
    this.changes =
      mayCopy && !willDo ? { played, renamed: this.renamed, added: this.added, bases } : null;
  }

  /** Undefined where the model has nothing better for it than the clip itself. */
  nameOf(passage: Passage): string | undefined {
    return this.ifThere(this.names.get(passage));
  }

  /** The animation that holds a passage's last frame. */
  heldNameOf(passage: Passage): string | undefined {
    return this.ifThere(this.heldNames.get(passage));
  }

  private ifThere(name: string | undefined): string | undefined {
    return name !== undefined && (this.changes || this.has(name)) ? name : undefined;
  }

  /** Null if the passage needs an animation of its own: it is not a whole clip, or the plugin treats that name specially. */
  private ownNameOf(passage: Passage): string | null {
    const { clip } = passage;
    const name = this.renamed.get(clip) ?? clip.name;
    const isFound =
      this.renamed.has(clip) || petModelOf(this.set.skeleton).clips.get(name)?.index === clip.index;
    return isAsKeyed(passage) &&
      isFound &&
      name === name.toLowerCase() &&
      roleOf(name) === 'custom' &&
      name !== END_ANIMATION
      ? name
      : null;
  }

  private add(wanted: string, passage: Passage): string {
    const isTaken = (name: string): boolean =>
      name === END_ANIMATION ||
      this.added.has(name) ||
      [...this.renamed.values()].includes(name) ||
      (this.set.find(name) !== undefined && !modelShows(this.set, name, passage));
    const name = unusedName(GRAPH_PREFIX + identifier(wanted, 'clip'), isTaken);
    this.added.set(name, passage);
    return name;
  }

  private has(name: string): boolean {
    const passage = this.added.get(name);
    return passage !== undefined && modelShows(this.set, name, passage);
  }
}
