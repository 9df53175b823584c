import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../../scripts/browser.ts';
import { previewSampleRoute } from '../../scripts/smoke-steps.ts';
import { itServesItsApi } from './installed-checks.ts';
import { contentsOf, pathsIn, setWritable, userOf } from './installed.ts';
import { stageApp } from './stage.ts';

/** Like Electron's, it needs Node-API 10 for the only SQLite that is packaged. */
const NODE = Number(process.versions.napi) >= 10 ? process.execPath : process.env.SEGUE_TEST_NODE;

let folder, root, staged;
const installed = () => ({ root, command: [NODE, join(root, 'bin', 'segue.js')] });

async function openPage(...files: string[]) {
  const { address } = await userOf(installed().command).start('serve', ...files);
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1024, height: 640 } });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('response', (response) => response.ok() || faults.push(response.url()));
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

describe.skipIf(!NODE)('the files that the installers carry', () => {
  beforeAll(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'segue staged é ')));
    root = await stageApp(folder);
    setWritable(root, false);
    staged = contentsOf(root);
  }, 300_000);

  afterAll(() => {
    setWritable(folder, true);
    rmSync(folder, { recursive: true });
  });

  it('hold the shell and SQLite for each system, and no sources or tools', () => {
    const paths = pathsIn(root);
    const { main } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    expect(paths).toEqual(expect.arrayContaining([main, 'dist/main/preload.cjs', 'LICENSE']));
    expect(paths.filter((path) => path.endsWith('.node'))).toEqual(
      ['darwin', 'linux', 'linuxmusl', 'win32'].map(
        (system) => `node_modules/better-sqlite3/prebuilds/${system}-${process.arch}.node`,
      ),
    );
    for (const notices of ['dist/renderer/LICENSES.md', 'dist/main/LICENSES-shell.md'])
      expect(readFileSync(join(root, notices), 'utf8')).toMatch(/^## zod /m);
    const unwanted = /\.(tsx?|c)$|^node_modules\/(better-sqlite3-node20|electron|vite)\b/;
    expect(paths.filter((path) => unwanted.test(path))).toEqual([]);
  });

  itServesItsApi(installed);

  it('pass the steps of the smoke test in a window of the smallest size', async () => {
    const page = await openPage();
    await previewSampleRoute(page);
    expect(await page.title()).toBe('mouse.scp – Segue');
  });

  it('load the page’s Lua', async () => {
    const page = await openPage(join(root, 'samples', 'hoglet', 'models', 'hoglet.pet.yml'));
    await expect.poll(() => page.locator('.rung.is-running').count()).toBeGreaterThan(0);
  });

  it('are as they were after all that', () => {
    expect(contentsOf(root)).toEqual(staged);
  });
});
