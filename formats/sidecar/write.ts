import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { ClipEntry } from '../../runtime/clips/settings.ts';
import { JsonEditor, asPlainJson } from '../json-editor.ts';
import { parseJsonTree, propertiesOf } from '../json.ts';
import { encodeText } from '../text.ts';
import { ENTRY_KEYS, readSidecar } from './read.ts';
import { EventWriter, needsList, pair, printEvent } from './write-events.ts';

export const EMPTY_SIDECAR = '{\n  "clips": {}\n}\n';

const NAME = 'The sidecar';

/** Keeps the entry's unknown keys, and those of any entry that it displaces. */
function moveEntry(editor: JsonEditor, from: string, to: string): void {
  const [displaced, { text }] = [editor.find(['clips', to]), editor];
  for (const { key, value } of displaced ? propertiesOf(displaced) : []) {
    if (!ENTRY_KEYS.includes(key) && !editor.find(['clips', from, key]))
      editor.set(['clips', from, key], text.slice(value.offset, value.offset + value.length));
  }
  if (displaced) editor.remove(['clips', to]);
  editor.rename(['clips', from], to);
}

function patch(original: string, entries: readonly ClipEntry[], isExport: boolean): string {
  const read = readSidecar({ name: NAME, bytes: encodeText(original) }).entries;
  const before = new Map(read.map((entry) => [entry.name, entry]));
  const wanted = new Set(entries.map(({ name }) => name));
  const editor = new JsonEditor(original);
  const eventWriter = new EventWriter(original, read, isExport);
  if (entries.length > 0 && editor.find(['clips'])?.type !== 'object') editor.set(['clips'], '{}');

  for (const { name, movedFrom = name } of entries) {
    const old = before.get(movedFrom);
    if (!old || wanted.has(movedFrom)) continue;
    moveEntry(editor, movedFrom, name);
    before.delete(movedFrom);
    before.set(name, old);
  }
  for (const name of before.keys()) if (!wanted.has(name)) editor.remove(['clips', name]);
  editor.append(
    ['clips'],
    entries
      .filter(({ name }) => !before.has(name))
      .map(({ name, seconds, loop, events }) => {
        const asList = needsList(events);
        const list = events.map((event) => printEvent(event, asList)).join(', ');
        const members = [
          seconds !== undefined && pair('seconds', seconds),
          loop !== undefined && pair('loop', loop),
          events.length > 0 && `"events": ${asList ? `[${list}]` : `{ ${list} }`}`,
        ].filter(Boolean);
        return `${JSON.stringify(name)}: ${members.length > 0 ? `{ ${members.join(', ')} }` : '{}'}`;
      }),
  );
  for (const entry of entries) {
    const old = before.get(entry.name);
    if (!old) continue;
    for (const key of ['seconds', 'loop'] as const) {
      if (entry[key] === old[key]) continue;
      if (entry[key] === undefined) editor.remove(['clips', entry.name, key]);
      else editor.set(['clips', entry.name, key], JSON.stringify(entry[key]));
    }
    eventWriter.patchEvents(editor, entry, old.events);
    for (const key of isExport ? ENTRY_KEYS : []) {
      const path = ['clips', entry.name, key];
      if (editor.find(path)?.type === 'null') editor.remove(path);
    }
  }
  return editor.text;
}

/** The user's own text with only what changed rewritten: unknown keys, order, layout and comments stay. */
export function writeSidecar(original: string, entries: readonly ClipEntry[]): string {
  return patch(original, entries, false);
}

/** The entries, and one for each clip that lacks one, all with `loop` spelt out. */
export function completeEntries(set: ClipSet): ClipEntry[] {
  const { entries } = set.settings;
  const listed = new Set(entries.map(({ name }) => name));
  const missing = set.clips.filter(({ key }) => !listed.has(key));
  return [...entries, ...missing.map(({ key }): ClipEntry => ({ name: key, events: [] }))].map(
    (entry) => ({ ...entry, loop: set.find(entry.name)?.loop ?? entry.loop }),
  );
}

/** For the runtime: plain JSON, every clip, and events as an object unless a name repeats. */
export function exportSidecar(original: string, set: ClipSet): string {
  const plain = asPlainJson(original);
  const top = propertiesOf(parseJsonTree(NAME, plain));
  return patch(top.length > 0 ? plain : EMPTY_SIDECAR, completeEntries(set), true);
}
