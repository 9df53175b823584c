import { diff3Merge } from 'node-diff3';
import { NO_NAMES } from '../../engine/controller/names.ts';
import { EditError } from '../../engine/errors.ts';
import { FIELD_DEFAULTS } from '../../formats/scp/envelope.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { filterKeys, sameItems } from '../../runtime/common/collections.ts';
import type { Action } from '../../runtime/controller/model.ts';
import type { Script } from '../../runtime/controller/steps.ts';
import { withLines } from './lines.ts';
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

/** To `complete` a change does only what is not so already, and so gives back the same action if all of it is. */
export type Way = 'do' | 'complete' | 'undo';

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
  way: Way,
): Script[] {
  const isUndoing = way === 'undo';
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
    if (way === 'do' || claimLike(script) === undefined) scripts.push(script);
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

/** Makes a patch's change to an action, or undoes it. Throws an `EditError` for a conflict. */
export function withChange(before: Action, change: Change, numbering: Numbering, way: Way): Action {
  const isUndoing = way === 'undo';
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
  const scripts = changedScripts(action.scripts, change, numbering, way);
  if (sameItems(scripts, action.scripts)) return action;
  if (scripts.length === 0) throw new EditError('it would be left with no script');
  return { ...action, scripts };
}
