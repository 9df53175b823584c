import { readFileSync } from 'node:fs';
import { validateBytes } from 'gltf-validator';
import { expect, it } from 'vitest';
import { kettleGlb } from '../../samples/kettle/source/glb.ts';
import { KETTLE } from '../support/kettle.ts';

it('is committed as its script builds it ("npm run samples" mends this)', async () => {
  expect(readFileSync(KETTLE).equals(await kettleGlb())).toBe(true);
});

it('passes the glTF validator', async () => {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(KETTLE)));
  expect([issues.numErrors, issues.numWarnings]).toEqual([0, 0]);
});
