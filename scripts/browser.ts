import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';

const COMMANDS = [
  // It has no window of its own to draw, so a page opens in half the time.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

function findBrowser(): string | undefined {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA, SEGUE_TEST_BROWSER } = process.env;
  const windowsFolders = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA];
  return [
    SEGUE_TEST_BROWSER,
    ...COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
    ...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...windowsFolders.flatMap((folder) => WINDOWS_APPS.map((app) => folder && join(folder, app))),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

/** The path of Chrome, Chromium or Edge. If there is none, it says so and installs Chromium. */
export function ensureBrowser(): string {
  const found = findBrowser();
  if (found) return found;
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const command = canUseApt
    ? 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell'
    : 'npx playwright-core install chromium';
  console.error(`No Chrome, Chromium or Edge was found. Installing Chromium with: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
  const installed = findBrowser();
  if (installed) return installed;
  throw new Error(
    'Chromium could not be installed. Install a browser, or set SEGUE_TEST_BROWSER to the path of one.',
  );
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: ensureBrowser(),
    // WebGL in software, so that models draw the same with or without a graphics card. The rest of
    // the page stays off that path, which is much slower.
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-gpu-compositing',
      '--disable-accelerated-2d-canvas',
      '--disable-quic',
    ],
  });
}
