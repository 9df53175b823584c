import { create } from 'zustand';
import type { ControllerDocument, LabelledController } from '../../engine/controller/document.ts';
import { baseName } from '../../formats/file-names.ts';
import { currentFile, decodeSent, pathToReopen, useFile } from '../files/file.ts';
import { fetchFiles } from '../files/open.ts';
import { CONTROLLER_EXTENSIONS, pickPath } from '../files/pick.tsx';
import { chooseResource } from '../game/resources.tsx';
import { currentDocument, useDocumentStore } from '../state/document.ts';
import { showTab } from '../state/view.ts';

export type BaselineKind = 'edit' | 'saved' | 'other';

interface BaselineState {
  kind: BaselineKind;
  /** Another file, or an earlier version of this one. */
  other: { title: string; document: ControllerDocument } | null;
}

const INITIAL: BaselineState = { kind: 'edit', other: null };

/** What the Changes panel compares the document with. */
export const useBaseline = create<BaselineState>(() => INITIAL);

/** The document to compare with. The last edit has none: its effect comes from the analysis. */
export function useBaselineDocument(): ControllerDocument | undefined {
  const { kind, other } = useBaseline();
  const onDisk = useFile(({ file }) => file?.onDisk?.document);
  const saved = useDocumentStore((state) => state.saved) ?? onDisk;
  return { edit: undefined, saved, other: other?.document }[kind];
}

export function runBaseline(): void {
  useFile.subscribe(({ file }, before) => {
    if (file?.id !== before.file?.id) useBaseline.setState(INITIAL);
  });
}

export function showChanges(kind: BaselineKind): void {
  useBaseline.setState({ kind });
  showTab('changes');
}

/** Another breed is laid over this one's species, so that only the breeds' own actions differ. */
export function compareWith(title: string, other: LabelledController): void {
  useBaseline.setState({
    other: { title, document: { ...other, parent: currentDocument().parent } },
  });
  showChanges('other');
}

export async function compareWithPath(path: string): Promise<void> {
  const file = currentFile();
  // The open file's project may have a name of its own, and would not be found from its controller.
  const opened = await fetchFiles(path === file?.path ? pathToReopen(file) : path);
  compareWith(baseName(path), decodeSent(opened));
}

export async function compareWithFile(): Promise<void> {
  const picked = await pickPath({
    mode: 'open',
    title: 'Compare with',
    extensions: CONTROLLER_EXTENSIONS,
  });
  const path = await chooseResource(picked, 'scp');
  if (path) await compareWithPath(path);
}
