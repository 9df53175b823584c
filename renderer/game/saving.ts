import { isGameFileName } from '../../formats/pe/names.ts';
import { baseName, formatOfName, stemOf } from '../../formats/project/file-names.ts';
import type { PickRequest } from '../../main/api/host.ts';
import { ApiError } from '../api.ts';
import { folderOf, type OpenFile } from '../files/file.ts';
import { ask } from '../ui/ask.tsx';

/** Save As first offers a copy of the whole game file, under its own extension. */
export function gameFileCopyRequest(
  gameFile: string,
): Pick<PickRequest, 'title' | 'extensions' | 'suggestedName'> {
  const name = isGameFileName(gameFile) ? baseName(gameFile) : `${baseName(stemOf(gameFile))}.dll`;
  return {
    title: 'Save a copy of the game file, or its SCP alone as .scp',
    extensions: [name.replace(/^.*\./, '').toLowerCase(), 'scp', 'scp.txt'],
    suggestedName: name,
  };
}

/** Where the SCP goes if the user picked this path: into that copy, unless it names an SCP. */
export function placeOfScp({ gameFile, path }: OpenFile, picked: string | null): string | null {
  if (!picked || !gameFile || formatOfName(picked)) return picked;
  return picked + folderOf(path).slice(-1) + baseName(path);
}

/** Runs a save. If the game file is refused, the edits can still go into a file of their own. */
export async function offeringExport(
  save: () => Promise<boolean>,
  exportScp: () => Promise<boolean>,
): Promise<boolean> {
  try {
    return await save();
  } catch (error) {
    if (!(error instanceof ApiError) || !error.failure.canExport) throw error;
    const text = `${error.message} You can export the SCP with your edits, and put it in with a resource editor.`;
    return (
      (await ask('The game file was not changed', text, ['Export SCP…'])) !== null && exportScp()
    );
  }
}
