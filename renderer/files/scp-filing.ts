import { pathToReopen } from '../../documents/paths.ts';
import { InputError } from '../../engine/errors.ts';
import { baseName, stemOf } from '../../formats/file-names.ts';
import { currentGraphs } from '../scope/document.ts';
import { speciesPathOf, type OpenFile } from '../scope/file.ts';
import { findGameFile, gameFileCopyRequest, pathInGameFile } from './game-file.ts';
import { pickPath } from './pick.tsx';
import type { Place } from './write-document.ts';

/** With `gameFile`, a copy of that whole file is offered first. */
export async function placeOfScp(
  file: OpenFile,
  gameFile: string | null,
  firstFolder?: string,
): Promise<Place | null> {
  const extension = file.encoding.format === 'text' ? 'scp.txt' : 'scp';
  const chosen = await pickPath(
    {
      mode: 'save',
      title: file.isCopy ? 'Save a copy' : 'Save as',
      extensions: ['scp', 'scp.txt'],
      suggestedName: `${baseName(stemOf(pathToReopen(file)))}.${extension}`,
      ...(gameFile && gameFileCopyRequest(gameFile)),
    },
    firstFolder,
  );
  if (!chosen) return null;
  const path = gameFile ? pathInGameFile(file, chosen) : chosen;
  if (path === speciesPathOf(currentGraphs())) {
    throw new InputError(
      path,
      null,
      'this is the breed’s species, and a breed holds only part of it. Choose another name',
    );
  }
  const isOwn = !file.isCopy && (path === file.path || chosen === gameFile);
  return { path, isOwn, copyOf: path === chosen ? null : gameFile };
}

export async function chooseScpPlace(file: OpenFile, firstFolder?: string): Promise<Place | null> {
  const found = await findGameFile(file);
  return found && placeOfScp(file, found.gameFile, firstFolder);
}
