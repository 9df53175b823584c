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
  await page.locator('[data-row="actions 29"]').click();
  await page.locator('[data-track=Calls] .block', { hasText: '11 look' }).waitFor();
  await page.getByTestId('ruler').click({ position: { x: 720, y: 10 } });
  await page.locator('.cm-playing').waitFor();
  await page.screenshot({ path: join(import.meta.dirname, '..', 'docs', 'editor.png') });
} finally {
  await browser.close();
  await server.kill();
  rmSync(folder, { recursive: true, force: true });
}
