import type { Extension } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { actionIn } from '../../../../engine/controller/document.ts';
import { setDraft, setScript } from '../../../../engine/controller/edits/scripts.ts';
import { NO_NAMES } from '../../../../engine/controller/names.ts';
import { printScript } from '../../../../formats/script/print-script.ts';
import type { Script } from '../../../../runtime/controller/steps.ts';
import { currentGraphs, edit, useDocumentStore } from '../../../scope/document.ts';
import { fromDocument } from '../../../views/code/from-document.ts';
import { parsed } from './assistance.ts';

export function readsTheSame(one: Script | undefined, other: Script): boolean {
  return one !== undefined && printScript(one, NO_NAMES) === printScript(other, NO_NAMES);
}

/**
 * Sends every keystroke to the document: as the script if it parses, and as a draft if not.
 * The start of a mistake often parses (`frames 190` on the way to `frames 190..`), so under a draft
 * goes the script as it was when the user last finished a line, left the field or saved.
 */
export function committing(action: number, index: number): Extension {
  const current = (): Script | undefined => actionIn(currentGraphs(), action)?.scripts[index];
  let finished = current();
  let { saved } = useDocumentStore.getState();

  function commit({ state, startState, transactions }: ViewUpdate): void {
    const { script, faults } = state.field(parsed);
    const endedLine = state.doc.lines > startState.doc.lines && startState.doc.length > 0;
    const hasSaved = saved !== useDocumentStore.getState().saved;
    if (endedLine || hasSaved) finished = current();
    ({ saved } = useDocumentStore.getState());

    const wanted = faults.length > 0 ? finished : script;
    const isTyping = transactions.some(
      (transaction) => transaction.isUserEvent('input') || transaction.isUserEvent('delete'),
    );
    edit(
      'Edit script',
      (document) => {
        const changed =
          wanted && !readsTheSame(current(), wanted)
            ? setScript(document, action, index, wanted)
            : document;
        return setDraft(
          changed,
          action,
          index,
          faults.length > 0 ? state.doc.toString() : undefined,
        );
      },
      isTyping ? `script ${action} ${index}` : undefined,
    );
  }

  return EditorView.updateListener.of((update) => {
    const isExternal = update.transactions.some((transaction) =>
      transaction.annotation(fromDocument),
    );
    if (update.docChanged && !isExternal) commit(update);
    else if (isExternal || update.focusChanged) finished = current();
  });
}
