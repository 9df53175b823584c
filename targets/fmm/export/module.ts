import { luaComment, luaKey, luaString } from '../../../formats/lua/quote.ts';
import { indented, localTable, luaValue } from '../../../formats/lua/table.ts';
import type { Machine, PriorityChains } from '../../../runtime/behavior/model.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import PLAYER_LUA from '../../lua/code/player.lua?raw';
import { graphSections, heading, joinedSections } from '../../lua/sections.ts';
import { ID_PREFIX } from '../simulation/module.ts';
import { WALKING_PACE, paceFor } from '../simulation/motion.ts';
import type { Draft } from './draft.ts';
import BEHAVIOR_LUA from './lua/behavior.lua?raw';
import MOVEMENT_LUA from './lua/movement.lua?raw';
import PLACES_LUA from './lua/places.lua?raw';
import PLAYBACK_LUA from './lua/playback.lua?raw';
import { placeLines } from './places.ts';
import { repertoireLines } from './repertoire-lines.ts';
import { noteRepertoire } from './repertoire-notes.ts';
import { repertoireOf } from './repertoire.ts';
import { declareVariables } from './words.ts';

function headerLines({ options }: Draft, brain: Machine | PriorityChains): string[] {
  const kind = brain.kind === 'machine' ? 'state machine' : 'priority chain';
  return [
    `The ${kind} of ${options.species}, with its animation controller, exported by Segue.`,
    'It belongs in plugins/FreeMinecraftModels/pet_behaviors/. Run /fmm reload after a change.',
    'Exporting again replaces this file, so tune the settings in a pet file, or edit a copy.',
  ].map(luaComment);
}

function settingLines({ settings }: Draft): string[] {
  const lines = [...settings].map(
    ([name, { value, help }]) =>
      `${luaKey(name)} = ${luaValue(value)},${help ? ` ${luaComment(help)}` : ''}`,
  );
  return [
    '-- A pet file can change these. Distances are in blocks, and chances are out of 100.',
    ...localTable('SETTINGS', lines),
  ];
}

function memoryLines({ name, memories, variables }: Draft): string[] {
  return [
    ...localTable(
      'MEMORY',
      [...memories.keys()].map((key) => `${key} = ${luaString(`${name}_${key}`)},`),
    ),
    '',
    '-- The memory of each variable, with the setting that it starts as.',
    ...localTable(
      'VARIABLES',
      [...variables.values()].map(
        ({ memory, setting }) => `${luaKey(memory)} = ${luaString(setting)},`,
      ),
    ),
  ];
}

function bodyLines({ options, moves }: Draft): string[] {
  const flies = options.locomotion === 'FLYING';
  const cruise = flies
    ? [
        '-- Turns blocks a second into the cruise of steer_to, which for a flyer is blocks a tick.',
        `local CRUISE_PER_SPEED = 1 / ${TICKS_PER_SECOND}`,
      ]
    : [
        `-- Turns blocks a second into the cruise of steer_to, for a body that walks ${WALKING_PACE} blocks a tick.`,
        `local CRUISE_PER_SPEED = 1 / (${TICKS_PER_SECOND} * ${paceFor(1)} * ${WALKING_PACE})`,
      ];
  return [`local FLIES = ${flies}`, ...(moves ? cruise : [])];
}

const CONTROLS = 'controls = { ai.controls.move, ai.controls.look },';

function behaviorLines(fields: readonly string[]): string[] {
  return indented(['ai.behavior {', ...indented(fields), '},']);
}

function declarationLines({ name, memories, variables, options }: Draft): string[] {
  const id = luaString(ID_PREFIX + name);
  const types = [
    ...[...memories].map(([key, type]) => [`${name}_${key}`, type] as const),
    ...[...variables.values()].map(({ memory, type }) => [memory, type] as const),
  ];
  const precedence = options.keepsOwnerFirst
    ? ['-- After stay (5) and follow_owner (10), and before all that roams.', 'priority = 12,']
    : ['-- Before stay (5) and follow_owner (10).', 'priority = 3,'];
  return [
    'return ai.module {',
    ...indented([
      `id = ${id}, revision = 1,`,
      'settings = SETTINGS,',
      'memories = {',
      ...indented(types.map(([memory, type]) => `${luaKey(memory)} = ${luaString(type)},`)),
      '},',
      'behaviors = {',
      ...behaviorLines([
        `id = ${id},`,
        ...precedence,
        CONTROLS,
        `can_start = function(c) return ${options.keepsOwnerFirst ? 'not c.pet.staying and ' : ''}is_free(c) end,`,
        'start = start, tick = tick, stop = stop,',
      ]),
      ...behaviorLines([
        `id = ${luaString(`${ID_PREFIX}${name}/get_up`)},`,
        '-- Before all but migrate (1).',
        'priority = 2,',
        CONTROLS,
        'can_start = has_to_get_up, tick = get_up, stop = stop_getting_up,',
      ]),
      '},',
    ]),
    '}',
  ];
}

/** The parts that an author would change come first, and the code that runs them after. */
export function moduleText(draft: Draft, brain: Machine | PriorityChains): string {
  draft.memories.set('first_tick', 'integer').set('started_at', 'position');
  declareVariables(draft);
  // The graph goes first, as it decides which events, things and settings the rest has to hold.
  const graph = graphSections(draft, brain);
  const repertoire = repertoireOf(draft);
  noteRepertoire(draft, repertoire);
  return joinedSections([
    headerLines(draft, brain),
    settingLines(draft),
    graph.tables,
    [heading('The controller'), ...repertoireLines(draft, repertoire)],
    [heading('The pet and its world'), ...bodyLines(draft)],
    memoryLines(draft),
    placeLines(draft),
    PLAYER_LUA,
    PLAYBACK_LUA,
    PLACES_LUA,
    draft.moves ? MOVEMENT_LUA : '',
    ...graph.code,
    BEHAVIOR_LUA,
    declarationLines(draft),
  ]);
}
