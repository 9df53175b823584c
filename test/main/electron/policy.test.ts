import { expect, it, onTestFinished } from 'vitest';
import { createHandler } from '../../../main/api/handler.ts';
import { createServices } from '../../../main/api/services.ts';
import { isPermitted, onlyForEditor } from '../../../main/electron/policy.ts';
import { temporaryFolder } from '../../support/folders.ts';

it('grants the clipboard and nothing else', () => {
  const asked = ['clipboard-read', 'clipboard-sanitized-write', 'media', 'openExternal', 'usb'];
  expect(asked.filter(isPermitted)).toEqual(['clipboard-read', 'clipboard-sanitized-write']);
});

it.each([
  ['GET', 'segue://editor/', undefined, 200],
  ['POST', 'segue://editor/api/host/start', 'segue://editor', 200],
  ['POST', 'segue://editor/api/host/start', 'segue://other', 403],
  ['POST', 'segue://editor/api/host/start', 'null', 403],
  ['POST', 'segue://editor/api/host/start', null, 403],
  ['GET', 'segue://editor.other/', undefined, 403],
])('answers %s %s from %s with %i', async (method, url, initiatorOrigin, status) => {
  const services = createServices(temporaryFolder(), [], null);
  onTestFinished(() => services.store.close());
  const request = Object.assign(new Request(url, { method }), { initiatorOrigin });
  expect((await onlyForEditor(createHandler(services))(request)).status).toBe(status);
});
