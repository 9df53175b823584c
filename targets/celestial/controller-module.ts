import type { ControllerDocument } from '../../engine/controller/document.ts';
import { hubState } from '../../engine/controller/suggestions.ts';
import { luaComment, luaKey, luaString } from '../../formats/lua/quote.ts';
import { filledLines, localTable, luaFields, luaValue } from '../../formats/lua/table.ts';
import type { Behavior } from '../../runtime/behavior/model.ts';
import { FIRST_SENSES, THINGS, TICKS_PER_SECOND } from '../../runtime/behavior/world.ts';
import { END_TOLERANCE, type ClipSet } from '../../runtime/clips/clip-set.ts';
import { groupBy } from '../../runtime/common/collections.ts';
import { actionsById, allStates, type Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import { inputsOf, loopOfState } from '../../runtime/controller/playable.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import { assemble, type Assembled } from '../baked/assemble.ts';
import PLAYER_LUA from '../lua/code/player.lua?raw';
import { controllerLines, graphSections, heading, joinedSections } from '../lua/sections.ts';
import { BakedJoins } from './baked-joins.ts';
import { CelestialDraft } from './draft.ts';
import CALLS_LUA from './lua/calls.lua?raw';
import CLIPS_LUA from './lua/clips.lua?raw';
import CONTROLLER_LUA from './lua/controller.lua?raw';
import WORLD_LUA from './lua/world.lua?raw';
import { routeLines } from './module-routes.ts';
import { CelestialSteps, STEPS_EXPLANATION } from './steps.ts';

/** Only a loop that never waits takes this many steps in one update. */
const MOST_STEPS = 40_000;

const NO_BEHAVIOR: Behavior = {
  variables: {},
  scenarios: [],
  brain: { kind: 'chain', chains: [], active: '' },
};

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
    'c:set(name, value), c:get(name), c:trigger(name)  for the variables and the senses',
    "c:state()       the current state's name",
    'c:is_idle()     true when a push would start within this tick',
    'c.fault         why a runaway script was last cut short, or nil',
    '',
    'Other options of Controller.new:',
    '',
    'behavior = true  runs the behavior graph, which then pushes the actions',
    'listener         a function(kind, name), told of each "action", "state" and "event"',
    'random           replaces math.random. A table has one each for scripts, behavior and world',
    '',
    'c:set_place(thing, point) tells the behavior where the owner or another thing is, or with nil that',
    'it is gone. c.velocity, with x and z in blocks a second, is how it wants the entity moved.',
  ].map(luaComment);
}

function stateLines({ controller, names: { states } }: CelestialDraft): string[] {
  const lines = (line: (state: number, name: string) => string | false): string[] =>
    allStates(controller).flatMap((state) => {
      const name = states.nameOf(state);
      return (name !== undefined && line(state, name)) || [];
    });
  return [
    `local STATE_COUNT = ${controller.stateCount}`,
    `local FIRST_STATE = ${controller.neutral ?? hubState(controller)}`,
    ...localTable(
      'STATE_IDS',
      lines((state, name) => states.numberOf(name) === state && `${luaKey(name)} = ${state},`),
    ),
    ...localTable(
      'STATE_NAMES',
      lines((state, name) => `${luaKey(state)} = ${luaString(name)},`),
    ),
  ];
}

function valueLines({ behavior, controller, memories }: CelestialDraft, set: ClipSet): string[] {
  const table = (name: string, fields: Parameters<typeof luaFields>[0]): string[] =>
    localTable(name, filledLines(luaFields(fields)));
  return [
    '-- The variables and the senses, and those that the clips follow.',
    ...table('FIRST_VALUES', { ...behavior.variables, ...FIRST_SENSES, fear: 0 }),
    `local INPUTS = ${luaValue(inputsOf(controller))}`,
    '-- Blocks in a unit of the model.',
    `local SCALE = ${luaValue(set.entity.scale ?? 1)}`,
    ...table('THINGS', Object.fromEntries(THINGS.map((thing) => [thing, true]))),
    ...table(
      'MEMORY',
      Object.fromEntries(['first_tick', ...memories.keys()].map((key) => [key, key])),
    ),
  ];
}

