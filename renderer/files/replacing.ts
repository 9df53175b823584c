import { listOf } from '../../engine/prose.ts';
import type { TextFile } from '../../formats/text.ts';
import { ask } from '../ui/ask.tsx';
import { resolvePath } from './pick.tsx';

export interface Placed extends TextFile {
  isReplacing: boolean;
}

/** A file that people tune by hand, and may want to keep while the rest is written. */
export interface Keepable {
  matches: (name: string) => boolean;
  choices: readonly [other: string, preferred: string];
  keeps: string;
  warning?: string;
}

export function placeByName(folder: string, files: readonly TextFile[]): Promise<Placed[]> {
  return Promise.all(
    files.map(async (file) => ({
      ...file,
      isReplacing: (await resolvePath(folder, file.name)).kind === 'file',
    })),
  );
}

/** Asks once about all that an export would replace. Gives the files to write, or null for Cancel. */
export async function confirmReplacing(
  files: readonly Placed[],
  keepable: Keepable | undefined,
): Promise<readonly TextFile[] | null> {
  const names = files.filter(({ isReplacing }) => isReplacing).map(({ name }) => name);
  if (names.length === 0) return files;
  const offered = keepable && names.some(keepable.matches) ? keepable : undefined;
  const choice = await ask(
    names.length === 1 ? `Replace ${names[0]}?` : 'Replace the files that are there?',
    `This folder has ${listOf(names)} already. ${offered?.warning ?? ''} What you replace is kept in History.`,
    offered?.choices ?? [names.length === 1 ? 'Replace It' : 'Replace'],
  );
  if (choice === null) return null;
  if (choice !== offered?.keeps) return files;
  return files.filter(({ name, isReplacing }) => !(isReplacing && offered.matches(name)));
}
