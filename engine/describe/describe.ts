import { bestBy, groupBy, mapValues, median } from '../../runtime/common/collections.ts';
import {
  actionsById,
  allStates,
  shapeOf,
  type Controller,
} from '../../runtime/controller/model.ts';
import { cueName } from '../../runtime/controller/vocabulary.ts';
import type { FrameSet } from '../ballz/frames.ts';
import { poseOf } from '../ballz/pose.ts';
import { stateFramesOf } from '../ballz/state-frames.ts';
import { unusedRanges } from '../ballz/unused-frames.ts';
import type { Description, Descriptions } from './description.ts';
import { DEEDS, MOVING_PARTS } from './motion.ts';
import {
  POSTURES,
  postureFrom,
  stanceOf,
  standardOf,
  traitsOf,
  type PostureName,
  type Stance,
} from './stance.ts';
import { Summariser, type Summary } from './summaries.ts';

/** A tag is worth a word if it holds for this share of the time, and a sound or a cue if it comes this often. */
const NOTABLE = 0.3;
/** Under this, it is not even found by a search. */
const RARE = 0.04;
/** These come with every walk or look, and say nothing of their own. */
const ROUTINE_CUE = /^(step|stomp|land|scuff|intro|lookAt|NONE|cue )|Linez/;

const rounded = (value: number): number => Math.round(value * 100) / 100;

function usualOf(stances: readonly Stance[], standing: Stance): Stance {
  return {
    ...standing,
    ...mapValues(
      { head: 0, chest: 0, rump: 0, tail: 0, slope: 0, rightWayUp: 0, mouthToRump: 0 },
      (_, key) => median(stances.map((stance) => stance[key as 'head'])),
    ),
  };
}

function describeStates(controller: Controller, frames: FrameSet | null): Map<number, Description> {
  const standing = frames ? standardOf(frames)?.standing : undefined;
  const measured = allStates(controller).map((id) => {
    const frame = stateFramesOf(controller).get(id);
    const stance = frames && frame !== undefined ? stanceOf(frames, poseOf(frames, frame)) : null;
    return { id, frame, stance, posture: postureFrom(stance, standing) };
  });
  const usual = new Map(
    [...groupBy(measured, ({ posture }) => posture)].map(([posture, own]) => {
      const stances = own.flatMap(({ stance }) => stance ?? []);
      // With so few, their middle is no usual pose.
      const isKnown = stances.length > 4 && posture !== 'standing' && posture !== 'other';
      return [posture, standing && (isKnown ? usualOf(stances, standing) : standing)];
    }),
  );
  return new Map(
    measured.map(({ id, frame, stance, posture }) => {
      const base = usual.get(posture);
      const isComparable = base !== standing || posture === 'standing' || posture === 'other';
      const traits = stance && base && isComparable ? traitsOf(stance, base) : [];
      const words = [...(posture === 'other' ? [] : [posture]), ...traits.slice(0, 2)];
      const description: Description = {
        id,
        posture,
        text: words.join(' · '),
        tags: Object.fromEntries([posture, ...traits].map((tag) => [tag, 1])),
        sounds: [],
        seconds: 0,
        frames: frame === undefined ? [] : [[frame, frame]],
        likeness: Object.fromEntries(
          Object.values(stance ?? {})
            .flat()
            .map(rounded)
            .entries(),
        ),
      };
      return [id, description];
    }),
  );
}

function waysOf({ seconds, travel, turn, jump }: Summary): string[] {
  const speed = travel / (seconds || 1);
  const goes = Math.abs(travel) > 0.8 && Math.abs(speed) > 0.4;
  return [
    jump > 0.6 && 'jumps',
    goes && (speed < 0 ? 'backs up' : speed > 6 ? 'runs' : 'walks'),
    Math.abs(turn) > 0.7 && `turns ${Math.abs(turn) > 2.6 ? 'round' : turn > 0 ? 'left' : 'right'}`,
  ].filter((way) => way !== false);
}

/** "ct_lickgroom02" is one of the sounds of "lickgroom". */
function soundWord(name: string): string {
  return name.replace(/^[a-z]{1,5}_(?=[a-z])/i, '').replace(/[\d_ ]+$/, '') || name;
}

