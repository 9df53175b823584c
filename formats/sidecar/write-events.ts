import type { ClipEntry, EventOrigin, SidecarEvent } from '../../runtime/clips/settings.ts';
import { getOrCreate, sameData } from '../../runtime/common/collections.ts';
import { JsonEditor } from '../json-editor.ts';
import { commentsIn, joinItems, splitContainer, type CommentedItem } from '../json-items.ts';

/** An event as the user's text has it. */
interface WrittenEvent {
  event: SidecarEvent;
  item: CommentedItem;
  isInList: boolean;
}

export function needsList(events: readonly SidecarEvent[]): boolean {
  return (
    new Set(events.map(({ name }) => name)).size < events.length ||
    events.some(({ others }) => others)
  );
}

export function pair(key: string, value: unknown): string {
  return `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
}

export function printEvent({ name, time, others = {} }: SidecarEvent, asList: boolean): string {
  if (!asList) return pair(name, time);
  const rest = Object.entries(others).map(([key, value]) => pair(key, value));
  return `{ ${[pair('time', time), pair('name', name), ...rest].join(', ')} }`;
}

function sameEvents(one: readonly SidecarEvent[], other: readonly SidecarEvent[]): boolean {
  const values = (events: readonly SidecarEvent[]): unknown =>
    events.map(({ name, time, others }) => [name, time, others]);
  return sameData(values(one), values(other));
}

/** The event's own text with only the name or the time replaced, wherever that is enough. */
function rewritten(event: SidecarEvent, old: WrittenEvent, asList: boolean): CommentedItem {
  const { item } = old;
  if (old.isInList !== asList || !sameData(old.event.others, event.others)) {
    const inner = commentsIn(item.text).map((text) => text + (text.startsWith('//') ? '\n' : ' '));
    return { ...item, before: item.before + inner.join(''), text: printEvent(event, asList) };
  }
  const editor = new JsonEditor(asList ? item.text : `{${item.text}}`);
  if (event.time !== old.event.time)
    editor.set([asList ? 'time' : old.event.name], JSON.stringify(event.time));
  if (event.name !== old.event.name) {
    if (asList) editor.set(['name'], JSON.stringify(event.name));
    else editor.rename([old.event.name], event.name);
  }
  return { ...item, text: asList ? editor.text : editor.text.slice(1, -1) };
}

/** Writes entries' events into a sidecar, each with the comments that it had in the original text. */
export class EventWriter {
  private readonly original: JsonEditor;

  constructor(
    text: string,
    private readonly entriesInText: readonly ClipEntry[],
    private readonly isExport: boolean,
  ) {
    this.original = new JsonEditor(text);
  }

  /** `before` is what the editor's text has under this entry's name. */
  patchEvents(editor: JsonEditor, entry: ClipEntry, before: readonly SidecarEvent[]): void {
    const { name, events } = entry;
    const path = ['clips', name, 'events'];
    const wasList = editor.find(path)?.type === 'array';
    const asList = needsList(events) || (wasList && !this.isExport);
    if (sameEvents(before, events) && (!this.isExport || asList === wasList)) return;
    if (events.length === 0) return editor.remove(path);

    const olds = this.findInText(entry);
    const items = events.map((event, index): CommentedItem => {
      const old = olds[index];
      return old
        ? rewritten(event, old, asList)
        : { before: '', text: printEvent(event, asList), beforeComma: '', after: '' };
    });
    const brackets = asList ? '[]' : '{}';
    const old = editor.find(path);
    const oldText = old ? editor.text.slice(old.offset, old.offset + old.length) : '';
    // A container of the other form is laid out afresh, unless its layout holds comments.
    if (!old?.children?.length || (asList !== wasList && commentsIn(oldText).length === 0))
      editor.setContainer(
        path,
        brackets,
        events.map((event) => printEvent(event, asList)),
      );
    const container = editor.find(path);
    if (!container) return;
    const layout = splitContainer(editor.text, container);
    editor.replace(container, `${brackets[0]}${joinItems(layout, items)}${brackets[1]}`);
  }

  private writtenIn(clip: string): WrittenEvent[] {
    const node = this.original.find(['clips', clip, 'events']);
    const events = this.entriesInText.find(({ name }) => name === clip)?.events ?? [];
    if (!node || events.length === 0) return [];
    return splitContainer(this.original.text, node).items.flatMap((item, index) => {
      const event = events[index];
      return event ? { event, item, isInList: node.type === 'array' } : [];
    });
  }

  /** For each of the entry's events, the one in the original text that it is, if any. */
  private findInText({ name: entryName, events }: ClipEntry): (WrittenEvent | undefined)[] {
    const found = Array<WrittenEvent | undefined>(events.length).fill(undefined);
    const unclaimed = new Map<string, Set<WrittenEvent>>();
    const claim = ({
      clip = entryName,
      name,
      time,
    }: Partial<EventOrigin>): WrittenEvent | undefined => {
      const olds = getOrCreate(unclaimed, clip, () => new Set(this.writtenIn(clip)));
      for (const old of olds) {
        if (
          (name ?? old.event.name) !== old.event.name ||
          (time ?? old.event.time) !== old.event.time
        )
          continue;
        olds.delete(old);
        return old;
      }
      return undefined;
    };
    function match(clueOf: (event: SidecarEvent) => Partial<EventOrigin> | null | undefined): void {
      for (const [index, event] of events.entries()) {
        const clue = clueOf(event);
        if (clue) found[index] ??= claim(clue);
      }
    }
    match(({ origin }) => origin);
    match(({ name, time }) => ({ name, time }));
    // The entries may have been read from another version of the text than this one.
    match(({ name, origin }) => (origin === null ? null : { name }));
    match(({ time, origin }) => (origin === null ? null : { time }));
    return found;
  }
}
