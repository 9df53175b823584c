import { diffIndices } from 'node-diff3';
import {
  actionIn,
  effectiveController,
  type ControllerDocument,
} from '../../engine/controller/document.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import { EditError } from '../../engine/errors.ts';
import { parseScript } from '../../formats/script/parse-script.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { bestBy, memoize, sameItems } from '../../runtime/common/collections.ts';
import type { Script } from '../../runtime/controller/steps.ts';
import {
  COPY,
  fingerprintOf,
  plainTextOf,
  scriptOf,
  stockAction,
  type Patch,
  type ScriptEdit,
} from './patch.ts';

/** A script this short may be just like one of the game's by chance. */
const FEWEST_COPIED_LINES = 5;

const linesOf = memoize((script: Script) => plainTextOf(script).split('\n'));

/** From 0 to 1: the share of the longer one's lines that the other has too. */
export function likeness(one: Script, other: Script): number {
  const [own, theirs] = [linesOf(one), linesOf(other)];
  return (
    Math.min(own.filter((line) => theirs.includes(line)).length, theirs.length) /
    Math.max(own.length, theirs.length)
  );
}

/** `wanted` may have comments. */
export function editBetween(old: Script, wanted: string): ScriptEdit {
  const lines = diffIndices(linesOf(old), wanted.split('\n')).map(
    ({ buffer1, buffer1Content, buffer2Content }) => ({
      at: buffer1[0] + 1,
      remove: buffer1Content,
      add: buffer2Content,
    }),
  );
  return { was: fingerprintOf(plainTextOf(old)), lines };
}

/** Null if the lines to remove are not there, or the result is no script. */
export function withLines(
  script: Script,
  { lines }: ScriptEdit,
  isUndoing: boolean,
): Script | null {
  const text = [...linesOf(script)];
  // Places count in the old text, so an edit starts at the end, and its undoing at the start.
  for (const { at, remove, add } of isUndoing ? lines : lines.toReversed()) {
    const [out, into] = isUndoing ? [add, remove] : [remove, add];
    if (!sameItems(text.splice(at - 1, out.length, ...into), out)) return null;
  }
  const { script: edited, faults } = parseScript(text.join('\n'), NO_NAMES);
  return faults.length > 0 ? null : edited;
}

function mapNewScripts(patch: Patch, change: (text: string) => string): Patch {
  return {
    ...patch,
    actions: patch.actions.map((action) => ({ ...action, scripts: action.scripts.map(change) })),
    changes: patch.changes.map((one) => ({ ...one, addScripts: one.addScripts.map(change) })),
  };
}

/** A new script that is mostly one of the file's own is the game's work, so only the way to make it goes into the patch. */
export function withCopiesLeftOut(patch: Patch, before: ControllerDocument): Patch {
  // What the patch itself changes would not be there to copy when it is taken out.
  const changed = new Set([
    ...patch.deletes.map(({ id }) => id),
    ...patch.changes
      .filter(({ editScripts, removeScripts }) => editScripts.length + removeScripts.length > 0)
      .map(({ action }) => action),
  ]);
  const originals = effectiveController(before).actions.flatMap(({ id, scripts }) =>
    changed.has(id) || before.labels.actions[id]?.added
      ? []
      : scripts.map((script) => ({ action: id, script })),
  );
  const copies: Patch['copies'] = [];
  const shortened = mapNewScripts(patch, (text) => {
    const own = scriptOf(text);
    const original =
      linesOf(own).length >= FEWEST_COPIED_LINES &&
      bestBy(originals, ({ script }) => likeness(own, script));
    if (!original || likeness(own, original.script) < 0.7) return text;
    return `copy ${copies.push({ action: original.action, ...editBetween(original.script, text) })}`;
  });
  return { ...shortened, copies };
}

/** Throws an `EditError` if the file lacks a script that is to be copied. */
export function withCopiesMade(patch: Patch, document: ControllerDocument): Patch {
  return mapNewScripts(patch, (text) => {
    const number = COPY.exec(text)?.[1];
    if (number === undefined) return text;
    const copy = patch.copies[Number(number) - 1];
    if (!copy) throw new EditError(`It names "${text}", which its "copies" lack`);
    const original = [actionIn, stockAction]
      .flatMap((find) => find(document, copy.action)?.scripts ?? [])
      .find((script) => fingerprintOf(plainTextOf(script)) === copy.was);
    const made = original && withLines(original, copy, false);
    if (!made)
      throw new EditError(`It copies a script of action ${copy.action}, which this file lacks`);
    return printScript(made, NO_NAMES);
  });
}
