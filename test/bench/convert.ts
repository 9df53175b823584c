import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../support/data.ts';
import { inTurns, milliseconds, reportRatio } from './measure.ts';
import { catFile, scratchFolder } from './subjects.ts';

const folder = scratchFolder();
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_'))),
  SEGUE_HOME: join(folder, 'home'),
};
const node = (...args: string[]) =>
  milliseconds(() => execFileSync(process.execPath, args, { env }));

function converting(path: string) {
  const output = join(folder, 'out.scp.txt');
  return () => {
    rmSync(output, { force: true });
    return node(join(REPOSITORY, 'bin', 'segue.js'), 'convert', path, output);
  };
}

console.log('The command line, whole processes');
const [bare, cat] = await inTurns(41, () => node('-e', '0'), converting(catFile()));
reportRatio('convert the cat to text / node -e 0', cat, bare, 5);
const [tenCats] = await inTurns(5, converting(catFile(10)));
reportRatio('convert ten cats / one', tenCats, cat, 12);
