import { graphsOf } from '../../documents/kinds.ts';
import type { ControllerDocument, LabelledController } from '../../engine/controller/document.ts';
import { currentGraphs, useDocumentStore } from './document.ts';
import { useFile } from './file.ts';
import { scoped, scopedStore } from './scope.ts';
import { showTab } from './view.ts';

export type BaselineKind = 'edit' | 'saved' | 'other';

interface BaselineState {
  kind: BaselineKind;
  /** Another file, or an earlier version of this one. */
  other: { title: string; document: ControllerDocument } | null;
}

const INITIAL: BaselineState = { kind: 'edit', other: null };

/** What the Changes panel compares the document with. */
export const useBaseline = scopedStore<BaselineState>(() => INITIAL);

/** The document to compare with. The last edit has none: its effect comes from the analysis. */
export function useBaselineDocument(): ControllerDocument | undefined {
  const { kind, other } = useBaseline();
  const onDisk = useFile(({ file }) => file?.onDisk?.document);
  const saved = useDocumentStore((state) => state.saved) ?? onDisk;
  return { edit: undefined, saved: saved && graphsOf(saved), other: other?.document }[kind];
}

export function showChanges(kind: BaselineKind): void {
  useBaseline.setState({ kind });
  showTab('changes');
}

/** Another breed is laid over this one's species, so that only the breeds' own actions differ. */
export function compareWith(title: string, other: LabelledController): void {
  useBaseline.setState({
    other: { title, document: { ...other, parent: currentGraphs().parent } },
  });
  showChanges('other');
}

/** The first call, as the document opens, decides. */
export const graphsAsOpened = scoped(() => currentGraphs());
