import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useMode } from './mode.ts';

/** A model's clips have a workspace of their own. */
export type Workspace = 'graphs' | 'clips';

const WORKSPACE_OF_TAB = {
  timeline: 'graphs',
  route: 'graphs',
  debugger: 'graphs',
  coverage: 'graphs',
  changes: 'graphs',
  frames: 'graphs',
  events: 'clips',
  mixer: 'clips',
  problems: null,
  history: null,
} as const;

export type DockTab = keyof typeof WORKSPACE_OF_TAB;

export type ClipPage = 'clip' | 'layer' | 'bones' | 'entity';

export type GraphName = 'behavior' | 'animation';

interface ViewState {
  workspace: Workspace;
  clipPage: ClipPage;
  tab: DockTab;
  /** The graph that has the whole column to itself. */
  enlarged: GraphName | null;
  dialog: ReactNode;
  /** What is being waited for, such as "Opening CAT.scp…". */
  busy: string | null;
}

export const useView = create<ViewState>(() => ({
  workspace: 'graphs',
  clipPage: 'clip',
  tab: 'timeline',
  enlarged: null,
  dialog: null,
  busy: null,
}));

export function showTab(tab: DockTab): void {
  useView.setState(({ workspace }) => ({
    tab,
    workspace: WORKSPACE_OF_TAB[tab] ?? workspace,
    enlarged: null,
  }));
}

export function showWorkspace(wanted: Workspace): void {
  const { workspace, tab } = useView.getState();
  if (workspace === wanted) return;
  const first = wanted === 'clips' ? 'events' : useMode.getState().isLive ? 'debugger' : 'timeline';
  useView.setState({ workspace: wanted, tab: WORKSPACE_OF_TAB[tab] ? first : tab });
}

let cancelDialog: (() => void) | null = null;

/** Where the keyboard was before a dialog, or a chain of them, took the focus. */
let opener: HTMLElement | null = null;

function returnFocus(): void {
  if (useView.getState().dialog) return;
  if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
  opener = null;
}

export function closeDialog(): void {
  cancelDialog?.();
}

/** Shows a dialog and waits for its answer, which is null if it was cancelled. */
export function showDialog<Answer>(
  render: (close: (answer: Answer | null) => void) => ReactNode,
): Promise<Answer | null> {
  closeDialog();
  opener ??= document.querySelector<HTMLElement>('#root :focus-visible');
  return new Promise((resolve) => {
    const close = (answer: Answer | null): void => {
      cancelDialog = null;
      useView.setState({ dialog: null });
      setTimeout(returnFocus);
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
