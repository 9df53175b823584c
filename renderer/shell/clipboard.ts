import { copySelection } from '../../engine/controller/edits/paste.ts';
import { parseClipping, printClipping } from '../../formats/script/clipping.ts';
import { parseEventClipping, printEventClipping } from '../../formats/sidecar/event-clipping.ts';
import { pasteEvent, selectedEvent } from '../features/clips/events.ts';
import { can, currentGraphs } from '../scope/document.ts';
import { currentFile } from '../scope/file.ts';
import { attempt, notify } from '../scope/notices.ts';
import { selectedCount, useSelection } from '../scope/selection.ts';
import { amounts, paste } from '../scope/structure.ts';
import { useView } from '../scope/view.ts';
import { isInTextField } from '../views/commands/shortcuts.ts';

/** For when the browser will not let a menu command read the clipboard. */
let lastCopied = '';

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
    currentGraphs(),
    useSelection.getState(),
    currentFile()?.path ?? '',
  );
  notify(`Copied ${amounts(clipping.states, clipping.actions)}.`);
  return (lastCopied = printClipping(clipping));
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
    if (isInTextField(document.activeElement) || !can('controller')) return;
    event.preventDefault();
    void attempt(() => pasteText(event.clipboardData?.getData('text/plain') ?? ''), 'edit.paste');
  });
}
