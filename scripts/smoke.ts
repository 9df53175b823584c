// Starts the app that `npm run dist` packaged for this computer, and previews a route in it.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron as electron } from 'playwright-core';
import { previewSampleRoute } from './smoke-steps.ts';

const RELEASE = join(import.meta.dirname, '..', 'release');
const ARCH = process.arch === 'x64' ? '' : `-${process.arch}`;
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: `mac${ARCH}/Segue.app/Contents/MacOS/Segue`,
  win32: `win${ARCH}-unpacked/Segue.exe`,
};

const executablePath = join(
  RELEASE,
  EXECUTABLES[process.platform] ?? `linux${ARCH}-unpacked/segue`,
);
if (!existsSync(executablePath)) {
  console.error(`There is no ${executablePath}. Run "npm run dist" first.`);
  process.exit(1);
}

const home = mkdtempSync(join(tmpdir(), 'segue-smoke-'));
const app = await electron.launch({ executablePath, env: { ...process.env, SEGUE_HOME: home } });
try {
  const page = await app.firstWindow();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  try {
    await previewSampleRoute(page);
  } finally {
    await page.screenshot({ path: join(RELEASE, 'smoke.png') });
  }
  assert.ok(await page.evaluate(() => 'segueDesktop' in window), 'The preload script did not run.');
  const menus = await app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()?.items.map(({ label }) => label),
  );
  assert.ok(menus?.includes('File'), 'There is no File menu.');
  assert.deepEqual(faults, []);
} finally {
  await app.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
