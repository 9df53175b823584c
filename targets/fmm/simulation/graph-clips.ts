import { problem, type CheckContext, type Problem } from '../../../engine/checks/problem.ts';
import type { Clip, ClipSet } from '../../../runtime/clips/clip-set.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { visitSteps } from '../../../runtime/controller/steps.ts';
import { BASE_NAMES, baseBonesOf, petClipOf, petModelOf, roleOf, ticksOf } from './pet-model.ts';

// A graph's preview shows one clip alone. The plugin plays it over its own idle and walk, and finds
// it by name. These are the ways in which a Blockbench clip can therefore look different on a pet.

interface Rule {
  applies: (clip: Clip, set: ClipSet) => boolean;
  /** It matters for the plugin's own animations too, even if the graph never plays them. */
  concernsBase?: true;
  /** Follows the clips' names, for one of them and for several. */
  verbs: [one: string, several: string];
  rest: string;
}

function isAction({ name }: Clip): boolean {
  return roleOf(name) !== 'base';
}

function keyedBaseBones({ animation, index }: Clip, { skeleton }: ClipSet): boolean[] {
  const { bones } = petClipOf(animation, index);
  return baseBonesOf(petModelOf(skeleton)).map((bone) => bones.includes(bone));
}

const RULES: readonly Rule[] = [
  {
    applies: (clip, set) =>
      isAction(clip) &&
      !clip.animation.blockbench?.overrides &&
      keyedBaseBones(clip, set).includes(true),
    verbs: ['lacks', 'lack'],
    rest: 'Override, so on a pet the plugin’s idle or walk is added in',
  },
  {
    applies: (clip, set) => isAction(clip) && keyedBaseBones(clip, set).includes(false),
    verbs: ['leaves', 'leave'],
    rest: 'bones without a key, which on a pet go on with the plugin’s idle or walk',
  },
  {
    applies: ({ name }) => name !== name.toLowerCase(),
    concernsBase: true,
    verbs: ['has', 'have'],
    rest: 'capitals, and the pet plugin looks for names in lower case',
  },
  {
    applies: ({ name }) => roleOf(name) === 'death',
    verbs: ['removes', 'remove'],
    rest: 'a pet’s model for good, since the plugin takes that name for its death',
  },
  {
    applies: ({ name }) => roleOf(name) === 'attack',
    verbs: ['is', 'are'],
    rest: 'dropped by the pet plugin while any other animation plays',
  },
  {
    applies: ({ animation, index, seconds }) =>
      petClipOf(animation, index).ticks <
      Math.max(ticksOf(seconds), Math.min(1, animation.tracks.length)),
    concernsBase: true,
    verbs: ['is', 'are'],
    rest: 'shorter in the model than here, or without a length, so a pet does not play all of that',
  },
  {
    applies: ({ animation }) => animation.blockbench?.hasStandIns === true,
    verbs: ['has', 'have'],
    rest: 'Molang that reads a placeholder or life_time, which on a pet has another value',
  },
  {
    applies: ({ name, index }, { skeleton }) =>
      petModelOf(skeleton).clips.get(name)?.index !== index,
    verbs: ['has', 'have'],
    rest: 'no name that leads the pet plugin there',
  },
];

export function isBlockbenchSet({ clips }: ClipSet): boolean {
  return clips.some(({ animation }) => animation.blockbench);
}

/** A sentence for each way in which some of these clips, or the plugin's own, would look wrong on a pet. */
export function faultsOnPet(set: ClipSet, played: readonly Clip[]): { clip: Clip; text: string }[] {
  const isBase = ({ name }: Clip): boolean =>
    BASE_NAMES.some((base) => base === name.toLowerCase());
  return RULES.flatMap(({ applies, concernsBase, verbs: [one, several], rest }) => {
    const faulty = set.clips.filter(
      (clip) => (played.includes(clip) || (concernsBase && isBase(clip))) && applies(clip, set),
    );
    const [clip] = faulty;
    if (!clip) return [];
    const names = listOf(faulty.map(({ key }) => `"${key}"`));
    return {
      clip,
      text:
        faulty.length > 1
          ? `The clips ${names} ${several} ${rest}.`
          : `The clip ${names} ${one} ${rest}.`,
    };
  });
}

/** For a Blockbench model with a graph that can be exported as a pet. */
export function checkClipsOnPet({ document, controller, clips }: CheckContext): Problem[] {
  const kind = document.behavior?.brain.kind;
  if (!clips || !isBlockbenchSet(clips) || (kind !== 'machine' && kind !== 'chain')) return [];
  const played: Clip[] = [];
  for (const { steps } of controller.actions.flatMap(({ scripts }) => scripts))
    visitSteps(steps, (step) => {
      const clip = step.kind === 'clip' && !step.options.layer && clips.find(step.clip);
      if (clip) played.push(clip);
    });
  return faultsOnPet(clips, played).map(({ clip, text }) =>
    problem('clip-on-pet', `${text} Export Pet corrects this in a copy of the model.`, {
      clip: clip.key,
    }),
  );
}
