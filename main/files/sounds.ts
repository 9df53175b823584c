import type { SourceFile } from '../../formats/binary.ts';
import { baseName, stemOf } from '../../formats/file-names.ts';
import { pathAndNumbers, readLnz } from '../../formats/lnz/read.ts';
import { hasSoundListHeading } from '../../formats/sound/list.ts';
import { finderFor, type GameIndex } from './game/finder.ts';
import { findLookFiles, type LookRequest } from './looks.ts';

function listNamedBy(lnz: SourceFile): string | undefined {
  try {
    const [row] = readLnz(lnz).sections.get('Sounds') ?? [];
    return row && pathAndNumbers(row).path;
  } catch {
    // The stage reports a broken LNZ.
    return undefined;
  }
}

/** The list that the pet's LNZ names; else `NAMEsnd.txt`; else the only list in or beside the open file. */
export async function findSoundList(
  request: LookRequest,
  index?: GameIndex,
): Promise<SourceFile | null> {
  const finder = finderFor(request.path, index);
  for (const lnz of (await findLookFiles(request, index)).adult) {
    const name = listNamedBy(lnz);
    const list =
      name && ((await finderFor(lnz.name).find('text', name)) ?? (await finder.find('text', name)));
    if (list) return list;
  }
  const named = await finder.find('text', `${stemOf(baseName(request.path))}snd`);
  if (named) return named;
  const [only, another] = (await finder.own('text')).filter(hasSoundListHeading);
  return only && !another ? only : null;
}

/** In or beside the list first, then the open file, then in the game folders. */
export async function findWav(
  { path, listPath, wav }: { path: string; listPath: string; wav: string },
  index?: GameIndex,
): Promise<SourceFile | null> {
  return (await finderFor(listPath).find('wav', wav)) ?? finderFor(path, index).find('wav', wav);
}
