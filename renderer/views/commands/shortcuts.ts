import { useDialog } from '../../scope/dialog.ts';
import type { Command } from './command.ts';
import { isTypingInterrupted, watchTyping } from './interrupted-typing.ts';
import { allCommands, findCommand, runCommand } from './registry.ts';

const IS_MAC = navigator.userAgent.includes('Mac');
const KEY_SYMBOLS: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  Mod: IS_MAC ? '⌘' : 'Ctrl',
};

export function describeShortcut(shortcut: string): string {
  return shortcut
    .split('+')
    .map((key) => KEY_SYMBOLS[key] ?? key)
    .join('+');
}

function shortcutOf(event: KeyboardEvent): string {
  const named = event.key === ' ' ? 'Space' : event.key === 'Backspace' ? 'Delete' : event.key;
  const key = named.length === 1 ? named.toUpperCase() : named;
  return [
    (event.ctrlKey || event.metaKey) && 'Mod',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
    key,
  ]
    .filter(Boolean)
    .join('+');
}

export function isInTextField(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.closest('input:not([type=checkbox], [type=range]), textarea, .cm-editor') !== null
  );
}

/** Whether the control with the focus has its own use for this key. */
function belongsToControl({ id, shortcut = '' }: Command, target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('[role=menu], [role=dialog]')) return true;
  if (/F[16]$/.test(shortcut)) return false;
  if (isInTextField(target)) {
    // A field with nothing left to hand over has no undo of its own: its edits are the document's.
    const isUndo = id === 'edit.undo' || id === 'edit.redo';
    return (
      !shortcut.startsWith('Mod') ||
      id === 'edit.selectAll' ||
      (isUndo && !target.closest('.cm-editor, [data-committed]'))
    );
  }
  if (shortcut === 'Space')
    return target.matches('input:not([type=range]), select, :is(button, summary):focus-visible');
  const usesArrows =
    'input, select, [role=tab], [role=radio], [role=menuitem], [role=separator], .react-flow__node';
  return /^(Arrow|Home|End)/.test(shortcut) && target.matches(usesArrows);
}

/** Alt by itself goes to the menu bar on Windows and Linux, but not when it was held for a drag. */
function keepFocusAfterAltDrag(): void {
  let wasDragging = false;
  addEventListener(
    'pointermove',
    ({ altKey, buttons }) => (wasDragging ||= altKey && buttons > 0),
    true,
  );
  addEventListener('keyup', (event) => {
    if (event.key !== 'Alt') return;
    if (wasDragging) event.preventDefault();
    wasDragging = false;
  });
}

export function runShortcuts(): void {
  watchTyping();
  keepFocusAfterAltDrag();
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || useDialog.getState().dialog || isTypingInterrupted()) return;
    const pressed = shortcutOf(event).replace(/^Mod\+Y$/, 'Mod+Shift+Z');
    const command = allCommands().find(
      ({ shortcut, isClipboardKey }) => shortcut === pressed && !isClipboardKey,
    );
    if (!command || belongsToControl(command, event.target)) return;
    event.preventDefault();
    runCommand(command.id);
  });
}

/** A native menu can take a key before the page sees it, so its commands get the same guards. */
export function runNativeCommand(id: string): void {
  const command = findCommand(id);
  const focused = document.activeElement;
  const textCommand = { 'edit.undo': 'undo', 'edit.redo': 'redo', 'edit.selectAll': 'selectAll' }[
    id
  ];
  if (command && textCommand && isInTextField(focused) && belongsToControl(command, focused))
    document.execCommand(textCommand);
  else if (command && !useDialog.getState().dialog) runCommand(id);
}
