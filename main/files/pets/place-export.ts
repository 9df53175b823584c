import { join } from 'node:path';
import { baseName } from '../../../formats/project/file-names.ts';
import type { TextFile } from '../../../formats/text.ts';
import { readText } from './plugin-folder.ts';
import { scanFolder } from './scan.ts';

export interface PlacedFile extends TextFile {
  /** The different text that is there now. */
  replaces: string | null;
}

/** The plugin loads one file of each name, whatever its subfolder, so a file goes where its namesake is. */
export function placeExport(folder: string, files: readonly TextFile[]): Promise<PlacedFile[]> {
  return Promise.all(
    files.map(async ({ name, text }) => {
      const [top = ''] = name.split('/');
      const { names } = await scanFolder(join(folder, top), true);
      const namesake = names.find(
        (one) => baseName(one).toLowerCase() === baseName(name).toLowerCase(),
      );
      if (namesake === undefined) return { name, text, replaces: null };
      const old = await readText(join(folder, top, namesake));
      return { name: `${top}/${namesake}`, text, replaces: old === text ? null : old };
    }),
  );
}
