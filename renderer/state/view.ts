import type { ReactNode } from 'react';
import { create } from 'zustand';

export type DockTab =
  'timeline' | 'route' | 'debugger' | 'coverage' | 'problems' | 'changes' | 'frames' | 'history';

interface ViewState {
  tab: DockTab;
  dialog: ReactNode;
  /** What is being waited for, such as "Opening CAT.scp…". */
  busy: string | null;
}

export const useView = create<ViewState>(() => ({ tab: 'timeline', dialog: null, busy: null }));

export function showTab(tab: DockTab): void {
  useView.setState({ tab });
}

let cancelDialog: (() => void) | null = null;

/** Shows a dialog and waits for its answer, which is null if it was cancelled. */
export function showDialog<Answer>(
  render: (close: (answer: Answer | null) => void) => ReactNode,
): Promise<Answer | null> {
  cancelDialog?.();
  return new Promise((resolve) => {
    const close = (answer: Answer | null): void => {
      cancelDialog = null;
      useView.setState({ dialog: null });
      resolve(answer);
    };
    cancelDialog = () => close(null);
    useView.setState({ dialog: render(close) });
  });
}

export async function whileBusy<Result>(
  busy: string,
  work: () => Promise<Result>,
): Promise<Result> {
  useView.setState({ busy });
  try {
    return await work();
  } finally {
    useView.setState({ busy: null });
  }
}

/** Puts the cursor in a field that may be about to appear. */
export function focusField(id: string): void {
  setTimeout(() => {
    const field = document.getElementById(id);
    field?.focus();
    if (field instanceof HTMLInputElement) field.select();
  }, 50);
}
