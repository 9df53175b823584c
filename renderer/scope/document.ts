import type { Capability, SegueDocument } from '../../documents/document.ts';
import { graphsOf, hasCapability, withGraphs } from '../../documents/kinds.ts';
import {
  NO_GRAPHS,
  effectiveController,
  type ControllerDocument,
} from '../../engine/controller/document.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { EditError } from '../../engine/errors.ts';
import { withMendedDrafts } from '../../formats/script/drafts.ts';
import { memoize } from '../../runtime/common/collections.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import { REFUSED_EDIT, dismissErrorsOf, notify } from './notices.ts';
import { scopedStore } from './scope.ts';

/** Takes back something that was tried out beside the document. Returns what puts it back again. */
type Reversal = () => Reversal;

export interface UndoStep {
  label: string;
  document: SegueDocument;
  /** For a step of the mixer or the sandbox, which leaves the document as it is. */
  reverse?: Reversal | undefined;
}

/** What has just happened to the document. */
export interface DocumentChange {
  cause: 'edited' | 'undone' | 'redone' | 'reloaded';
  label: string;
  /** The document before the whole undo step, which may hold several keystrokes. */
  since: SegueDocument;
}

interface DocumentState {
  document: SegueDocument;
  /** Null if no version of the document is known to be on disk. */
  saved: SegueDocument | null;
  past: readonly UndoStep[];
  future: readonly UndoStep[];
  change: DocumentChange | null;
  /** The step that further typing joins. */
  typing: { key: string; time: number } | null;
}

const UNDO_STEPS = 500;
const TYPING_PAUSE_MILLISECONDS = 1500;

/** What the welcome screen's scope has in place of a document. */
const NOTHING_OPEN: SegueDocument = { ...NO_GRAPHS, kind: 'scp' };

export const useDocumentStore = scopedStore<DocumentState>(() => ({
  document: NOTHING_OPEN,
  saved: NOTHING_OPEN,
  past: [],
  future: [],
  change: null,
  typing: null,
}));

export function currentDocument(): SegueDocument {
  return useDocumentStore.getState().document;
}

export function useDocument(): SegueDocument {
  return useDocumentStore((state) => state.document);
}

/** False while nothing is open. */
export function can(capability: Capability, document = currentDocument()): boolean {
  return document !== NOTHING_OPEN && hasCapability(document, capability);
}

export function useCan(capability: Capability): boolean {
  return useDocumentStore(({ document }) => can(capability, document));
}

export function currentGraphs(): ControllerDocument {
  return graphsOf(currentDocument());
}

export function currentController(): Controller {
  return effectiveController(currentGraphs());
}

/** Subscribes to one fact about the controller and the behavior. */
export function useOfGraphs<Value>(read: (graphs: ControllerDocument) => Value): Value {
  return useDocumentStore(({ document }) => read(graphsOf(document)));
}

export function useGraphs(): ControllerDocument {
  return useOfGraphs((graphs) => graphs);
}

export function useController(): Controller {
  return useOfGraphs(effectiveController);
}

export function useNames(): Names {
  return useOfGraphs(namesOf);
}

/** Gives a new scope its document. */
export function startWith(document: SegueDocument): void {
  useDocumentStore.setState({ document, saved: document });
}

export function onDocumentChange(
  listener: (document: SegueDocument, before: SegueDocument, change: DocumentChange) => void,
): void {
  useDocumentStore.subscribe(({ document, change }, before) => {
    if (change && document !== before.document) listener(document, before.document, change);
  });
}

export function onGraphsChange(
  listener: (
    graphs: ControllerDocument,
    before: ControllerDocument,
    change: DocumentChange,
  ) => void,
): void {
  onDocumentChange((document, before, change) =>
    listener(graphsOf(document), graphsOf(before), change),
  );
}

/** Changes every version of the document alike, so that it is no edit and undo cannot take it back. */
export function rewriteHistory(change: (graphs: ControllerDocument) => ControllerDocument): void {
  const once = memoize((document: SegueDocument) => withGraphs(document, change));
  const rewrite = (step: UndoStep): UndoStep => ({ ...step, document: once(step.document) });
  useDocumentStore.setState(({ document, saved, past, future }) => ({
    document: once(document),
    saved: saved && once(saved),
    past: past.map(rewrite),
    future: future.map(rewrite),
    change: { cause: 'reloaded', label: '', since: document },
  }));
}

