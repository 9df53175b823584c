import { changedParts } from '../../engine/controller/diff.ts';
import {
  actionIn,
  effectiveController,
  type ControllerDocument,
} from '../../engine/controller/document.ts';
import { calleesOf } from '../../engine/controller/references.ts';
import { EditError } from '../../engine/errors.ts';
import { withChange } from './change.ts';
import { actionOf, lowest, shifted, type Numbering } from './numbering.ts';
import { fingerprintOf, scriptOf, type Patch } from './patch.ts';

/** What the project records on each action that a patch brings. It is the same whatever the patch's title and names are. */
export function markOf({ actions, changes }: Patch, id: number): string {
  return `${fingerprintOf([actions.map(({ from, to, scripts }) => [from, to, scripts]), changes])} ${id}`;
}

/** With the patch's actions `by` higher. Its states are wherever those actions, and the ones that it reconnects, lead. */
function numberingBy(document: ControllerDocument, patch: Patch, by: number): Numbering {
  const states = patch.states.map(({ id }) => id).sort((one, other) => one - other);
  const ends = (['from', 'to'] as const).flatMap((end) => [
    ...patch.actions.map((own) => [own[end], actionIn(document, own.id + by)?.[end]]),
    ...patch.changes.map(({ action, set }) => [set[end]?.[1], actionIn(document, action)?.[end]]),
  ]);
  const [own, there] =
    ends.find(
      ([state = -1, here = -1]) =>
        states.includes(state) && here >= (document.parent?.controller.stateCount ?? 0),
    ) ?? [];
  const base = own === undefined || there === undefined ? null : there - states.indexOf(own);
  return {
    actions: shifted(patch.actions, by),
    states: new Map(base === null ? [] : states.map((state, place) => [state, base + place])),
  };
}

function hasChanges(
  document: ControllerDocument,
  { changes, deletes }: Patch,
  numbering: Numbering,
): boolean {
  try {
    return (
      deletes.every(({ id }) => !actionIn(document, id)) &&
      changes.every((change) => {
        const action = actionIn(document, change.action);
        const isUnmoved = [change.set.from, change.set.to].some(
          (values) =>
            values &&
            action &&
            values[0] === (values === change.set.from ? action.from : action.to),
        );
        return action && !isUnmoved && withChange(action, change, numbering, 'complete') === action;
      })
    );
  } catch (error) {
    if (error instanceof EditError) return false;
    throw error;
  }
}

/**
 * Where a patch is in a file that has it, though the user may have edited it since. The project's record
 * says so, or where the SCP has come without one, what the actions hold and which hosts play them.
 */
export function presentNumbering(document: ControllerDocument, patch: Patch): Numbering | null {
  if (patch.actions.length === 0) {
    const numbering = numberingBy(document, patch, 0);
    return hasChanges(document, patch, numbering) ? numbering : null;
  }
  const { actions } = effectiveController(document);
  const markAt = (id: number): string | undefined => document.labels.actions[id]?.patch;
  for (const own of patch.actions) {
    const mark = markOf(patch, own.id);
    const marked = actions.find(({ id }) => markAt(id) === mark);
    if (marked) return numberingBy(document, patch, marked.id - own.id);
  }

  const isNew = (id: number): boolean => patch.actions.some((own) => own.id === id);
  const plays = patch.changes.flatMap(({ action, addScripts }) =>
    calleesOf({ id: action, from: 0, to: 0, flagged: false, scripts: addScripts.map(scriptOf) })
      .filter(isNew)
      .map((id) => ({ host: actionIn(document, action), id })),
  );
  function isThere(numbering: Numbering): boolean {
    if ([...numbering.actions.values()].some(markAt)) return false;
    if (
      !plays.every(
        ({ host, id }) => host && calleesOf(host).includes(numbering.actions.get(id) ?? -1),
      )
    )
      return false;
    const alike = patch.actions.filter((own) => {
      const there = actionIn(document, numbering.actions.get(own.id) ?? -1);
      return there && changedParts(there, actionOf(own, numbering)).length === 0;
    });
    return plays.length > 0
      ? alike.length > patch.actions.length / 2
      : alike.length === patch.actions.length;
  }
  // A new action may be a copy of one of the game's own, and those have lower numbers.
  const first = lowest(patch.actions);
  return (
    actions
      .filter(({ id }) => id >= first)
      .map(({ id }) => numberingBy(document, patch, id - first))
      .find(isThere) ?? null
  );
}
