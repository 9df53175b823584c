import { withGraphs } from '../../../documents/kinds.ts';
import { count } from '../../../runtime/common/prose.ts';
import {
  namesSettingOf,
  recallNames,
  rememberNames,
} from '../../../targets/patch/remembered-names.ts';
import {
  currentDocument,
  currentGraphs,
  edit,
  onGraphsChange,
  useDocumentStore,
} from '../../scope/document.ts';
import { isDirty, useSaves } from '../../scope/file.ts';
import { notify } from '../../scope/notices.ts';
import { delay } from '../../scope/scope.ts';
import { saveSetting, useSession } from '../../scope/session.ts';

/** Keeps the names that are saved with one file of a species, and gives them to the next that is opened. */
export function runNameMemory(): void {
  const stored = (): string | undefined =>
    useSession.getState().settings[namesSettingOf(currentGraphs())];
  let known = currentGraphs();

  function recall(): void {
    const { document: named, taken } = recallNames(stored(), currentGraphs());
    known = named;
    if (taken === 0) return;
    if (isDirty()) edit('Find names', () => named);
    else {
      // They are not the user's unsaved work, so closing the file should not ask about them.
      const document = withGraphs(currentDocument(), () => named);
      useDocumentStore.setState({ document, saved: document });
    }
    notify(
      `Found ${count(taken, 'name or note', 'names and notes')} that you gave this species in another file.`,
    );
  }

  recall();
  onGraphsChange(({ parent }, before, { cause }) => {
    if (parent && !before.parent && cause !== 'undone') void delay(0).then(recall);
  });
  useSaves.subscribe(() => {
    const saved = currentGraphs();
    const names = rememberNames(stored(), known, saved);
    known = saved;
    if (names !== (stored() ?? '{}')) saveSetting(namesSettingOf(saved), names);
  });
}
