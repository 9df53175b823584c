import { ballzRig } from '../../engine/ballz/pose.ts';
import { NO_RIG } from '../../engine/controller/interpreter.ts';
import { findAction } from '../../engine/controller/model.ts';
import { actionExport } from '../../formats/clips/action-export.ts';
import { offerExport } from '../files/ExportDialog.tsx';
import { currentFile } from '../files/file.ts';
import { useSoundList } from '../sound/sound-list.ts';
import { currentController, currentDocument } from '../state/document.ts';
import { useFrames } from '../state/frames.ts';
import { usePreview } from '../state/preview.ts';
import { useSelection } from '../state/selection.ts';

export async function exportActions(): Promise<void> {
  const [file, { frames }] = [currentFile(), useFrames.getState()];
  if (!file) return;
  const exported = actionExport(file.path, {
    document: currentDocument(),
    actions: useSelection
      .getState()
      .actions.flatMap((id) => findAction(currentController(), id) ?? []),
    rule: usePreview.getState().rule,
    rig: frames ? ballzRig(frames) : NO_RIG,
    soundNames: useSoundList.getState().names,
  });
  await offerExport({
    title: 'Export actions as clips',
    advice:
      'The clip JSON holds timing and events, and no motion. Name it after a model whose clips have these names.',
    ...exported,
    errors: [],
  });
}
