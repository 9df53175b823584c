import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchBrowser } from './browser.ts';
import { startServer } from './drive.ts';

const folder = mkdtempSync(join(tmpdir(), 'segue-'));
const server = await startServer(folder);
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.address);
  await page.locator('.is-active[data-behavior=Locomote]').waitFor();
  await page.locator('.is-active[data-state="2"]').waitFor();
  await page.getByLabel('Scrub the run').fill('104');
  await page.locator('[data-behavior=LookAround]').click();
  await page.locator('.expression .cm-editor').first().waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(import.meta.dirname, '..', 'docs', 'editor.png') });
} finally {
  await browser.close();
  await server.kill();
  rmSync(folder, { recursive: true, force: true });
}
