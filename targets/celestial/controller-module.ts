import { effectiveController, type ControllerDocument } from '../../engine/controller/document.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { hubState } from '../../engine/controller/suggestions.ts';
import { LIMITS } from '../../engine/limits.ts';
import { luaComment, luaKey, luaString } from '../../formats/lua/quote.ts';
import { localTable, luaValue } from '../../formats/lua/table.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { actionsById, allStates, type Controller } from '../../runtime/controller/model.ts';
import type { NameTable, Names } from '../../runtime/controller/names.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import { ENDLESS_LOOP } from '../../runtime/controller/steps.ts';
import CLIPS_LUA from './lua/clips.lua?raw';
import CONTROLLER_LUA from './lua/controller.lua?raw';
import SCRIPTS_LUA from './lua/scripts.lua?raw';
import { actionLines } from './module-actions.ts';
import { moduleNotes } from './module-notes.ts';
import { routeLines } from './module-routes.ts';

function firstState(controller: Controller): number {
  return controller.neutral ?? hubState(controller);
}

function headerLines(modelFileName: string, controller: Controller, names: Names): string[] {
  const state = hubState(controller);
  const resting = controller.actions.find(({ from, to }) => from === state && to === state);
  const id = (resting ?? controller.actions[0])?.id ?? 0;
  const start = luaValue(names.states.uniqueNameOf(state) ?? state);
  const action = luaValue(names.actions.uniqueNameOf(id) ?? id);
  return [
    `The animation controller for ${modelFileName}, exported by Segue. Export it again after any`,
    'change to the clips, since it holds their lengths.',
    '',
    'Give the entity type its model with cl.render.entity_model, and load this file as Controller.',
    'Then, on the server, make one controller for each entity and update it on every tick:',
    '',
    `  local c = Controller.new(entity, { state = ${start} })`,
    '',
    '  cl.on("entity.tick", function(event)',
    '    if event.client then return end',
    '    local c = controller_of(event.entity) -- wherever your mod keeps it',
    '    c:update()',
    `    if c:is_idle() then c:push(${action}) end`,
    '  end, { filter = "my_mod:creature" })',
    '',
    'c:push(action)  queues an action, by name or id, and the transitions that lead to it',
    'c:interrupt()   drops what is playing and all that waits',
    'c:update(dt)    moves time on; by one tick (0.05 s) if dt is not given',
    "c:state()       the current state's name",
    'c:is_idle()     true when a push would start within this tick',
    'c.fault         why a runaway script was last cut short, or nil',
  ].map(luaComment);
}

function idLines(numbers: Iterable<number>, table: NameTable): string[] {
  return [...numbers].flatMap((number) => {
    const name = table.uniqueNameOf(number);
    return name === undefined ? [] : [`${luaKey(name)} = ${number},`];
  });
}

function stateLines(controller: Controller, { states }: Names): string[] {
  const named = allStates(controller).flatMap((state) => {
    const name = states.nameOf(state);
    return name === undefined ? [] : [`${luaKey(state)} = ${luaString(name)},`];
  });
  return [
    `local STATE_COUNT = ${controller.stateCount}`,
    `local FIRST_STATE = ${firstState(controller)}`,
    '-- An action from this state needs no route, and one to it leaves the state as it was.',
    `local WILDCARD = ${controller.wildcard ?? 'nil'}`,
    '-- Only an action that starts in one of these can leave it.',
    ...localTable(
      'TERMINAL',
      (controller.terminal ?? []).map((state) => `${luaKey(state)} = true,`),
    ),
    ...localTable('STATE_IDS', idLines(allStates(controller), states)),
    ...localTable('STATE_NAMES', named),
  ];
}

/** A Lua module that plays the controller in a Celestial mod, and notes on what it cannot carry. */
export function controllerModule(
  modelFileName: string,
  document: ControllerDocument,
  set: ClipSet,
  rule: Rule,
): { text: string; notes: string[] } {
  const controller = effectiveController(document);
  const names = namesOf(document);
  const clips = set.clips.map(
    ({ key, seconds, loop }) => `${luaKey(key)} = ${luaValue({ seconds, loop })},`,
  );
  const sections = [
    headerLines(modelFileName, controller, names),
    localTable('ACTION_IDS', idLines(actionsById(controller).keys(), names.actions)),
    stateLines(controller, names),
    localTable('CLIPS', clips),
    actionLines(controller, names, set),
    routeLines(routerFor(controller, rule), names),
    [
      '-- A loop with this count never ends.',
      `local ENDLESS = ${ENDLESS_LOOP}`,
      '-- Calls inside calls.',
      `local MOST_DEPTH = ${LIMITS.depth}`,
    ],
    ...[CLIPS_LUA, SCRIPTS_LUA, CONTROLLER_LUA].map((text) => text.trimEnd().split(/\r?\n/)),
  ];
  return {
    text: `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`,
    notes: moduleNotes(controller, names, set),
  };
}
