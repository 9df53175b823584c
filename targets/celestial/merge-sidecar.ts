import { getNodeValue } from 'jsonc-parser';
import { WouldLose } from '../../engine/errors.ts';
import { JsonEditor, asPlainJson } from '../../formats/json-editor.ts';
import { propertiesOf } from '../../formats/json.ts';
import { ENTRY_KEYS, readSidecar } from '../../formats/sidecar/read.ts';
import { EMPTY_SIDECAR, writeSidecar } from '../../formats/sidecar/write.ts';
import { encodeText } from '../../formats/text.ts';
import type { ClipEntry } from '../../runtime/clips/settings.ts';
import type { Versions } from '../exporter.ts';

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function changedSide<Value>(what: string, theirs: Value, ours: Value, earlier: unknown): Value {
  if (isSame(theirs, earlier)) return ours;
  if (isSame(ours, earlier) || isSame(ours, theirs)) return theirs;
  throw new WouldLose(`${what} has been changed both there and here`);
}

/** Their clips, keys and comments stay. Of a clip that both list, each value is taken from the side that changed it. */
export function mergeSidecar(versions: Versions): string {
  const [theirs, ours, earlier] = [versions.theirs, versions.ours, versions.earlier].map((text) => {
    const file = { name: versions.name, bytes: encodeText(text ?? EMPTY_SIDECAR) };
    return new Map(readSidecar(file).entries.map((entry) => [entry.name, entry]));
  });
  if (versions.earlier === null && theirs?.size)
    throw new WouldLose('it is a sidecar with clips of its own, which this export did not make');
  const merged = new Map(theirs);
  // A clip that the last export listed and this one does not goes, unless the user has made it theirs.
  // The model's own sidecar is its own `earlier`, and keeps the events of clips that are gone.
  for (const [name, entry] of versions.earlier === versions.theirs ? [] : (earlier ?? []))
    if (!ours?.has(name) && isSame(entry, theirs?.get(name))) merged.delete(name);
  for (const [name, entry] of ours ?? []) {
    const [their, before] = [theirs?.get(name), earlier?.get(name)];
    const pick = <Key extends keyof ClipEntry>(key: Key): ClipEntry[Key] =>
      their
        ? changedSide(`“${key}” of the clip ${name}`, their[key], entry[key], before?.[key])
        : entry[key];
    merged.set(name, {
      name,
      seconds: pick('seconds'),
      loop: pick('loop'),
      events: pick('events'),
    });
  }
  return withOtherKeys(writeSidecar(versions.theirs, [...merged.values()]), versions);
}

/** The keys that Segue does not know, at the top and in each clip, with their values as JSON. */
function otherKeysOf(text: string): { path: string[]; value: string }[] {
  const editor = new JsonEditor(asPlainJson(text));
  const keysAt = (...path: string[]): string[] => {
    const node = editor.find(path);
    return node?.type === 'object' ? propertiesOf(node).map(({ key }) => key) : [];
  };
  const paths = [
    ...keysAt().flatMap((key) => (key === 'clips' ? [] : [[key]])),
    ...keysAt('clips').flatMap((clip) =>
      keysAt('clips', clip).flatMap((key) =>
        ENTRY_KEYS.includes(key) ? [] : [['clips', clip, key]],
      ),
    ),
  ];
  return paths.map((path) => ({ path, value: valueAt(editor, path) ?? 'null' }));
}

function valueAt(editor: JsonEditor, path: string[]): string | undefined {
  const node = editor.find(path);
  return node && JSON.stringify(getNodeValue(node));
}

function withOtherKeys(text: string, { ours, earlier }: Versions): string {
  const [editor, before] = [new JsonEditor(text), new JsonEditor(earlier ?? EMPTY_SIDECAR)];
  for (const { path, value } of otherKeysOf(ours)) {
    const theirs = valueAt(editor, path);
    if (changedSide(path.join(' › '), theirs, value, valueAt(before, path)) !== theirs)
      editor.set(path, value);
  }
  return editor.text;
}
