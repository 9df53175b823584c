import { changedParts } from '../../engine/controller/diff.ts';
import {
  effectiveController,
  lacksParent,
  type ControllerDocument,
} from '../../engine/controller/document.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import { calleesOf } from '../../engine/controller/references.ts';
import { looksLikeSameSpecies } from '../../engine/controller/species.ts';
import { EditError } from '../../engine/errors.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { ascending, filterKeys, sameData } from '../../runtime/common/collections.ts';
import {
  actionsById,
  findAction,
  touchedStates,
  type Action,
} from '../../runtime/controller/model.ts';
import type { Script } from '../../runtime/controller/steps.ts';
import { editBetween, likeness, withCopiesLeftOut } from './lines.ts';
import { namingOf, speciesOf, wordsOf } from './name-pack.ts';
import {
  SETTING_NAMES,
  fingerprintOf,
  fingerprintsOf,
  plainTextOf,
  scriptOf,
  settingOf,
  stockAction,
  type Change,
  type Patch,
  type PatchAction,
} from './patch.ts';

const textOf = (script: Script): string => printScript(script, NO_NAMES);

/** Those of `scripts` that are left when each of `others` has taken one like it away. */
function beyond(scripts: readonly Script[], others: readonly Script[]): Script[] {
  const left = [...scripts];
  for (const text of others.map(plainTextOf)) {
    const index = left.findIndex((script) => plainTextOf(script) === text);
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}

function changeOf(old: Action, now: Action): Change[] {
  const [gone, come] = [beyond(old.scripts, now.scripts), beyond(now.scripts, old.scripts)];
  const [added, removed] = [[...come], [...gone]];
  const pairs = gone.flatMap((was) => come.map((is) => ({ was, is, likeness: likeness(was, is) })));
  const editScripts = pairs
    .sort((one, other) => other.likeness - one.likeness)
    .flatMap(({ was, is }) => {
      if (!removed.includes(was) || !added.includes(is)) return [];
      removed.splice(removed.indexOf(was), 1);
      added.splice(added.indexOf(is), 1);
      return editBetween(was, plainTextOf(is));
    });
  const moved = [...gone, ...come].map(plainTextOf);
  const repeats = beyond(old.scripts, gone)
    .map(plainTextOf)
    .filter((text) => moved.includes(text))
    .map(fingerprintOf);
  const set = SETTING_NAMES.filter((name) => settingOf(old, name) !== settingOf(now, name)).map(
    (name): [string, [number, number]] => [name, [settingOf(old, name), settingOf(now, name)]],
  );
  // Scripts are picked at random, so their order is no change.
  if (gone.length + come.length + set.length === 0) return [];
  return [
    {
      action: old.id,
      set: Object.fromEntries(set),
      addScripts: added.map(textOf),
      removeScripts: removed.map(plainTextOf),
      repeats,
      editScripts,
    },
  ];
}

function carried(
  document: ControllerDocument,
  { id, from, to, flagged, fields, scripts }: Action,
): PatchAction {
  const { partner } = document.labels.actions[id] ?? {};
  return {
    id,
    ...wordsOf(document, 'actions', id),
    from,
    to,
    flagged: flagged || undefined,
    fields,
    partner,
    scripts: scripts.map(textOf),
  };
}

/** What leads from one document to the other. Throws an `EditError` if no patch can. */
export function makePatch(
  before: ControllerDocument,
  after: ControllerDocument,
  title: string,
  notes?: string,
): Patch {
  const [old, now] = [effectiveController(before), effectiveController(after)];
  if (!looksLikeSameSpecies(old, now))
    throw new EditError(
      'The two are not of one species: their neutral and wildcard states differ.',
    );
  const fresh = [...actionsById(now).values()]
    .filter(({ id }) => !findAction(old, id))
    .sort((one, other) => one.id - other.id);
  const gone = [...actionsById(old).values()].filter(({ id }) => !findAction(now, id));
  if (fresh.length + gone.length > 0 && (lacksParent(before) || lacksParent(after)))
    throw new EditError(
      'Choose this breed’s species first: without it, a new action cannot be told from one of the species that the breed overrides.',
    );
  const changes = [...actionsById(old).values()].flatMap((action) => {
    const other = findAction(now, action.id);
    return other && changedParts(action, other).length > 0 ? changeOf(action, other) : [];
  });
  const states = [...touchedStates(now)].filter((state) => state >= old.stateCount).sort(ascending);
  if (fresh.length + gone.length + changes.length === 0)
    throw new EditError(
      'No action differs between the two, so a patch would be empty. Names alone are shared as a name pack.',
    );

  const written = changes.flatMap(({ action, addScripts, editScripts }) => {
    const own = findAction(now, action);
    return own
      ? {
          ...own,
          scripts:
            editScripts.length > 0
              ? beyond(own.scripts, findAction(old, action)?.scripts ?? [])
              : addScripts.map(scriptOf),
        }
      : [];
  });
  const isAdded = ({ id }: Action): boolean =>
    Boolean(
      before.labels.actions[id]?.added ??
      (before.parent && !findAction(before.parent.controller, id)),
    );
  const ends = new Set(fresh.flatMap(({ from, to }) => [from, to]));
  // A state of an earlier trick is known by that trick's loop.
  const loops = old.actions.filter(
    (action) =>
      isAdded(action) &&
      action.from === action.to &&
      action.from !== old.wildcard &&
      ends.has(action.from),
  );
  const used = [
    ...[...fresh, ...written].flatMap(calleesOf),
    ...[...written, ...loops].map(({ id }) => id),
  ].flatMap((id) => stockAction(before, id) ?? []);

  const [had, has] = [namingOf(before), namingOf(after)];
  const newlyNamed = <Value>(
    kind: keyof typeof has,
    all: Record<string, Value>,
    isOld: (number: number) => boolean,
  ): Record<string, Value> =>
    filterKeys(all, (key) => isOld(Number(key)) && !sameData(all[key], had[kind][key] ?? null));
  const patch: Patch = {
    title,
    notes,
    expects: {
      ...speciesOf(old),
      actions: Object.fromEntries(
        used.map((action) => [
          action.id,
          [...new Set([0, -1].map((end) => fingerprintsOf(action).at(end)))].join(' '),
        ]),
      ),
    },
    states: states.map((id) => ({ id, ...wordsOf(after, 'states', id) })),
    actions: fresh.map((action) => carried(after, action)),
    changes,
    deletes: gone.map((action) => carried(before, action)),
    copies: [],
    names: {
      states: newlyNamed('states', has.states, (state) => state < old.stateCount),
      actions: newlyNamed('actions', has.actions, (id) => findAction(old, id) !== undefined),
      clips: newlyNamed('clips', has.clips, () => true),
    },
  };
  return withCopiesLeftOut(patch, before);
}
