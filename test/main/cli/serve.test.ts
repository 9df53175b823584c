import { once } from 'node:events';
import { expect, it } from 'vitest';
import { startSegue } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';

it('prints its full address first, and serves the editor and its files there', async () => {
  const { child } = startSegue(['serve', SAMPLE]);
  const [line] = (await once(child.stdout ?? child, 'data')) as [string];
  expect(line).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{32,}\n$/);
  const address = new URL(line);
  expect(await (await fetch(address)).text()).toMatch(/<!doctype html>/i);
  address.pathname = '/api/host/start';
  expect(await (await fetch(address, { method: 'POST' })).json()).toMatchObject({
    startFiles: [SAMPLE],
  });
});
