import { afterRender } from '../ui/after-render.ts';
import { useMode } from './mode.ts';
import { currentScope, scopedStore } from './scope.ts';

/** A model's clips have a workspace of their own. */
export type Workspace = 'graphs' | 'clips';

/** In the dock's order. Null is for a tab that both have. */
export const WORKSPACE_OF_TAB = {
  events: 'clips',
  mixer: 'clips',
  timeline: 'graphs',
  route: 'graphs',
  join: 'graphs',
  blend: 'graphs',
  debugger: 'graphs',
  coverage: 'graphs',
  problems: null,
  changes: 'graphs',
  frames: 'graphs',
  history: null,
} as const;

export type DockTab = keyof typeof WORKSPACE_OF_TAB;

export type ClipPage = 'clip' | 'layer' | 'bones' | 'entity';

export type GraphName = 'behavior' | 'animation';

interface ViewState {
  workspace: Workspace;
  /** The graphs' workspace is laid out around the world, for as long as a behavior runs. */
  showsWorld: boolean;
  clipPage: ClipPage;
  /** What stands in the animation graph's place. */
  graphPage: 'graph' | 'overview' | 'gallery';
  tab: DockTab;
  /** The graph that has the whole column to itself. */
  enlarged: GraphName | null;
  /** What is being waited for, such as "Opening CAT.scp…". */
  busy: string | null;
  /** Stops that, if it can be stopped. */
  cancel: (() => void) | null;
}

export const useView = scopedStore<ViewState>(() => ({
  workspace: 'graphs',
  showsWorld: false,
  clipPage: 'clip',
  graphPage: 'graph',
  tab: 'timeline',
  enlarged: null,
  busy: null,
  cancel: null,
}));

export function showTab(tab: DockTab): void {
  useView.setState(({ workspace }) => ({
    tab,
    workspace: WORKSPACE_OF_TAB[tab] ?? workspace,
    enlarged: null,
    showsWorld: false,
  }));
}

export function showWorkspace(wanted: Workspace): void {
  const { workspace, tab } = useView.getState();
  if (workspace === wanted) return;
  const first = wanted === 'clips' ? 'events' : useMode.getState().isLive ? 'debugger' : 'timeline';
  useView.setState({ workspace: wanted, tab: WORKSPACE_OF_TAB[tab] ? first : tab });
}

export async function whileBusy<Result>(
  busy: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const view = useView.of(currentScope());
  view.setState({ busy });
  try {
    return await work();
  } finally {
    view.setState({ busy: null, cancel: null });
  }
}

/** Puts the cursor in a field that may be about to appear. */
export function focusField(id: string): void {
  afterRender(() => {
    const field = document.getElementById(id);
    field?.focus();
    if (field instanceof HTMLInputElement) field.select();
  });
}

export function useShowsWorld(): boolean {
  const isLive = useMode((mode) => mode.isLive);
  return useView(({ showsWorld, workspace }) => showsWorld && workspace === 'graphs') && isLive;
}
