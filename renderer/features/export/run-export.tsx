import { baseName } from '../../../formats/file-names.ts';
import type { Agreed, Outcome } from '../../../main/files/writer/plan.ts';
import { count, listOf } from '../../../runtime/common/prose.ts';
import type { Exporter } from '../../../targets/exporter.ts';
import { agreementTo, writeAsking } from '../../files/in-the-way.ts';
import { pickPath } from '../../files/pick.tsx';
import { reloadModelFiles } from '../../files/reload-changed.ts';
import { save } from '../../files/save.ts';
import { answer, api, failureOf } from '../../scope/api.ts';
import { ask } from '../../scope/ask.tsx';
import { showDialog } from '../../scope/dialog.ts';
import { can } from '../../scope/document.ts';
import { currentFile, isDirty, type OpenFile } from '../../scope/file.ts';
import { notify } from '../../scope/notices.ts';
import { useSession } from '../../scope/session.ts';
import { whileBusy } from '../../scope/view.ts';
import { ExportDialog, type ExportAnswer } from './ExportDialog.tsx';
import {
  exportRequest,
  obstaclesIn,
  previewExport,
  type ExportChoice,
  type ExportPreview,
} from './preview.ts';
import { rememberChoice, rememberedChoice } from './remembered.ts';

function describe(folder: string, outcomes: readonly Outcome[]): string {
  const written = outcomes.filter(({ fate }) => fate !== 'unchanged');
  if (written.length === 0) return `The files in ${folder} say this already.`;
  const merged = written.filter(({ fate }) => fate === 'merged').map(({ path }) => baseName(path));
  const kept = merged.length > 0 ? ` Your changes to ${listOf(merged)} are kept.` : '';
  return `Wrote ${count(written.length, 'file')} to ${folder}.${kept}`;
}

async function write(
  choice: ExportChoice,
  folder: string,
  preview: ExportPreview,
): Promise<boolean> {
  const isOwnFolder = Boolean(preview.review?.own.length);
  // These files are the document's, so writing them is saving it.
  if (isOwnFolder && isDirty() && !(await save())) return false;
  const file = currentFile();
  if (!file) return false;
  const request = exportRequest(file, choice.exporter, folder, preview);
  const seen = agreementTo(obstaclesIn(preview));
  const done = await writeAsking('Exporting…', async (agreed: Agreed) => {
    const json = { ...request, agreed: { ...seen, ...agreed } };
    const written = await answer(api.export.write.$post({ json }));
    // While busy, the change to our own sidecar is not taken for another program's.
    if (isOwnFolder && can('clips')) await reloadModelFiles({ onlySidecar: true });
    return written;
  });
  if (!done) return false;
  notify(describe(done.folder, done.files));
  return true;
}

/** With no dialog, so anything that would need an answer is an error. */
export async function exportAgain(choice: ExportChoice): Promise<boolean> {
  const file = currentFile();
  if (!file || choice.folder === null) return false;
  const preview = await previewExport(file, choice);
  const [fault] = [
    ...preview.errors,
    ...obstaclesIn(preview).map(({ path, reason }) => `${baseName(path)}: ${reason}.`),
  ];
  if (fault !== undefined)
    throw new Error(`Saved, but ${choice.exporter.title} was not exported again. ${fault}`);
  return write(choice, choice.folder, preview);
}

async function writeChosen(
  file: OpenFile,
  choice: ExportChoice,
  folder: string,
  preview: ExportPreview,
): Promise<boolean> {
  try {
    const isWritten = await write(choice, folder, preview);
    // Exporting may have saved the document under another name.
    if (isWritten) rememberChoice(currentFile() ?? file, choice);
    return isWritten;
  } catch (error) {
    const denial = failureOf(error, 'unwritable place');
    if (!denial) throw error;
    const next = await ask('The export is not finished', denial.message, [
      'Try Again',
      'Export Elsewhere…',
    ]);
    const open = currentFile() ?? file;
    if (next === 'Try Again') return writeChosen(open, choice, folder, preview);
    if (next === null) return false;
    // The picker would otherwise start in the very folder that has refused.
    const other = await pickFolder(useSession.getState().homeFolder);
    return other === null ? offer(open, choice) : writeIfClear(open, choice, other);
  }
}

function pickFolder(start: string | null): Promise<string | null> {
  const request = { title: 'Export into this folder', extensions: [] };
  return pickPath({ mode: 'folder', ...request }, start ?? undefined);
}

/** The user has seen the files and said to export, so only a surprise brings the dialog back. */
async function writeIfClear(file: OpenFile, seen: ExportChoice, folder: string): Promise<boolean> {
  const choice = { ...seen, folder };
  const preview = await whileBusy('Exporting…', () => previewExport(file, choice));
  return preview.errors.length + obstaclesIn(preview).length === 0
    ? writeChosen(file, choice, folder, preview)
    : offer(file, choice);
}

/** The file picker takes the dialog's place, so the dialog is shown again after it, as it was left. */
async function offer(file: OpenFile, first: ExportChoice): Promise<boolean> {
  const given = await showDialog<ExportAnswer>((close) => (
    <ExportDialog file={file} first={first} close={close} />
  ));
  if (!given) return false;
  const { choice, preview } = given;
  if (preview && choice.folder !== null) return writeChosen(file, choice, choice.folder, preview);
  const folder = await pickFolder(choice.folder);
  if (folder === null) return offer(file, choice);
  return preview ? writeIfClear(file, choice, folder) : offer(file, { ...choice, folder });
}

/** False for Cancel. */
export function showExport(file: OpenFile, exporter: Exporter): Promise<boolean> {
  return offer(file, rememberedChoice(file, exporter));
}
