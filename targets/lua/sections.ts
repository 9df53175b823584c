import { luaKey } from '../../formats/lua/quote.ts';
import {
  filledLines,
  indented,
  localTable,
  luaFields,
  luaValue,
  stepLines,
  type LuaFields,
  type LuaStep,
} from '../../formats/lua/table.ts';
import type { Machine, PriorityChains } from '../../runtime/behavior/model.ts';
import { RUN_LIMITS } from '../../runtime/common/limits.ts';
import type { Action } from '../../runtime/controller/model.ts';
import { chainLines } from './chain.ts';
import CHAIN_LUA from './code/chain.lua?raw';
import CONDITIONS_LUA from './code/conditions.lua?raw';
import MACHINE_LUA from './code/machine.lua?raw';
import type { Key, ModuleDraft } from './draft.ts';
import { machineLines } from './machine.ts';

// The parts of a module that are the same for every game.

const HEADING_WIDTH = 102;

export function heading(title: string): string {
  return `-- ${title} `.padEnd(HEADING_WIDTH, '-');
}

/** A section is its lines, or the text of a file of fixed code. */
export function joinedSections(sections: readonly (string | readonly string[])[]): string {
  const texts = sections.map((one) =>
    typeof one === 'string' ? one.trimEnd().replaceAll('\r\n', '\n') : one.join('\n'),
  );
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}

/** A graph's tables, and the code that runs them, which goes after the player's and defines `decide`. */
export function graphSections(
  draft: ModuleDraft,
  brain: Machine | PriorityChains,
): { tables: string[]; code: string[] } {
  const isMachine = brain.kind === 'machine';
  return {
    tables: [
      '-- The graph can use these. They are defined further down.',
      'local about, chance, clock, distance, event, finite, in_pose, in_state, flee_from, go_to, wander',
      '',
      heading('The graph'),
      ...(isMachine ? machineLines(draft, brain) : chainLines(draft, brain)),
    ],
    code: [CONDITIONS_LUA, isMachine ? MACHINE_LUA : CHAIN_LUA],
  };
}

const ACTIONS_EXPLANATION = [
  '-- An action leads from one pose to another, and plays one of its scripts, chosen at random. With no',
  '-- `from` it needs no route, and with no `to` it leaves the pose as it was. One that `interrupts` cuts',
  '-- short what is playing, unless that has a `guard`: for so many seconds, or until that event.',
  '-- As a count, a percentage or an action, { low, high } is a random whole number. A step is one of:',
  '--   call    the route to an action, then the action; `recall` repeats a `store`d script',
  '--   route   only the route to an action',
  '--   times   its `steps`, this often',
  '--   chance  its `steps` this often in 100, or else those under `otherwise`',
  '--   finish  ends the script',
];

/** A controller in the steps of one game. */
export interface ConvertedController {
  actions: ReadonlyMap<Action, readonly (readonly LuaStep[])[]>;
  /** By state, the step that loops there. */
  loops: ReadonlyMap<number, LuaStep>;
  /** Comment lines on the game's own steps. */
  explanation: readonly string[];
  fieldsOf?: (action: Action) => LuaFields;
}

/** The tables that player.lua reads. It runs no more than `mostSteps` in one go. */
export function controllerLines(
  draft: ModuleDraft,
  { actions, loops, explanation, fieldsOf }: ConvertedController,
  mostSteps: number,
): string[] {
  const { wildcard, terminal = [] } = draft.controller;
  const pose = (state: number): Key | undefined =>
    state === wildcard ? undefined : draft.poseKey(state);
  const actionLines = [...actions].flatMap(([action, scripts]) => {
    const fields = luaFields({
      from: pose(action.from),
      to: pose(action.to),
      interrupts: action.interrupts === true || undefined,
      guard: action.protectedUntil,
      ...fieldsOf?.(action),
    });
    const head = `${luaKey(draft.actionKey(action.id))} = { ${[...fields, 'scripts = {'].join(', ')}`;
    const bodies = scripts.flatMap((steps) => {
      const lines = stepLines(steps);
      const isShort = lines.length === 1 && steps[0]?.comment === undefined;
      return isShort ? [`{ ${lines[0]?.slice(0, -1)} },`] : ['{', ...indented(lines), '},'];
    });
    return bodies.length === 1
      ? [`${head} ${bodies[0]?.slice(0, -1)} } },`]
      : [head, ...indented(bodies), '} },'];
  });
  const named = [...actions.keys()].filter(({ id }) => draft.actionKey(id) !== id);
  return [
    ...ACTIONS_EXPLANATION,
    ...explanation,
    ...localTable('ACTIONS', actionLines),
    '',
    ...localTable(
      'ACTION_KEYS',
      filledLines(named.map(({ id }) => `${luaKey(id)} = ${luaValue(draft.actionKey(id))}`)),
    ),
    '-- What plays in each pose after an interruption.',
    ...localTable(
      'LOOPS',
      [...loops].map(([state, step]) => `${luaKey(draft.poseKey(state))} = ${luaValue(step)},`),
    ),
    '-- Only an action that starts in one of these poses can leave it.',
    ...localTable(
      'TERMINAL',
      terminal.map((state) => `${luaKey(draft.poseKey(state))} = true,`),
    ),
    '-- Calls inside calls, and steps in one tick.',
    `local MOST_DEPTH, MOST_STEPS = ${RUN_LIMITS.depth}, ${mostSteps}`,
  ];
}
