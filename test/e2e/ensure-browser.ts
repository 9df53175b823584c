import { ensureBrowser } from '../../scripts/browser.ts';

export function setup() {
  ensureBrowser();
}
