import { subjectOf, type DocumentPaths } from '../../documents/paths.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { ask } from '../scope/ask.tsx';
import { currentFile, isDirty } from '../scope/file.ts';
import { attempt } from '../scope/notices.ts';
import { hasUnkeptChanges } from '../scope/scenarios.ts';
import { currentScope, inThisScope, readIn, type Scope } from '../scope/scope.ts';
import { removeTab, showScope, useTabs } from '../scope/tabs.ts';
import { commitField } from '../ui/commit-field.ts';
import { settleSandbox } from '../views/run/settle-sandbox.tsx';
import { tabOf } from './adopt.ts';
import { dropRecovery } from './recovery.ts';
import { save } from './save.ts';

/** Before the shown document is closed or replaced: asks about unsaved edits. Null if the user wants to stay. */
async function settleUnsaved(): Promise<'clean' | 'saved' | 'discarded' | null> {
  if (!(await settleSandbox())) return null;
  const file = currentFile();
  if (!file || !isDirty()) return 'clean';
  const choice = await ask(
    `Save your changes to ${labelOfPath(subjectOf(file))}?`,
    'If you do not, they are discarded.',
    ['Don’t Save', 'Save'],
  );
  if (choice === 'Save') return (await attempt(save, 'file.save')) ? 'saved' : null;
  if (choice === null) return null;
  await inThisScope(dropRecovery(file.id));
  return 'discarded';
}

/** The same for the tab that these files would replace, if there is one. */
export async function settleTabOf(files: DocumentPaths): ReturnType<typeof settleUnsaved> {
  const tab = tabOf(files);
  if (!tab) return 'clean';
  showScope(tab);
  return settleUnsaved();
}

export function hasUnsavedWork(tab: Scope): boolean {
  return readIn(tab, () => isDirty() || hasUnkeptChanges());
}

/** A tab with unsaved work is shown first, so that the user sees what they are asked about. */
export async function closeTab(tab = currentScope()): Promise<boolean> {
  commitField();
  const asks = hasUnsavedWork(tab);
  if (asks) showScope(tab);
  if (asks && !(await settleUnsaved())) return false;
  // Saving a copy of a pet opens the copy in the tab's place.
  removeTab(asks ? currentScope() : tab);
  return true;
}

/** Stops at the first document that is not saved, and leaves it on screen. */
export async function saveAll(): Promise<boolean> {
  for (const tab of useTabs.getState().tabs) {
    if (!readIn(tab, isDirty)) continue;
    showScope(tab);
    if (!(await save())) return false;
  }
  return true;
}
