import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { segue } from '../../support/command-line.ts';
import { SAMPLE, framesAt } from '../../support/creatures.ts';
import { copyOfSample } from '../../support/folders.ts';

const [IN_SECOND = 0, IN_THIRD = 0] = framesAt(SAMPLE).animationEnds;

/** The sample's frames without these BDT files, and a controller whose one action plays `script`. */
function without(lost: RegExp, script = 'frame 0') {
  const folder = copyOfSample();
  for (const name of readdirSync(folder).filter((one) => lost.test(one)))
    rmSync(join(folder, name));
  const path = join(folder, 'tiny.scp.txt');
  const header = 'scp 1\nstates 2\nneutral 1\nwildcard 0';
  writeFileSync(path, `${header}\naction 0 from 1 to 1\n  script\n    ${script}`);
  const render = (...args: string[]) =>
    segue('render', path, '--out', join(folder, 'a.png'), ...args);
  return { folder, render };
}

const PUSH = ['--from', '1', '--push', '0'];

it('check names each BDT file that is missing or broken', async () => {
  const { folder } = without(/^mouse2\.bdt$/);
  writeFileSync(join(folder, 'mouse0.bdt'), '');
  const { stdout } = await segue('check', join(folder, 'mouse.scp'));
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/warning unreadable-companion: .*mouse0\.bdt: .*the file is empty/),
    expect.stringMatching(`mouse2.bdt: not found, so frames ${IN_THIRD} to \\d+ cannot be shown`),
    '0 errors, 2 warnings, 0 notes',
    '',
  ]);
});

it.each([[PUSH], [['--frame', String(IN_THIRD)]]])(
  'render %j names the file that it needed, and no other',
  async (args) => {
    const { code, stderr } = await without(/\.bdt$/, `frame ${IN_THIRD}`).render(...args);
    expect([code, stderr.match(/mouse\d+\.bdt/g)]).toEqual([2, ['mouse2.bdt']]);
  },
);

it('render names the file of the frames that it left out', async () => {
  const { render } = without(/^mouse[12]\.bdt$/, `frame 0\n    frame ${IN_SECOND}`);
  const { code, stdout } = await render(...PUSH);
  expect([code, stdout.match(/mouse\d+\.bdt/g)]).toEqual([0, ['mouse1.bdt']]);
});

it('render blames no BDT file for a frame that the BHD lacks', async () => {
  const { stderr } = await without(/^mouse0\.bdt$/, 'frame 9999').render(...PUSH);
  expect(stderr).toMatch(/none of the frames that this plays is in the BHD\n$/);
});
