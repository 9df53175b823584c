import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject } from 'vitest';
import { startServer } from '../../scripts/drive.ts';
import { segueWith } from '../support/command-line.ts';
import { wineIn } from '../windows/wine.ts';

const thisSystem = {
  foldersIn: tmpdir(),
  pathOf: (path) => path,
  startServer,
  run(folder, args) {
    const before = process.cwd();
    process.chdir(folder);
    return segueWith(join(folder, '.segue-home'), ...args).finally(() => process.chdir(before));
  },
};

function underWine({ programFiles, pathOf, segue }) {
  return {
    foldersIn: programFiles,
    pathOf,
    async startServer(folder, files) {
      const { firstLine, kill } = segue(folder, ['serve', ...files]);
      return { address: await firstLine(), kill: () => kill() };
    },
    run: (folder, args) => segue(folder, args).ended,
  };
}

/** Set only in the `windows` tier, which runs some of the browser tests a second time. */
export const wine = inject('winePrefix') && wineIn(inject('winePrefix'));

/** Where Segue runs behind the browser. `pathOf` spells a path as a user would type it there. */
export const host = wine ? underWine(wine) : thisSystem;
