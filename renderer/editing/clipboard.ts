import {
  copySelection,
  pasteClipping,
  type Clipping,
  type Pasted,
} from '../../engine/controller/edits/paste.ts';
import { parseClipping, printClipping } from '../../formats/script/clipping.ts';
import { parseEventClipping, printEventClipping } from '../../formats/sidecar/event-clipping.ts';
import { count } from '../../runtime/common/prose.ts';
import { pasteEvent, selectedEvent } from '../clips/events.ts';
import { isInTextField } from '../commands/shortcuts.ts';
import { currentFile } from '../files/file.ts';
import { showStates } from '../graph/graph-state.ts';
import { currentDocument, edit } from '../state/document.ts';
import { attempt, notify } from '../state/notices.ts';
import { select, selectedCount, useSelection } from '../state/selection.ts';
import { useView } from '../state/view.ts';

/** For when the browser will not let a menu command read the clipboard. */
let lastCopied = '';

function amounts(states: readonly unknown[], actions: readonly unknown[]): string {
  return `${count(states.length, 'state')} and ${count(actions.length, 'action')}`;
}

function isOnBench(): boolean {
  return useView.getState().workspace === 'clips';
}

export function canCopy(): boolean {
  return isOnBench() ? selectedEvent() !== undefined : selectedCount() > 0;
}

function copyAsText(): string {
  const event = isOnBench() && selectedEvent();
  if (event) {
    notify(`Copied the event "${event.name}".`);
    return (lastCopied = printEventClipping(event));
  }
  const clipping = copySelection(
    currentDocument(),
    useSelection.getState(),
    currentFile()?.path ?? '',
  );
  notify(`Copied ${amounts(clipping.states, clipping.actions)}.`);
  return (lastCopied = printClipping(clipping));
}

export function paste(clipping: Clipping, label = 'Paste'): void {
  const pasted: Pasted = pasteClipping(currentDocument(), clipping, currentFile()?.path ?? '');
  const { states, actions } = pasted.selection;
  edit(label, () => pasted.document);
  showStates(states);
  select(pasted.selection);
  notify([`Added ${amounts(states, actions)}.`, ...pasted.notes.slice(0, 4)].join(' '));
}

function pasteText(text: string): void {
  if (isOnBench()) {
    const event = parseEventClipping(text);
    return event ? pasteEvent(event) : notify('The clipboard holds no event.');
  }
  const clipping = parseClipping(text);
  if (clipping) paste(clipping);
  else notify('The clipboard holds no states or actions.');
}

export async function copyToClipboard(): Promise<void> {
  await navigator.clipboard.writeText(copyAsText()).catch(() => null);
}

export async function pasteFromClipboard(): Promise<void> {
  pasteText(await navigator.clipboard.readText().catch(() => lastCopied));
}

export function runClipboard(): void {
  addEventListener('copy', (event) => {
    if (isInTextField(document.activeElement) || !canCopy() || getSelection()?.toString()) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', copyAsText());
  });
  addEventListener('paste', (event) => {
    if (isInTextField(document.activeElement) || !currentFile() || currentFile()?.pet) return;
    event.preventDefault();
    void attempt(() => pasteText(event.clipboardData?.getData('text/plain') ?? ''), 'edit.paste');
  });
}
