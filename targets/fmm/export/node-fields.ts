import { luaString } from '../../../formats/lua/quote.ts';
import { indented, luaValue } from '../../../formats/lua/table.ts';
import type { Assignment } from '../../../runtime/behavior/model.ts';
import { TICKS_PER_SECOND, type Movement } from '../../../runtime/behavior/world.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import { WALKING_PACE, paceFor } from '../simulation/motion.ts';
import type { Draft, Site } from './draft.ts';
import { expressionLua } from './expressions.ts';
import { needThing } from './places.ts';

const WANDER_RADIUS = 4;
/** In blocks a second. */
const SLOWEST_WALK = Number((paceFor(0) * WALKING_PACE * TICKS_PER_SECOND).toFixed(2));
const LONGEST_INLINE = 56;

/** `<opening>function(c, visit) return <lua> end<closing>`, on one line if it is short. */
export function returning(opening: string, lua: string, closing: string): string[] {
  const head = `${opening}function(c, visit)`;
  return lua.length + opening.length <= LONGEST_INLINE
    ? [`${head} return ${lua} end${closing}`]
    : [head, `  return ${lua}`, `end${closing}`];
}

export function pushedAction(draft: Draft, id: number, { place }: Site): string {
  if (!findAction(draft.controller, id))
    draft.notes.add(`there is no action ${id}, so pushing it plays nothing.`, place);
  return luaValue(draft.actionKey(id));
}

export function setField(
  draft: Draft,
  sets: readonly Assignment[] | undefined,
  site: Site,
): string[] {
  const lines = (sets ?? []).flatMap(({ variable, to }) => {
    const kept = draft.variables.get(variable);
    if (!kept) {
      draft.notes.add(`"${variable}" is not a variable, so setting it is left out.`, site.place);
      return [];
    }
    const isNumber = kept.type === 'number';
    const assignment = { ...site, details: [`set ${variable}`, to] };
    const value = expressionLua(draft, to, isNumber ? 'number' : 'boolean', assignment);
    return `c.memory:set(${luaString(kept.memory)}, ${isNumber ? `finite(${value})` : value})`;
  });
  return lines.length === 0 ? [] : ['set = function(c, visit)', ...indented(lines), 'end,'];
}

function movementCall(draft: Draft, movement: Movement, site: Site): string {
  const speed = draft.setting(site, 'speed', movement.speed, { help: 'Blocks a second' });
  if (movement.kind === 'wander') {
    draft.sharedSetting('wander_radius', WANDER_RADIUS);
    draft.memories.set('wander_goal', 'position');
    return `wander(c, ${speed})`;
  }
  needThing(draft, movement.thing, site);
  const verb = movement.kind === 'goTo' ? 'go_to' : 'flee_from';
  return `${verb}(c, ${luaString(movement.thing)}, ${speed})`;
}

export function moveField(draft: Draft, movement: Movement | undefined, site: Site): string[] {
  if (!movement) return [];
  const { notes, options } = draft;
  if (options.locomotion === 'STATIONARY') {
    notes.add('a stationary pet cannot move, so it plays the actions where it is.', site.place);
    return [];
  }
  if (options.locomotion !== 'FLYING' && movement.speed > 0 && movement.speed < SLOWEST_WALK)
    notes.add(
      `a pet that walks or swims cannot go slower than about ${SLOWEST_WALK} blocks a second, so it goes at that.`,
      site.place,
    );
  if (options.keepsOwnerFirst && movement.kind === 'fleeFrom' && movement.thing === 'owner')
    notes.add(
      'an owned pet flees only as far as its follow distance, where follow_owner brings it back.',
      site.place,
    );
  draft.moves = true;
  return [`move = function(c) return ${movementCall(draft, movement, site)} end,`];
}
