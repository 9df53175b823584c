import type { ReactNode } from 'react';
import { create } from 'zustand';
import { afterRender } from '../ui/after-render.ts';
import { inThisScope } from './scope.ts';

interface DialogState {
  dialog: ReactNode;
  /** It is about the shown document, so showing another tab cancels it. */
  isOfDocument: boolean;
  cancel: (() => void) | null;
}

const NO_DIALOG: DialogState = { dialog: null, isOfDocument: false, cancel: null };

/** The window has one dialog at a time. */
export const useDialog = create<DialogState>(() => NO_DIALOG);

/** Where the keyboard was before a dialog, or a chain of them, took the focus. */
let opener: HTMLElement | null = null;

function returnFocus(): void {
  if (useDialog.getState().dialog) return;
  if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
  opener = null;
}

export function closeDialog(): void {
  useDialog.getState().cancel?.();
}

type Render<Answer> = (close: (answer: Answer | null) => void) => ReactNode;

function show<Answer>(render: Render<Answer>, isOfDocument: boolean): Promise<Answer | null> {
  closeDialog();
  opener ??= document.querySelector<HTMLElement>('#root :focus-visible');
  return new Promise((resolve) => {
    const close = (answer: Answer | null): void => {
      useDialog.setState(NO_DIALOG);
      afterRender(returnFocus);
      resolve(answer);
    };
    useDialog.setState({ dialog: render(close), isOfDocument, cancel: () => close(null) });
  });
}

/** Shows a dialog about the shown document and waits for its answer, which is null if it was cancelled. */
export function showDialog<Answer>(render: Render<Answer>): Promise<Answer | null> {
  return inThisScope(show(render, true));
}

/** The same for a dialog that reads no document, and so stays when another is shown. */
export function showWindowDialog<Answer>(render: Render<Answer>): Promise<Answer | null> {
  return show(render, false);
}
