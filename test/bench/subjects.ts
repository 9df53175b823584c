import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { NEW_ENVELOPE } from '../../formats/scp/envelope.ts';
import { writeScp } from '../../formats/scp/write.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import { CAT, SAMPLE, documentAt } from '../support/creatures.ts';
import { hasRealData } from '../support/data.ts';
import { catSized, multiplied } from '../support/large-controllers.ts';

const scratch = mkdtempSync(join(tmpdir(), 'segue-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFolder(): string {
  return mkdtempSync(join(scratch, 'run-'));
}

export function writeFiles(files: Record<string, string | Uint8Array>, folder = scratchFolder()) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export function catController(times = 1): Controller {
  const cat = hasRealData ? documentAt(CAT).controller : catSized();
  return times === 1 ? cat : multiplied(cat, times);
}

/** The path of the cat's SCP, or of several cats as one, in a new folder with its frames. */
export function catFile(times = 1): string {
  const bytes = writeScp({ controller: catController(times), envelope: NEW_ENVELOPE });
  const folder = writeFiles({ 'CAT.scp': bytes });
  const frames = dirname(hasRealData ? CAT : SAMPLE);
  for (const name of readdirSync(frames).filter((one) => /\.(bhd|bdt)$/.test(one)))
    copyFileSync(join(frames, name), join(folder, name));
  // A cat is drawn from its LNZ, which takes longer than plain balls.
  copyFileSync(
    join(frames, hasRealData ? '../lnz/jester.lnz' : 'mouse.lnz'),
    join(folder, 'CAT.lnz'),
  );
  return join(folder, 'CAT.scp');
}
