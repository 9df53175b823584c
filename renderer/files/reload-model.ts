import { lacksSidecar } from '../../documents/paths.ts';
import { proposingLoopsAgain } from '../../engine/clips/loops.ts';
import { messageOf } from '../../engine/errors.ts';
import { baseName } from '../../formats/file-names.ts';
import { rewriteHistory } from '../scope/document.ts';
import { currentFile } from '../scope/file.ts';
import { currentClips, fetchModel, useModel } from '../scope/model.ts';
import { notify } from '../scope/notices.ts';
import { usePetModel } from '../scope/pet-model.ts';
import { inThisScope, scoped, whenSettled } from '../scope/scope.ts';
import { commitField } from '../ui/commit-field.ts';

/** An exporter writes a file in several goes, and a .gltf's files one after another. */
const SETTLE_MILLISECONDS = 400;

const reloads = scoped(() => ({ latest: 0 }));

/** The document holds nothing of the model but names, so the user's edits and undo steps all stay. */
async function reload(): Promise<void> {
  const [file, ticket] = [currentFile(), ++reloads().latest];
  const path = file?.modelPath ?? usePetModel.getState().path;
  if (!file || !path) return;
  const result = await inThisScope(fetchModel(path)).catch(messageOf);
  if (ticket !== reloads().latest) return;
  if (typeof result === 'string') return useModel.setState({ fault: result });
  commitField();
  const before = currentClips();
  useModel.setState({ ...result, fault: null });
  const after = currentClips();
  if (before && after && lacksSidecar(currentFile() ?? file))
    rewriteHistory(proposingLoopsAgain(before, after));
  notify(`Reloaded ${baseName(path)}. Your edits are kept.`);
}

const reloadSoon = whenSettled(SETTLE_MILLISECONDS, reload);

/** False if the path is not one of the model's files. */
export function noticeModelChange(path: string, hash: string | null): boolean {
  const { hashes, fault } = useModel.getState();
  if (!hashes.has(path)) return false;
  if (hashes.get(path) === hash && !fault) return true;
  reloadSoon();
  return true;
}
