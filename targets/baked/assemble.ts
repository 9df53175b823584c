import { freeName } from '../../engine/controller/edits/labels.ts';
import { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Animation } from '../../runtime/clips/model.ts';

export interface Assembled {
  /** What the model's own file lacks. */
  added: Animation[];
  /** A loop of the file's own that the project closes gets a copy. By its key, the name of that. */
  closedNames: ReadonlyMap<string, string>;
  /** The clips of the model with those added. */
  whole: ClipSet;
}

/** A model's clips as they play in the editor, with some baked ones after them. */
export function assemble(set: ClipSet, baked: readonly Animation[]): Assembled {
  const made = set.clips
    .filter(({ animation }) => animation.isMade)
    .map(({ animation, loop }) => ({ ...animation, loop }));
  const closedNames = new Map<string, string>();
  const closed = set.clips
    .filter(({ animation }) => animation.isClosed && !animation.isMade)
    .map(({ key, animation, seconds, events }) => {
      const name = freeName(`${key}_closed`, set.keys);
      closedNames.set(key, name);
      const plain = events.map((event) => ({ name: event.name, time: event.time }));
      return { ...animation, name, seconds, loop: true, events: plain };
    });
  const animations = [...set.skeleton.animations, ...closed, ...baked];
  const whole = new ClipSet({ ...set.skeleton, animations }, set.settings);
  return { added: [...made, ...closed, ...baked], closedNames, whole };
}
