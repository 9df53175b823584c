import { create } from 'zustand';
import {
  NO_LABELS,
  effectiveController,
  type ControllerDocument,
} from '../../engine/controller/document.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { EditError } from '../../engine/errors.ts';
import { withMendedDrafts } from '../../formats/script/drafts.ts';
import { memoize } from '../../runtime/common/collections.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import { REFUSED_EDIT, dismissAllErrors, dismissErrorsOf, notify } from './notices.ts';

export interface UndoStep {
  label: string;
  document: ControllerDocument;
}

interface DocumentState {
  document: ControllerDocument;
  /** Null if no version of the document is known to be on disk. */
  saved: ControllerDocument | null;
  past: readonly UndoStep[];
  future: readonly UndoStep[];
}

const EMPTY_DOCUMENT: ControllerDocument = {
  controller: { stateCount: 0, neutral: null, wildcard: null, actions: [] },
  labels: NO_LABELS,
  parent: null,
};
const UNDO_STEPS = 500;
const TYPING_PAUSE_MILLISECONDS = 1500;

export const useDocumentStore = create<DocumentState>(() => ({
  document: EMPTY_DOCUMENT,
  saved: EMPTY_DOCUMENT,
  past: [],
  future: [],
}));

let typing: { key: string; time: number } | null = null;

export function currentGraphs(): ControllerDocument {
  return useDocumentStore.getState().document;
}

export function currentController(): Controller {
  return effectiveController(currentGraphs());
}

export function useGraphs(): ControllerDocument {
  return useDocumentStore((state) => state.document);
}

export function useController(): Controller {
  return useDocumentStore((state) => effectiveController(state.document));
}

export function useNames(): Names {
  return useDocumentStore((state) => namesOf(state.document));
}

/** The errors about the old document go with it, so a new file's warnings have to be raised after this. */
export function resetDocument(document = EMPTY_DOCUMENT): void {
  dismissAllErrors();
  typing = null;
  useDocumentStore.setState({ document, saved: document, past: [], future: [] });
}

/** Changes every version of the document alike, so that it is no edit and undo cannot take it back. */
export function rewriteHistory(change: (document: ControllerDocument) => ControllerDocument): void {
  const once = memoize(change);
  const rewrite = (step: UndoStep): UndoStep => ({ ...step, document: once(step.document) });
  useDocumentStore.setState(({ document, saved, past, future }) => ({
    document: once(document),
    saved: saved && once(saved),
    past: past.map(rewrite),
    future: future.map(rewrite),
  }));
}

export function markSaved(saved: ControllerDocument | null): void {
  typing = null;
  useDocumentStore.setState({ saved });
}

/**
 * Makes one undo step. Edits with the same `typingKey` and no pause between them share a step.
 * Returns false, having told the user why, if the edit was refused.
 */
export function edit(
  label: string,
  change: (document: ControllerDocument) => ControllerDocument,
  typingKey?: string,
): boolean {
  const { document: before, past } = useDocumentStore.getState();
  let document: ControllerDocument;
  try {
    document = change(before);
    if (document.labels !== before.labels) document = withMendedDrafts(document);
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    notify(error.message, 'error', REFUSED_EDIT);
    return false;
  }
  if (document === before) return true;
  dismissErrorsOf(REFUSED_EDIT);
  const time = Date.now();
  const continues =
    typing !== null && typing.key === typingKey && time - typing.time < TYPING_PAUSE_MILLISECONDS;
  typing = typingKey === undefined ? null : { key: typingKey, time };
  useDocumentStore.setState({
    document,
    past: continues ? past : [...past, { label, document: before }].slice(-UNDO_STEPS),
    future: [],
  });
  return true;
}

function travel(source: 'past' | 'future', target: 'past' | 'future'): void {
  const state = useDocumentStore.getState();
  const step = state[source].at(-1);
  if (!step) return;
  typing = null;
  useDocumentStore.setState({
    document: step.document,
    [source]: state[source].slice(0, -1),
    [target]: [...state[target], { label: step.label, document: state.document }],
  });
}

export function undo(): void {
  travel('past', 'future');
}

export function redo(): void {
  travel('future', 'past');
}