function sumsBy(
  amounts: ReadonlyMap<number, number>,
  nameOf: (key: number) => string | null,
): [string, number][] {
  return [...groupBy(amounts, ([key]) => nameOf(key))]
    .flatMap(([name, own]): [string, number][] =>
      name ? [[name, own.reduce((sum, [, amount]) => sum + amount, 0)]] : [],
    )
    .sort((one, other) => other[1] - one[1]);
}

/** `ends` are the postures that it starts and ends in, where those are known. */
function describeSummary(
  id: number,
  summary: Summary,
  soundNames: readonly (string | null)[],
  ends: readonly (PostureName | undefined)[],
): Description {
  const { seconds } = summary;
  const shareOf = (tag: string): number => (summary.tags.get(tag) ?? 0) / (seconds || 1);
  const mostly = bestBy(POSTURES, shareOf) ?? 'other';
  const posture = shareOf(mostly) > 0 ? mostly : (ends[0] ?? 'other');
  const [from = posture, to = posture] = ends;
  const ways = waysOf(summary);
  const sounds = sumsBy(summary.sounds, (sound) => soundNames[sound] ?? null);
  const heard = [
    ...sumsBy(summary.sounds, (sound) => (soundNames[sound] ? soundWord(soundNames[sound]) : null)),
    ...sumsBy(summary.cues, cueName).filter(([name]) => !ROUTINE_CUE.test(name)),
  ];
  const [deeds, parts] = [DEEDS, MOVING_PARTS].map((tags) =>
    tags.filter((tag) => shareOf(tag) >= NOTABLE),
  );
  const moving =
    ways.length + (deeds?.length ?? 0) > 0 || from !== to || !parts?.length ? [] : parts;
  const words = [
    from === to ? from : `${from} → ${to}`,
    ...ways,
    ...(deeds ?? []),
    ...(moving.length > 0 ? [moving.length > 2 ? 'whole body' : moving.join(', ')] : []),
    ...heard
      .filter(([, times]) => times >= NOTABLE)
      .slice(0, 2)
      .map(([word]) => word),
    seconds > 0 ? `${Number(seconds.toFixed(1)) || seconds.toFixed(2)} s` : 'no frames',
  ];
  const weighted: [string, number][] = [
    ...[...summary.tags.keys()].map((tag): [string, number] => [tag, shareOf(tag)]),
    ...[...ways, ...ends].flatMap((tag): [string, number][] => (tag ? [[tag, 1]] : [])),
    ...heard,
  ];
  const tags = Object.fromEntries(
    weighted
      .filter(([, weight]) => weight >= RARE)
      .map(([tag, weight]) => [tag, rounded(Math.min(1, weight))]),
  );
  return {
    id,
    posture,
    text: words.filter((word) => word !== 'other').join(' · '),
    tags,
    sounds: sounds.filter(([, times]) => times >= RARE / 4).map(([name]) => name),
    seconds: rounded(seconds),
    frames: summary.opening,
    likeness: { ...tags, length: rounded(Math.log(1 + seconds) / 2) },
  };
}

/**
 * Guesses at what each state, action and unused run of frames is, from the creature's own frames and
 * sound list. Without those it says what the scripts alone can tell.
 */
export function describeCreature(
  controller: Controller,
  frames: FrameSet | null,
  soundNames: readonly (string | null)[],
): Descriptions {
  const states = describeStates(controller, frames);
  const summariser = new Summariser(controller, frames);
  const actions = [...actionsById(controller).values()].map((action) => {
    const summary = summariser.of(action);
    const ends = [action.from, action.to].map((state) =>
      state === controller.wildcard ? undefined : states.get(state)?.posture,
    );
    const [main, seconds = 0] = bestBy([...summary.shows], ([, shown]) => shown) ?? [];
    const hasMain =
      shapeOf(controller, action) === 'container' && main !== undefined && main !== action.id;
    const plays =
      seconds >= summary.seconds / 2
        ? `mostly ${main}`
        : `${main} and ${summary.shows.size - 1} more`;
    const own = describeSummary(action.id, summary, soundNames, ends);
    return hasMain ? { ...own, text: `${own.text} · ${plays}`, isContainer: true } : own;
  });
  const unused = (frames ? unusedRanges(controller, frames) : []).map(({ first, last }) =>
    describeSummary(first, summariser.ofFrames(first, last), soundNames, []),
  );
  return { states, actions: new Map(actions.map((one) => [one.id, one])), unused };
}
