import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { REPOSITORY } from './data.ts';
import { temporaryFolder } from './folders.ts';

export const HOGLET = join(REPOSITORY, 'samples', 'hoglet');

/** A temporary folder with these texts, by path. */
export function folderOfTexts(
  files: Record<string, string | Uint8Array>,
  folder = temporaryFolder(),
): string {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** The hoglet's files as a plugin would hold them, and any others. */
export function hogletFolder(others: Record<string, string | Uint8Array> = {}): string {
  const folder = temporaryFolder();
  for (const name of ['models', 'pet_behaviors'])
    cpSync(join(HOGLET, name), join(folder, name), { recursive: true });
  return folderOfTexts(others, folder);
}

/** A module with one behavior that holds move and look. `fields` are further fields of that behavior. */
export function moduleText(name: string, fields = 'tick = function(c) end'): string {
  return `return ai.module {
  id = 'fmm:pet/${name}', revision = 1,
  behaviors = { ai.behavior {
    id = 'fmm:pet/${name}', priority = 12, controls = { ai.controls.move, ai.controls.look },
    ${fields}
  } }
}
`;
}
