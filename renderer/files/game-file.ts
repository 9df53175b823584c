import { baseName, formatOfName, stemOf } from '../../formats/file-names.ts';
import { GAME_EXTENSIONS, isGameFileName } from '../../formats/pe/names.ts';
import type { PickRequest } from '../../main/api/host.ts';
import { ask } from '../scope/ask.tsx';
import { folderOf, type OpenFile } from '../scope/file.ts';
import { pickPath, resolvePath } from './pick.tsx';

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

/** Where the SCP goes if the user picked this path: into that game file, unless it names an SCP. */
export function pathInGameFile({ path }: OpenFile, picked: string): string {
  return formatOfName(picked) ? picked : picked + folderOf(path).slice(-1) + baseName(path);
}

/**
 * The open SCP's game file, which the user is asked for if it has moved. `gameFile` is null where
 * there is none, or the SCP is to be saved without it. The result is null if they back out.
 */
export async function findGameFile({
  gameFile,
}: OpenFile): Promise<{ gameFile: string | null } | null> {
  if (!gameFile) return { gameFile };
  const [folder, name] = [folderOf(gameFile), baseName(gameFile)];
  if ((await resolvePath(folder, name)).kind === 'file') return { gameFile };
  const choice = await ask(
    `${name} was not found`,
    `It is no longer in ${folder}. Your edits can go into it in its new place, or into an SCP file of their own.`,
    ['Save the SCP Alone…', 'Locate It…'],
  );
  if (choice !== 'Locate It…') return choice && { gameFile: null };
  const found = await pickPath({
    mode: 'open',
    title: `Locate ${name}`,
    extensions: GAME_EXTENSIONS,
  });
  return found === null ? null : { gameFile: found };
}
