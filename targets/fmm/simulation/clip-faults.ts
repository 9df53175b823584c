import type { ProblemCode } from '../../../engine/checks/problem.ts';
import { GRAPH_PREFIX } from '../../../engine/clips/clip-names.ts';
import { didYouMean, listOf } from '../../../runtime/common/prose.ts';
import {
  BASE_NAMES,
  baseBonesOf,
  clipNamed,
  clipRequested,
  roleOf,
  type PetClip,
  type PetModel,
} from './pet-model.ts';

/** It has no keys. The plugin cannot stop an animation, so playing this one in its place is how to end it. */
export const END_ANIMATION = `${GRAPH_PREFIX}end`;

export interface ClipFault {
  code: ProblemCode;
  text: string;
}

function spelledWithCapitals(model: PetModel, name: string): string | undefined {
  return [...model.clips.keys()].find((known) => known.toLowerCase() === name.toLowerCase());
}

function adviceOnMissing(model: PetModel, name: string): string {
  const spelled = spelledWithCapitals(model, name);
  if (spelled) return ` It has "${spelled}", and the plugin minds the capitals. Rename that one.`;
  if (name === END_ANIMATION)
    return ' A graph plays it to end the one before. Add it to the model, with no keys.';
  return name.startsWith(GRAPH_PREFIX)
    ? ' Use the corrected copy of the model that was exported with the graph.'
    : didYouMean(name, [...model.clips.keys()]);
}

/** How the base layer shows through a clip, as a clause after its name. Null if the clip hides it. */
export function showsThrough(model: PetModel, clip: PetClip): string | null {
  const moved = baseBonesOf(model);
  const namesOf = (keyed: boolean): string =>
    listOf(
      moved.flatMap((bone) =>
        clip.bones.includes(bone) === keyed ? (model.bones[bone] ?? []) : [],
      ),
      3,
    );
  const [added, left] = [clip.overrides ? '' : namesOf(true), namesOf(false)];
  const faults = [
    ...(added ? [`lacks Override, so it is added to the plugin’s idle or walk on ${added}`] : []),
    ...(left ? [`leaves ${left} to ${added ? 'those' : 'the plugin’s idle or walk'}`] : []),
  ];
  return faults.join(', and ') || null;
}

function lengthFault({ name }: PetClip): ClipFault {
  const text = `The animation "${name}" has no length, so the plugin plays nothing of it. Give it one in Blockbench.`;
  return { code: 'missing-animation', text };
}

/** Null if the animation is there. */
export function missingFault(model: PetModel, name: string): ClipFault | null {
  if (clipRequested(model, name)) return null;
  const text = `The model has no animation "${name}", so nothing plays.${adviceOnMissing(model, name)}`;
  return { code: 'missing-animation', text };
}

/** What a module's author may not expect of `play_animation(name)`. Without a model, only the name can tell. */
export function requestFault(model: PetModel | null, name: string): ClipFault | null {
  const clip = model && clipRequested(model, name);
  if (model && !clip) return missingFault(model, name);
  if (roleOf(clip?.name ?? name) === 'death')
    return {
      code: 'fatal-animation',
      text: `Playing "death" removes the model when it ends, and nothing plays after it. To play dead, give the animation another name.`,
    };
  if (clip?.ticks === 0 && name !== END_ANIMATION) return lengthFault(clip);
  if (!model || !clip || roleOf(clip.name) === 'base' || clip.bones.length === 0) return null;
  const fault = showsThrough(model, clip);
  return fault
    ? { code: 'layered-animation', text: `The animation "${clip.name}" ${fault}.` }
    : null;
}

/** The plugin's own animations that a model has, but that the plugin does not find or cannot play. */
export function baseFaults(model: PetModel): ClipFault[] {
  return [...BASE_NAMES, 'death'].flatMap((name) => {
    const clip = clipNamed(model, name);
    if (clip?.ticks === 0) return lengthFault(clip);
    const spelled = !clip && spelledWithCapitals(model, name);
    if (!spelled) return [];
    const text = `The plugin looks for "${name}" in lower case, so it never plays the model’s "${spelled}" by itself. Rename that one.`;
    return { code: 'missing-animation', text };
  });
}
