import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { distanceTo } from '../../../../runtime/behavior/world.ts';
import { REAL_DATA } from '../../../support/data.ts';
import { PetRun, hogletClips, petOf } from '../../../support/pets.ts';

/** The plugin's own page. It cannot be redistributed, so it lies beside the checkout. */
const REFERENCE = resolve(REAL_DATA, '../reference/pet-behavior-modules.txt');

it.skipIf(!existsSync(REFERENCE))('runs the plugin’s example module unchanged', () => {
  const [text = ''] = /^return ai\.module \{$.*?^\}$/ms.exec(readFileSync(REFERENCE, 'utf8')) ?? [];
  const species = 'behaviors: [follow_owner, drift, hover, night_rest: { radius: 2 }]';
  const run = new PetRun(petOf(species, { name: 'night_rest.lua', text }), {
    clips: hogletClips(),
    given: { creature: [0, 0], owner: [1, 0] },
    changes: [
      [100, 'night', true],
      [600, 'night', false],
    ],
  });

  expect(run.to(111).active).toEqual(['night_rest']);
  const { creature } = run.to(400).world;
  expect(run.to(600).world.creature).toEqual(creature);
  expect(distanceTo(run.world, 'owner')).toBeLessThan(2.1);
  const [first, second] = run.all('animation').filter(({ name }) => name === 'interact');
  expect((second?.tick ?? 0) - (first?.tick ?? 0)).toBe(200);

  expect(run.to(601).active).not.toContain('night_rest');
  expect([run.memory('night_rest_to'), run.problems]).toEqual([null, []]);
});
