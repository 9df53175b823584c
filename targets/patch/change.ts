import { diff3Merge } from 'node-diff3';
import { NO_NAMES } from '../../engine/controller/names.ts';
import { EditError } from '../../engine/errors.ts';
import { FIELD_DEFAULTS } from '../../formats/scp/envelope.ts';
import { parseScript } from '../../formats/script/parse-script.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { filterKeys, sameItems } from '../../runtime/common/collections.ts';
import type { Action } from '../../runtime/controller/model.ts';
import type { Script } from '../../runtime/controller/steps.ts';
import { redirected, type Numbering } from './numbering.ts';
import {
  SETTING_NAMES,
  fingerprintOf,
  plainTextOf,
  scriptOf,
  settingOf,
  type Change,
  type SettingName,
} from './patch.ts';

type ScriptEdit = Change['editScripts'][number];

/** Null if the lines to remove are not there, or the result is no script. */
function withLines(script: Script, { lines }: ScriptEdit, isUndoing: boolean): Script | null {
  const text = plainTextOf(script).split('\n');
  // Places count in the old text, so an edit starts at the end, and its undoing at the start.
  for (const { at, remove, add } of isUndoing ? lines : lines.toReversed()) {
    const [out, into] = isUndoing ? [add, remove] : [remove, add];
    if (!sameItems(text.splice(at - 1, out.length, ...into), out)) return null;
  }
  const { script: edited, faults } = parseScript(text.join('\n'), NO_NAMES);
  return faults.length > 0 ? null : edited;
}

/** The file's own comments stay wherever their lines do. */
function keepingComments(old: Script, edited: Script): Script {
  const [mine = [], base = [], theirs = []] = [
    printScript(old, NO_NAMES),
    plainTextOf(old),
    plainTextOf(edited),
  ].map((text) => text.split('\n'));
  const merged = scriptOf(
    diff3Merge(mine, base, theirs)
      .flatMap(({ ok, conflict }) => ok ?? conflict?.b ?? [])
      .join('\n'),
  );
  return plainTextOf(merged) === plainTextOf(edited) ? merged : edited;
}

/** Does a change's work on scripts. Each script answers for one part of the change, since an action may repeat one. */
function changedScripts(
  before: readonly Script[],
  change: Change,
  { actions }: Numbering,
  isUndoing: boolean,
): Script[] {
  const scripts: (Script | null)[] = [...before];
  const unclaimed = new Set(before.keys());
  function claim(fits: (script: Script) => boolean): number | undefined {
    const at = [...unclaimed].findLast((index) => before[index] && fits(before[index]));
    unclaimed.delete(at ?? -1);
    return at;
  }
  const has =
    (fingerprint: string) =>
    (script: Script | null): boolean =>
      script !== null && fingerprintOf(plainTextOf(script)) === fingerprint;
  for (const fingerprint of change.repeats ?? []) claim(has(fingerprint));

  // Another patch's action may have the number that this one's had for its author.
  const back = new Map([
    ...[...actions.keys()].map((id) => [id, -1] as const),
    ...[...actions].map(([own, id]) => [id, own] as const),
  ]);
  for (const edit of change.editScripts) {
    const undone = (script: Script): Script | null =>
      withLines(redirected(script, back), edit, true);
    const [isOld, isNew] = [
      has(edit.was),
      (script: Script): boolean => has(edit.was)(undone(script)),
    ];
    const at = claim(isUndoing ? isNew : isOld);
    if (at === undefined && claim(isUndoing ? isOld : isNew) !== undefined) continue;
    const script = before[at ?? -1];
    if (at === undefined || !script)
      throw new EditError('the script that the patch edits has been changed or removed here');
    const edited = isUndoing ? undone(script) : withLines(script, edit, false);
    if (!edited) throw new EditError('the patch’s lines do not fit the script that it edits');
    scripts[at] = keepingComments(script, isUndoing ? edited : redirected(edited, actions));
  }

  const [added, removed] = [
    change.addScripts.map((text) => redirected(scriptOf(text), actions)),
    change.removeScripts.map(scriptOf),
  ];
  const claimLike = (wanted: Script): number | undefined =>
    claim((script) => plainTextOf(script) === plainTextOf(wanted));
  for (const script of isUndoing ? removed : added)
    if (claimLike(script) === undefined) scripts.push(script);
  for (const at of (isUndoing ? added : removed).map(claimLike))
    if (at !== undefined) scripts[at] = null;
  return scripts.filter((script) => script !== null);
}

function withSetting(action: Action, name: SettingName, value: number): Action {
  if (name === 'from' || name === 'to') return { ...action, [name]: value };
  if (name === 'flagged') return { ...action, flagged: value > 0 };
  const others = filterKeys(action.fields ?? {}, (field) => field !== name);
  return {
    ...action,
    fields: value === FIELD_DEFAULTS[name] ? others : { ...others, [name]: value },
  };
}

/**
 * Makes a patch's change to an action, or undoes it. What is so already is left alone, so the same action
 * comes back if all of it is. Throws an `EditError` for a conflict.
 */
export function withChange(
  before: Action,
  change: Change,
  numbering: Numbering,
  isUndoing: boolean,
): Action {
  let action = before;
  for (const name of SETTING_NAMES) {
    const values = change.set[name]?.map((value) =>
      name === 'from' || name === 'to' ? (numbering.states.get(value) ?? value) : value,
    );
    const [was, wanted] = (isUndoing ? values?.toReversed() : values) ?? [];
    const here = settingOf(action, name);
    if (wanted === undefined || here === wanted) continue;
    if (here !== was)
      throw new EditError(`its "${name}" is ${here} here, where the patch expects ${was}`);
    action = withSetting(action, name, wanted);
  }
  const scripts = changedScripts(action.scripts, change, numbering, isUndoing);
  if (sameItems(scripts, action.scripts)) return action;
  if (scripts.length === 0) throw new EditError('it would be left with no script');
  return { ...action, scripts };
}
