import { luaKey } from '../../../formats/lua/quote.ts';
import {
  indented,
  localTable,
  luaFields,
  luaValue,
  stepLines,
} from '../../../formats/lua/table.ts';
import { groupBy } from '../../../runtime/common/collections.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { END_ANIMATION } from '../simulation/clip-faults.ts';
import type { Draft, Key } from './draft.ts';
import type { Repertoire } from './repertoire.ts';
import type { PetStep } from './steps.ts';

const ACTIONS_EXPLANATION = [
  '-- An action leads from one pose to another, and plays one of its scripts, chosen at random.',
  '-- A step is one of these. As a count or a percentage, { low, high } is a random whole number.',
  '--   play    an animation, to its end or for `seconds`. A loop goes on until another replaces it',
  '--           `after` names, by the animation before it, one that plays its first pass with a fade',
  '--   call    the route to an action (or to one of a list), then the action',
  '--   route   only the route to an action',
  '--   times   its `steps`, this often',
  '--   chance  its `steps` this often in 100, or else those under `otherwise`',
  '--   wait    seconds;  raise  an event;  stop  the animation;  finish  the script',
];

function actionLines(draft: Draft, action: Action, scripts: readonly PetStep[][]): string[] {
  const pose = (state: number): Key | undefined =>
    state === draft.controller.wildcard ? undefined : draft.poseKey(state);
  const fields = [...luaFields({ from: pose(action.from), to: pose(action.to) }), 'scripts = {'];
  const head = `${luaKey(draft.actionKey(action.id))} = { ${fields.join(', ')}`;
  const bodies = scripts.flatMap((steps) => {
    const lines = stepLines(steps);
    const isShort = lines.length === 1 && steps[0]?.comment === undefined;
    return isShort ? [`{ ${lines[0]?.slice(0, -1)} },`] : ['{', ...indented(lines), '},'];
  });
  return bodies.length === 1
    ? [`${head} ${bodies[0]?.slice(0, -1)} } },`]
    : [head, ...indented(bodies), '} },'];
}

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
  const { actions, animations, firstPose, standingPose, walkingPose } = repertoire;
  return [
    '-- The plugin does not tell how long an animation is, so change these when the model changes.',
    '-- `as` is its name in the model, where that differs, and `held` the animation that holds its last frame.',
    ...localTable(
      'ANIMATIONS',
      [...animations].map(([name, animation]) => `${luaKey(name)} = ${luaValue(animation)},`),
    ),
    '',
    ...ACTIONS_EXPLANATION,
    ...localTable(
      'ACTIONS',
      [...actions].flatMap(([action, scripts]) => actionLines(draft, action, scripts)),
    ),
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
