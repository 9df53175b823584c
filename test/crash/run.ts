import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { killRepeatedly } from './kills.ts';

const [kills = 200, seed = 1] = process.argv.slice(2).map(Number);
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'segue-crash-')));
console.log(`Killing segue serve ${kills} times, with seed ${seed}. A failure leaves ${folder}.`);
console.table(await killRepeatedly(folder, kills, seed));
console.log(
  'Every file was the old one or the new one, and the last edits were offered each time.',
);
rmSync(folder, { recursive: true });
