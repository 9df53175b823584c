import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { jsonLines } from '../../../renderer/scope/json-lines.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { REPOSITORY } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { standIn } from './stand-in.ts';

/** Runs the built shell against the stand-in, up to the moment before Electron would be ready. */
async function started(options, files = []) {
  const { electron, seen, becomeReady } = standIn(options);
  const { argv } = process;
  process.argv = ['segue', '--no-sandbox', ...files];
  vi.stubEnv('SEGUE_HOME', temporaryFolder());
  vi.resetModules();
  vi.doMock('electron', () => electron);
  await import(join(REPOSITORY, 'dist/main/shell.js')).finally(() => (process.argv = argv));
  const stopper = new AbortController();
  onTestFinished(() => {
    stopper.abort();
    vi.unstubAllEnvs();
    expect(seen.errors).toEqual([]);
  });
  const post = (path, json = {}, initiatorOrigin = 'segue://editor') => {
    const request = new Request(`segue://editor/api/${path}`, {
      method: 'POST',
      body: JSON.stringify(json),
      headers: { 'content-type': 'application/json' },
      signal: stopper.signal,
    });
    return seen.handlers.get('segue')(Object.assign(request, { initiatorOrigin }));
  };
  async function open() {
    becomeReady();
    await expect.poll(() => seen.windows[0]?.isLoaded ?? seen.errors).toBe(true);
    const events = jsonLines(await post('host/events', { watch: [], editing: [] }));
    expect((await events.next()).value).toEqual({ type: 'ready' });
    return { window: seen.windows[0], nextEvent: async () => (await events.next()).value };
  }
  return { app: electron.app, seen, post, open };
}

const preventable = () => ({ preventDefault: vi.fn() });

it('serves the editor to a sandboxed window, with the files that it was started with, and to no other page', async () => {
  const { app, seen, post, open } = await started({}, [SAMPLE]);
  app.emit('open-file', preventable(), '/early.glb');
  const { window } = await open();
  expect([seen.privileged[0].scheme, window.options.webPreferences]).toMatchObject([
    'segue',
    { sandbox: true, contextIsolation: true },
  ]);
  expect(await window.page.text()).toContain('<div id="root">');
  expect(await (await post('host/start')).json()).toMatchObject({
    isNative: true,
    startFiles: [SAMPLE, '/early.glb'],
  });
  expect((await post('host/start', {}, 'https://example.com')).status).toBe(403);
}, 60_000);

it('hands a second start’s files to the first, and opens no window', async () => {
  const second = await started({ hasLock: false }, [SAMPLE]);
  expect([second.seen.quits, second.seen.windows]).toEqual([1, []]);
  const { app, open } = await started();
  const { window, nextEvent } = await open();
  app.emit('second-instance', preventable(), [], '/', second.seen.handedOver);
  expect([await nextEvent(), window.focused]).toEqual([{ type: 'open', paths: [SAMPLE] }, 1]);
}, 60_000);

it('shows the page’s menus and the system’s dialogs', async () => {
  const { seen, post, open } = await started();
  const { nextEvent } = await open();
  const items = [
    { id: 'file.save', label: 'Save', shortcut: 'Mod+S', enabled: true, startsGroup: false },
  ];
  await post('host/menus', [{ label: 'File', items }]);
  seen.menu
    .find(({ label }) => label === 'File')
    .submenu[0].click({}, seen.windows[0], { triggeredByAccelerator: true });
  expect(await nextEvent()).toEqual({ type: 'command', id: 'file.save' });
  for (const [mode, answer] of [
    ['open', '/a.scp'],
    ['save', '/b.scp'],
    ['folder', null],
  ]) {
    seen.answer = answer;
    expect(
      await (
        await post('host/pick', { mode, title: mode, extensions: ['scp.txt'], folder: null })
      ).json(),
    ).toEqual({ path: answer });
  }
  expect(seen.asked.map(({ filters }) => filters[0]?.extensions)).toEqual([
    ['txt'],
    ['txt'],
    undefined,
  ]);
}, 60_000);

it('asks before closing with unsaved tabs, and quits with its last window', async () => {
  const { app, seen, open } = await started();
  const { window, nextEvent } = await open();
  const closes = ['Cancel', 'Save', 'Close Without Saving'].map((answer) => {
    const event = preventable();
    seen.answer = answer;
    window.webContents.emit('will-prevent-unload', event);
    return event.preventDefault.mock.calls.length > 0;
  });
  expect([closes, await nextEvent()]).toEqual([
    [false, false, true],
    { type: 'command', id: 'file.saveAndQuit' },
  ]);
  window.emit('closed');
  app.emit('window-all-closed');
  expect(seen.quits).toBe(1);
}, 60_000);

it('opens the manual in one further window, whose keys and links do not reach the editor', async () => {
  const { seen, post, open } = await started();
  const { window, nextEvent } = await open();
  const [page, elsewhere] = [
    'segue://editor/manual/problems.html#draco',
    'https://example.com/manual/',
  ];
  for (const url of [elsewhere, page, page]) expect(window.askToOpen({ url }).action).toBe('deny');
  const [, manual, ...more] = seen.windows;
  expect([more, manual.focused]).toEqual([[], 2]);
  await expect.poll(() => manual.isLoaded).toBe(true);
  expect(await manual.page.text()).toContain('<tr id="draco">');

  const mayGo = ({ webContents }, url) => {
    const event = { ...preventable(), url };
    webContents.emit('will-frame-navigate', event);
    return event.preventDefault.mock.calls.length === 0;
  };
  const urls = [page, elsewhere, 'segue://editor/'];
  expect([window, manual].map((one) => urls.map((url) => mayGo(one, url)))).toEqual([
    [false, false, true],
    [true, false, false],
  ]);

  const items = ['byKey', 'byPointer'].map((id) => ({
    id,
    label: id,
    enabled: true,
    startsGroup: false,
  }));
  await post('host/menus', [{ label: 'Edit', items }]);
  const [byKey, byPointer] = seen.menu.find(({ label }) => label === 'Edit').submenu;
  byKey.click({}, manual, { triggeredByAccelerator: true });
  byPointer.click({}, manual, {});
  expect(await nextEvent()).toEqual({ type: 'command', id: 'byPointer' });

  const closed = vi.fn();
  manual.on('closed', closed);
  window.close();
  expect(closed).toHaveBeenCalledOnce();
}, 60_000);
