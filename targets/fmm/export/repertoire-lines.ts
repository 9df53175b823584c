import { luaKey } from '../../../formats/lua/quote.ts';
import { indented, localTable, luaValue } from '../../../formats/lua/table.ts';
import { groupBy } from '../../../runtime/common/collections.ts';
import { controllerLines } from '../../lua/sections.ts';
import { END_ANIMATION } from '../simulation/clip-faults.ts';
import type { Draft } from './draft.ts';
import type { Repertoire } from './repertoire.ts';

const STEPS_EXPLANATION = [
  '--   play    an animation, to its end or for `seconds`. A loop goes on until another replaces it',
  '--           `after` names, by the animation before it, one that plays its first pass with a fade',
  '--   wait    seconds;  raise  an event;  stop  the animation',
];

/** Keeps a tick under the plugin's 20,000 instructions. Steps past it wait for the next tick. */
const MOST_STEPS = 100;

function routeLines(draft: Draft, { routes }: Repertoire): string[] {
  return [...groupBy(routes, ({ from }) => from)].flatMap(([from, own]) => [
    `${luaKey(draft.poseKey(from))} = {`,
    ...indented(
      own.map(
        ({ to, actions }) =>
          `${luaKey(draft.poseKey(to))} = ${luaValue(actions.map((id) => draft.actionKey(id)))},`,
      ),
    ),
    '},',
  ]);
}

export function repertoireLines(draft: Draft, repertoire: Repertoire): string[] {
  const { animations, firstPose, standingPose, walkingPose } = repertoire;
  return [
    '-- The plugin does not tell how long an animation is, so change these when the model changes.',
    '-- `as` is its name in the model, where that differs, and `held` the animation that holds its last frame.',
    ...localTable(
      'ANIMATIONS',
      [...animations].map(([name, animation]) => `${luaKey(name)} = ${luaValue(animation)},`),
    ),
    '',
    ...controllerLines(draft, { ...repertoire, explanation: STEPS_EXPLANATION }, MOST_STEPS),
    '',
    '-- The actions that lead from one pose to another. Where there are none, the pose jumps.',
    ...localTable('ROUTES', routeLines(draft, repertoire)),
    '',
    `local FIRST_POSE = ${luaValue(draft.poseKey(firstPose))}`,
    `local STANDING_POSE = ${luaValue(draft.poseKey(standingPose))}`,
    `local WALKING_POSE = ${luaValue(draft.poseKey(walkingPose))}`,
    '-- The plugin cannot stop an animation, so this one, which has no keys, is played in its place.',
    `local END_ANIMATION = ${luaValue(END_ANIMATION)}`,
  ];
}
