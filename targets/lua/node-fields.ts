import { luaString } from '../../formats/lua/quote.ts';
import { indented, luaValue } from '../../formats/lua/table.ts';
import { compileExpression } from '../../runtime/behavior/conditions/compile.ts';
import type { Assignment } from '../../runtime/behavior/model.ts';
import type { Movement } from '../../runtime/behavior/world.ts';
import { findAction } from '../../runtime/controller/model.ts';
import type { ModuleDraft, Site } from './draft.ts';
import { expressionLua } from './expressions.ts';

const LONGEST_INLINE = 56;

/** `<opening>function(c, visit) return <lua> end<closing>`, on one line if it is short. */
export function returning(opening: string, lua: string, closing: string): string[] {
  const head = `${opening}function(c, visit)`;
  return lua.length + opening.length <= LONGEST_INLINE
    ? [`${head} return ${lua} end${closing}`]
    : [head, `  return ${lua}`, `end${closing}`];
}

export function pushedAction(draft: ModuleDraft, id: number, { place }: Site): string {
  if (!findAction(draft.controller, id))
    draft.notes.add(`there is no action ${id}, so pushing it plays nothing.`, place);
  return luaValue(draft.actionKey(id));
}

export function setField(
  draft: ModuleDraft,
  sets: readonly Assignment[] | undefined,
  site: Site,
): string[] {
  const { variables } = draft.behavior;
  const lines = (sets ?? []).flatMap(({ variable, to }) => {
    if (!Object.hasOwn(variables, variable)) {
      draft.notes.add(`"${variable}" is not a variable, so setting it is left out.`, site.place);
      return [];
    }
    const type = typeof variables[variable] === 'number' ? 'number' : 'boolean';
    const assignment = { ...site, details: [`set ${variable}`, to] };
    return draft.write(variable, expressionLua(draft, to, type, assignment)) ?? [];
  });
  return lines.length === 0 ? [] : ['set = function(c, visit)', ...indented(lines), 'end,'];
}

/** Turns off the triggers that a condition reads, once it has been acted on. */
export function resetField(draft: ModuleDraft, condition: string): string[] {
  const { reads } = compileExpression(condition, 'boolean', draft.scope);
  const statements = (draft.behavior.triggers ?? [])
    .filter((name) => reads.includes(name))
    .flatMap((name) => draft.write(name, 'false') ?? []);
  return statements.length === 0 ? [] : [`reset = function(c) ${statements.join('; ')} end`];
}

/** Each game's module defines these three functions. */
export function movementCall(movement: Movement, speed: string): string {
  if (movement.kind === 'wander') return `wander(c, ${speed})`;
  const verb = movement.kind === 'goTo' ? 'go_to' : 'flee_from';
  return `${verb}(c, ${luaString(movement.thing)}, ${speed})`;
}

export function moveField(
  draft: ModuleDraft,
  movement: Movement | undefined,
  site: Site,
): string[] {
  const call = movement && draft.move(movement, site);
  return call ? [`move = function(c) return ${call} end,`] : [];
}