export function markSaved(saved: SegueDocument | null): void {
  useDocumentStore.setState({ saved, typing: null });
}

/** The history with a further step, unless that only continues the typing of the last. */
function historyWith(
  step: UndoStep,
  typingKey?: string,
): Pick<DocumentState, 'past' | 'future' | 'typing'> {
  const [{ past, future, typing }, time] = [useDocumentStore.getState(), Date.now()];
  const continues =
    typing !== null && typing.key === typingKey && time - typing.time < TYPING_PAUSE_MILLISECONDS;
  // Trials are counted apart, so that they push no edit out of the history.
  const alike = past.filter(({ reverse }) => !reverse === !step.reverse);
  return {
    past: continues
      ? past
      : [...(alike.length < UNDO_STEPS ? past : past.filter((one) => one !== alike[0])), step],
    // Trying something out leaves the document as it is, so its edits can still be redone.
    future: step.reverse ? future.filter(({ reverse }) => !reverse) : [],
    typing: typingKey === undefined ? null : { key: typingKey, time },
  };
}

/**
 * Makes one undo step. Edits with the same `typingKey` and no pause between them share a step.
 * Returns false, having told the user why, if the edit was refused.
 */
export function editDocument(
  label: string,
  change: (document: SegueDocument) => SegueDocument,
  typingKey?: string,
): boolean {
  const before = currentDocument();
  let document: SegueDocument;
  try {
    document = change(before);
    if (graphsOf(document).labels !== graphsOf(before).labels)
      document = withGraphs(document, withMendedDrafts);
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    notify(error.message, 'error', REFUSED_EDIT);
    return false;
  }
  if (document === before) return true;
  dismissErrorsOf(REFUSED_EDIT);
  const history = historyWith({ label, document: before }, typingKey);
  const since = history.past.at(-1)?.document ?? before;
  useDocumentStore.setState({ ...history, document, change: { cause: 'edited', label, since } });
  return true;
}

/** As `editDocument`, for the controller and the behavior. */
export function edit(
  label: string,
  change: (graphs: ControllerDocument) => ControllerDocument,
  typingKey?: string,
): boolean {
  return editDocument(label, (document) => withGraphs(document, change), typingKey);
}

/** Something beside the document that the user tries things out in, and that is not saved. */
export interface Trial<Value> {
  /** What its undo steps are called. */
  label: string;
  read(): Value;
  /** Puts an earlier value back, and brings it into view. */
  restore(value: Value): void;
}

/** Makes an undo step of the change that a trial is about to get. */
export function recordTrial<Value>(trial: Trial<Value>, typingKey?: string): void {
  const backTo =
    (value: Value): Reversal =>
    () => {
      const undone = trial.read();
      trial.restore(value);
      return backTo(undone);
    };
  const step = { label: trial.label, document: currentDocument(), reverse: backTo(trial.read()) };
  useDocumentStore.setState(historyWith(step, typingKey));
}

/** Takes a trial's steps out of the history, for when it starts afresh. */
export function forgetTrial({ label }: Pick<Trial<unknown>, 'label'>): void {
  const isKept = (step: UndoStep): boolean => !step.reverse || step.label !== label;
  useDocumentStore.setState(({ past, future }) => ({
    past: past.filter(isKept),
    future: future.filter(isKept),
  }));
}

function travel(source: 'past' | 'future', target: 'past' | 'future'): void {
  const state = useDocumentStore.getState();
  const step = state[source].at(-1);
  if (!step) return;
  const { label } = step;
  const since = state.document;
  useDocumentStore.setState({
    document: step.document,
    [source]: state[source].slice(0, -1),
    [target]: [...state[target], { label, document: since, reverse: step.reverse?.() }],
    change: { cause: source === 'past' ? 'undone' : 'redone', label, since },
    typing: null,
  });
}

export function undo(): void {
  travel('past', 'future');
}

export function redo(): void {
  travel('future', 'past');
}