function clipLines(set: ClipSet, { closedNames }: Assembled): string[] {
  const lines = set.clips.map(({ key, seconds, loop, events: all }) => {
    const events = all
      .filter(({ time }) => time >= 0 && time <= seconds + END_TOLERANCE)
      .map(({ name, time }) => ({ name, at: Math.min(time, seconds) }));
    const fields = {
      seconds,
      loop,
      as: closedNames.get(key),
      events: events.length > 0 ? events : undefined,
    };
    return `${luaKey(key)} = ${luaValue(fields)},`;
  });
  return ['-- `as` is the copy of a loop that has its seam closed.', ...localTable('CLIPS', lines)];
}

function joinLines({ byOwner }: BakedJoins): string[] {
  const lines = [...byOwner.values()].flatMap((joins) => [
    '{',
    ...[...groupBy(joins, ({ from }) => from)].map(([from, own]) => {
      const ways = own.map(({ to, start, animation }) => {
        const ticks = animation && Math.round(animation.seconds * TICKS_PER_SECOND);
        return [to, { start, clip: animation?.name, ticks }] as const;
      });
      return `  ${luaKey(from)} = ${luaValue(Object.fromEntries(ways))},`;
    }),
    '},',
  ]);
  return [
    '-- By the clip that ends and the one that follows: where to start that, and the baked clip that',
    '-- shows in place of its first ticks.',
    ...localTable('JOINS', lines),
  ];
}

export interface ControllerModule extends Assembled {
  text: string;
  /** Where the module differs from the preview. */
  notes: string[];
}

/** A Lua module that plays the creature in a Celestial mod, and the clips that it needs. */
export function controllerModule(
  modelFileName: string,
  document: ControllerDocument,
  set: ClipSet,
  rule: Rule,
): ControllerModule {
  const draft = new CelestialDraft(document, document.behavior ?? NO_BEHAVIOR, set);
  const { controller, names, notes } = draft;
  const joins = new BakedJoins(controller, set);
  const assembled = assemble(set, joins.animations);
  const steps = new CelestialSteps(draft, set, joins);
  const { brain } = document.behavior ?? {};
  const graph = brain && brain.kind !== 'needs' ? graphSections(draft, brain) : null;
  const actions = new Map(
    [...actionsById(controller).values()].map((action) => [
      action,
      action.scripts.map((script) => steps.convert(script.steps, action)),
    ]),
  );
  const loops = new Map(
    allStates(controller).flatMap((state) => {
      const loop = loopOfState(controller, state, set);
      const step = loop && steps.playing(loop);
      return step ? [[state, step] as const] : [];
    }),
  );
  for (const action of controller.actions) {
    const place = names.action(action.id);
    if (!actions.has(action)) notes.add('a later action has the same id, and is left out.', place);
    else if (names.actions.nameOf(action.id) !== names.actions.uniqueNameOf(action.id))
      notes.add(
        'another action has the same name, so a mod has to push this one by its id.',
        place,
      );
  }
  if (brain?.kind === 'needs')
    notes.add(
      'The module has no animal needs, so your mod pushes the actions. "export animal" writes their preset.',
    );
  if (steps.hasJoinings)
    notes.add(
      'A transition is baked from the end of the clip before it. From the middle of a clip, or from a blend, it is a plain fade.',
    );
  if (!joins.isComplete)
    notes.add(
      'There are more transitions than one model should hold, so the last are plain fades.',
    );

  const converted = {
    actions,
    loops,
    explanation: STEPS_EXPLANATION,
    fieldsOf: steps.fieldsOf.bind(steps),
  };
  const text = joinedSections([
    headerLines(modelFileName, controller, names),
    graph?.tables ?? [],
    [heading('The controller'), ...stateLines(draft)],
    valueLines(draft, set),
    clipLines(set, assembled),
    controllerLines(draft, converted, MOST_STEPS),
    localTable(
      'BLENDS',
      [...steps.blends.values()].map(({ fields }) => `${luaValue(fields)},`),
    ),
    joinLines(joins),
    routeLines(routerFor(controller, rule), draft),
    PLAYER_LUA,
    CLIPS_LUA,
    CALLS_LUA,
    ...(graph ? [WORLD_LUA, ...graph.code] : []),
    CONTROLLER_LUA,
  ]);
  // A behavior with faults still exports, since the controller works without it.
  return { ...assembled, text, notes: [...draft.errors.sentences, ...notes.sentences] };
}
