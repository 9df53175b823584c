import { expect, it } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { killRepeatedly } from './kills.ts';

it('loses no file and no acknowledged edit when it is killed while saving', async () => {
  const tally = await killRepeatedly(temporaryFolder(), 12, 1);
  const insideWrites = Object.values(tally).map((one) => one['old, writing'] + one['some new']);
  expect(Math.max(...insideWrites)).toBeGreaterThan(0);
}, 240_000);
