import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkDocument } from '../../engine/checks/check.ts';
import { Simulation } from '../../engine/sandbox/simulation.ts';
import { load, loadRig } from '../../main/cli/load.ts';
import { pupProject } from '../../samples/pup/source/project.ts';
import { REPOSITORY } from '../support/data.ts';

const FOLDER = join(REPOSITORY, 'samples', 'pup');

it('is what its source generates', () => {
  expect(readFileSync(join(FOLDER, 'pup.segue.json'), 'utf8')).toBe(
    Buffer.from(pupProject()).toString(),
  );
});

it('has no problems', async () => {
  const { document, clips, model } = await load(join(FOLDER, 'pup.glb'));
  expect([...model.findings, ...checkDocument(document, 'flagged', null, clips)]).toEqual([]);
});

it('wakes for a rabbit, runs it down, and leaves the pounce on its clip’s event', async () => {
  const loaded = await load(join(FOLDER, 'pup.glb'));
  const { document } = loaded;
  const { behavior } = document;
  const setup = { document, behavior, scenario: behavior.scenarios[0], rule: 'flagged' };
  const simulation = new Simulation({ ...setup, rig: await loadRig(loaded) });
  const log = Array.from({ length: 800 }, () => simulation.step().log).flat();
  const names = (type) => log.filter((entry) => entry.type === type).map(({ name }) => name);
  expect(names('error')).toEqual([]);
  expect(names('enter').slice(0, 7)).toEqual([
    'Stand',
    'Stroll',
    'Rest',
    'Nap',
    'Chase',
    'Pounce',
    'Stand',
  ]);
  const strike = log.find(({ name }) => name === 'strike');
  expect(log.find(({ type, name }) => type === 'exit' && name === 'Pounce').tick).toBe(strike.tick);
});
