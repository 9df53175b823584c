import { pathToReopen, subjectOf } from '../../documents/paths.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { useDocumentStore } from '../scope/document.ts';
import { currentFile, fileIn, isDirty, useFile } from '../scope/file.ts';
import { currentScope, type Scope } from '../scope/scope.ts';
import { useSession } from '../scope/session.ts';
import { useTabs } from '../scope/tabs.ts';

/** In the browser tab's own storage, so that reloading the page opens the same files. */
const OPEN_FILES_KEY = 'openFiles';

interface OpenFiles {
  paths: string[];
  shown: string | undefined;
}

/** Null unless the page has been reloaded. */
export function tabsBeforeReload(): OpenFiles | null {
  return JSON.parse(sessionStorage.getItem(OPEN_FILES_KEY) ?? 'null') as OpenFiles | null;
}

function pathOf(tab: Scope): string | undefined {
  const file = fileIn(tab);
  return file ? pathToReopen(file) : undefined;
}

function rememberTabs(): void {
  const paths = useTabs.getState().tabs.flatMap((tab) => pathOf(tab) ?? []);
  // Until the start's files have been opened, an empty list says nothing of what the user wants.
  if (paths.length === 0 && !useSession.getState().isStarted) return;
  const open: OpenFiles = { paths, shown: pathOf(currentScope()) };
  sessionStorage.setItem(OPEN_FILES_KEY, JSON.stringify(open));
}

function showTitle(): void {
  const file = currentFile();
  document.title = file
    ? `${isDirty() ? '• ' : ''}${labelOfPath(subjectOf(file))} – Segue`
    : 'Segue';
}

/** Keeps the window's title, and the list of files to open after a reload, in step with the tabs. */
export function runTitle(): void {
  function refresh(): void {
    showTitle();
    rememberTabs();
  }
  useDocumentStore.subscribe(showTitle);
  useFile.subscribe(refresh);
  currentScope().whileShown(() => {
    refresh();
    return useTabs.subscribe(refresh);
  });
}

export function runTheme(): void {
  useSession.subscribe(
    ({ settings }) => (document.documentElement.dataset.theme = settings.theme ?? 'dark'),
  );
}
