import type { Node } from 'jsonc-parser';
import type { ClipSet } from '../../engine/clips/clip-set.ts';
import type { ClipEntry, SidecarEvent } from '../../engine/clips/settings.ts';
import { JsonEditor, asPlainJson } from '../json-editor.ts';
import { parseJsonTree, propertiesOf } from '../json.ts';
import { encodeText } from '../text.ts';
import { ENTRY_KEYS, readSidecar } from './read.ts';

export const EMPTY_SIDECAR = '{\n  "clips": {}\n}\n';

const NAME = 'The sidecar';

function needsList(events: readonly SidecarEvent[]): boolean {
  return (
    new Set(events.map(({ name }) => name)).size < events.length ||
    events.some(({ others }) => others)
  );
}

function pair(key: string, value: unknown): string {
  return `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
}

function eventItems(events: readonly SidecarEvent[], asList: boolean): string[] {
  return events.map(({ name, time, others = {} }) => {
    if (!asList) return pair(name, time);
    const rest = Object.entries(others).map(([key, value]) => pair(key, value));
    return `{ ${[pair('time', time), pair('name', name), ...rest].join(', ')} }`;
  });
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function patchEvents(
  editor: JsonEditor,
  { name, events }: ClipEntry,
  before: readonly SidecarEvent[],
  isExport: boolean,
): void {
  const path = ['clips', name, 'events'];
  const node = editor.find(path);
  const wasList = node?.type === 'array';
  const asList = needsList(events) || (wasList && !isExport);
  const isUntouched = isSame(before, events);
  if (isUntouched && (!isExport || asList === wasList)) return;
  if (events.length === 0) return editor.remove(path);
  const items = eventItems(events, asList);
  if (!node?.children?.length || asList !== wasList)
    return editor.setContainer(path, asList ? '[]' : '{}', items);
  // The events that did not change stay as they are, with their comments.
  const childAt = (index: number): Node | undefined => editor.find(path)?.children?.[index];
  let done = 0;
  for (const old of before) {
    const [child, item] = [childAt(done), items[done]];
    if (isSame(old, events[done])) done++;
    else if (child && item && before.length === events.length) {
      editor.replace(child, item);
      done++;
    } else if (child) editor.removeItem(child);
  }
  if (done === 0) editor.setContainer(path, asList ? '[]' : '{}', items);
  else editor.append(path, items.slice(done));
}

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
        const list = eventItems(events, asList).join(', ');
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
    patchEvents(editor, entry, old.events, isExport);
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

/** Whether an export only adds to the text: it strips no comment, and changes no list's form. */
export function survivesExport(original: string, set: ClipSet): boolean {
  return exportSidecar(original, set) === writeSidecar(original, completeEntries(set));
}
