import { zipSync } from 'fflate';
import { petOf } from '../../documents/kinds.ts';
import { MODELS_FOLDER, MODULES_FOLDER, baseName, stemOf } from '../../formats/file-names.ts';
import { stemBesideGameFile } from '../../formats/pe/names.ts';
import { writeProject } from '../../formats/project/project.ts';
import { encodeText } from '../../formats/text.ts';
import { can, currentDocument } from '../scope/document.ts';
import { currentFile, type OpenFile } from '../scope/file.ts';
import { bytesFor, projectFor } from './contents.ts';

/** The document's files as Save would write them. The SCP of a game file becomes a file of its own. */
function filesOf(file: OpenFile): Record<string, Uint8Array> {
  const document = currentDocument();
  const name = baseName(file.gameFile ? `${stemBesideGameFile(file.path)}.scp` : file.path);
  const named = can('clips')
    ? { model: baseName(file.modelPath ?? '') }
    : can('frames') && { controller: name };
  const folder = can('modules') ? `${MODELS_FOLDER}/` : '';
  const modules = (petOf(document)?.modules ?? []).map((module): [string, Uint8Array] => [
    `${MODULES_FOLDER}/${module.name}`,
    encodeText(module.text),
  ]);
  return {
    [folder + name]: bytesFor(document, file),
    [folder + baseName(file.projectPath)]: writeProject({
      ...projectFor(document, file),
      ...named,
    }),
    ...Object.fromEntries(modules),
  };
}

/** Hands the document to the browser as a ZIP file, which needs nothing of the program behind the window. */
export function downloadEdits(): void {
  const file = currentFile();
  if (!file) return;
  const zip = new Blob([zipSync(filesOf(file))]);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(zip);
  link.download = `${baseName(stemOf(file.projectPath))}-edits.zip`;
  link.click();
}
