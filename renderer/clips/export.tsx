import { clipExport } from '../../formats/clips/export.ts';
import { baseName } from '../../formats/project/file-names.ts';
import { offerExport } from '../files/ExportDialog.tsx';
import { currentFile } from '../files/file.ts';
import { useAnalysis } from '../state/analysis.ts';
import { currentDocument } from '../state/document.ts';
import { currentClips } from '../state/model.ts';
import { usePreview } from '../state/preview.ts';

export async function exportClips(): Promise<void> {
  const [file, set] = [currentFile(), currentClips()];
  if (!file?.modelPath || !set) return;
  const { rule } = usePreview.getState();
  const source = { document: currentDocument(), set, rule, sidecar: file.encoding.sidecar };
  const problems = useAnalysis.getState().problems ?? [];
  const { files, notes } = clipExport(file.modelPath, source);
  await offerExport({
    title: 'Export clips',
    advice: `The clip JSON goes beside ${baseName(file.modelPath)} in your mod’s assets.${files.length > 1 ? ' The Lua module goes with your mod’s scripts.' : ''}`,
    files,
    notes,
    errors: problems.filter(({ severity }) => severity === 'error').map(({ message }) => message),
  });
}
