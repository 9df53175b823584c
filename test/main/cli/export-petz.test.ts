import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { readSidecar } from '../../../formats/sidecar/read.ts';
import { controllerFile, segue, segueJson } from '../../support/command-line.ts';
import { CAT, SAMPLE, sourceAt } from '../../support/creatures.ts';
import { SAMPLE_FOLDER, hasRealData } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';

const exported = async (...args) =>
  (await segueJson('export', ...args, '--out', temporaryFolder())).json;

it('exports both graphs of a project, and the one of a bare controller', async () => {
  const { files } = await exported('graph', join(SAMPLE_FOLDER, 'forager.segue.json'));
  expect(files.map((path) => basename(path))).toEqual([
    'forager_animation.svg',
    'forager_behavior.svg',
  ]);
  expect(readFileSync(files[0], 'utf8')).toMatch(/<text[^>]*>7 running/);
  expect((await exported('graph', controllerFile(''))).files).toHaveLength(1);
});

it('exports the chosen actions with their lengths, loops, cues and sounds', async () => {
  const path = controllerFile(`
action 0 from 1 to 2
  script
    frames 0..3
action 1 from 2 to 2
  script
    frames 10..13
    cue land
    sound 1
    frames 14..19
    cue land
    sound 5
  script
    loop 999
      frames 20..29
action 2 from 2 to 3
  script
    frames 30..31
`);
  writeFileSync(join(dirname(path), 'tinysnd.txt'), 'Sounds root path=x\nnone.wav\nthud.wav');
  const { files, notes } = await exported('clips', path, '--actions', '1,2');
  expect(basename(files[0])).toBe('tiny_clips.json');
  const { entries, findings } = readSidecar(sourceAt(files[0]));
  const events = [
    { name: 'land', time: 0.2 },
    { name: 'sound:thud', time: 0.2 },
    { name: 'land', time: 0.5 },
    { name: 'sound:5', time: 0.5 },
  ];
  expect(findings).toEqual([]);
  expect(entries).toMatchObject([
    { name: 'action1', seconds: 0.5, loop: true, events },
    { name: 'action1_script1', loop: true },
    { name: 'action2', seconds: 0.1, loop: false, events: [] },
  ]);
  expect(notes.join('\n')).toMatch(/frames were not found.*\nCut short.*1 action \(1\)/);
});

it('names clips after their actions, and refuses one that does not exist', async () => {
  const { files } = await exported('clips', SAMPLE, '--actions', 'listen');
  expect(readSidecar(sourceAt(files[0])).entries[0].name).toBe('listen');
  const { code, stderr } = await segue(
    'export',
    'clips',
    SAMPLE,
    '--actions',
    '9999',
    '--out',
    temporaryFolder(),
  );
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining('--actions: there is no action "9999"'),
  ]);
});

it.skipIf(!hasRealData)('exports every action of the cat', async () => {
  const { entries, findings } = readSidecar(sourceAt((await exported('clips', CAT)).files[0]));
  expect(findings).toEqual([]);
  expect(entries.filter(({ name }) => !name.includes('_script'))).toHaveLength(1682);
});
