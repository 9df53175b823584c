import { create } from 'zustand';
import type { ModelSettings } from '../../engine/clips/settings.ts';
import { effectiveController, type LabelledController } from '../../engine/controller/document.ts';
import type { Controller } from '../../engine/controller/model.ts';
import { baseName } from '../../formats/project/file-names.ts';
import { decodeSent, useFile } from '../files/file.ts';
import { fetchFiles } from '../files/open.ts';
import { CONTROLLER_EXTENSIONS, pickPath } from '../files/pick.tsx';
import { chooseResource } from '../game/resources.tsx';
import { currentDocument } from '../state/document.ts';
import { showTab } from '../state/view.ts';

export type BaselineKind = 'edit' | 'saved' | 'other';

interface BaselineState {
  kind: BaselineKind;
  /** Another file, or an earlier version of this one. */
  other: { title: string; controller: Controller; model: ModelSettings | undefined } | null;
}

const INITIAL: BaselineState = { kind: 'edit', other: null };

/** What the Changes panel compares the document with. */
export const useBaseline = create<BaselineState>(() => INITIAL);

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
export function compareWith(title: string, { controller, model }: LabelledController): void {
  useBaseline.setState({
    other: { title, model, controller: effectiveController({ ...currentDocument(), controller }) },
  });
  showChanges('other');
}

export async function compareWithPath(path: string): Promise<void> {
  compareWith(baseName(path), decodeSent(await fetchFiles(path)));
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
