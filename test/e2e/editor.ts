import {
  cpSync,
  mkdtempSync,
  readdirSync,
  chmodSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../scripts/browser.ts';
import { SAMPLE_FOLDER } from '../support/data.ts';
import { drawFewFrames } from './few-frames.ts';
import { host } from './host.ts';

let browser;

export function useBrowser() {
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
}

export function tempFolder() {
  const folder = mkdtempSync(join(host.foldersIn, 'segue é '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A writable folder with a copy of a creature's files. */
export function copyOf(source = SAMPLE_FOLDER) {
  const folder = tempFolder();
  for (const entry of readdirSync(source, { withFileTypes: true }).filter((one) => one.isFile())) {
    cpSync(join(source, entry.name), join(folder, entry.name));
    chmodSync(join(folder, entry.name), 0o644);
  }
  return folder;
}

/** A writable folder with only these files. */
export function folderWith(...files) {
  const folder = tempFolder();
  for (const file of files) writeFileSync(join(folder, basename(file)), readFileSync(file));
  return folder;
}

/** Runs a command in `folder`, with the store that an editor there has, and returns its JSON. */
export async function cli(folder, ...args) {
  const { stdout, stderr } = await host.run(folder, [...args, '--json']);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

/** The editor as a user sees it, in a browser that has never shown it. */
export async function openLiving(folder, ...files) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await context.addInitScript(drawFewFrames);
  return openIn(context, folder, files);
}

/** An uncaught error or a CSP violation fails the test. */
async function openIn(context, folder, files) {
  const [server, page] = await Promise.all([host.startServer(folder, files), context.newPage()]);
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
  );
  onTestFinished(async () => {
    await context.close();
    await server.kill();
    expect(faults).toEqual([]);
  });
  await page.goto(server.address);
  await page.locator('.workspace, .welcome').waitFor();

  const button = (name) => page.getByRole('button', { name, exact: true });
  const centreOf = async (locator) => {
    const box = await locator.boundingBox();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  /** Waits for a save's notice. Left on screen, it would be taken for the next save's. */
  const dismissSaved = () =>
    page
      .locator('.notice', { has: page.getByText(/^Saved /) })
      .getByRole('button', { name: 'Dismiss' })
      .click();
  const editor = {
    page,
    server,
    /** Leaves this window with no warning, and starts Segue again in the same browser. */
    async restart() {
      await Promise.all([page.close(), server.kill()]);
      return openIn(context, folder, []);
    },
    button,
    centreOf,
    node: (state) => page.locator(`.state-node[data-state="${state}"]`),
    text: (testId) => page.getByTestId(testId).textContent(),
    field: (name) => page.getByLabel(name, { exact: true }),
    tab: (name) => page.getByRole('tab', { name }).click(),
    async menu(menu, item) {
      await page.getByRole('menuitem', { name: menu, exact: true }).click();
      await page
        .getByRole('menu')
        .getByRole('menuitem', { name: item, exact: typeof item === 'string' })
        .click();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async pick(label, typed) {
      await page.getByRole('combobox', { name: label, exact: true }).click();
      await page.getByPlaceholder(/^(Number or name|Name)$/).fill(String(typed));
      await page.keyboard.press('Enter');
      await page.getByPlaceholder(/^(Number or name|Name)$/).waitFor({ state: 'hidden' });
    },
    async enter(label, value) {
      await editor.field(label).fill(String(value));
      await editor.field(label).press('Enter');
    },
    async choosePath(path) {
      await page.getByLabel('Name or path').fill(host.pathOf(path));
      await page.keyboard.press('Enter');
    },
    async saveAs(path) {
      await editor.menu('File', 'Save As…');
      await editor.choosePath(path);
      await dismissSaved();
    },
    async save() {
      await page.keyboard.press('Control+s');
      await dismissSaved();
    },
    async open(path) {
      await editor.menu('File', 'Open…');
      await editor.choosePath(path);
      await page
        .locator(`[data-testid=file-title][title$=${JSON.stringify(host.pathOf(path))}]`)
        .waitFor();
    },
    async selectInOutline(kind, number) {
      await editor.field('Search').fill(String(number));
      await page.locator(`[data-row="${kind} ${number}"]`).click();
      await editor.field('Search').fill('');
      await editor.field('Search').blur();
    },
    async typeScript(text) {
      await editor.field('Script text').click();
      await page.keyboard.press('Control+a');
      await page.keyboard.insertText(text);
    },
    script: async () =>
      (await page.locator('.script-editor .cm-line').allTextContents()).join('\n'),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 6 });
      await page.mouse.up();
    },
    async connect(from, to) {
      await editor.node(from).hover();
      const handle = page.locator(
        `[data-testid=animation-graph] .react-flow__node[data-id="${from}"] .source`,
      );
      await editor.drag(await centreOf(handle), await centreOf(editor.node(to)));
    },
    /** The hops in the Route panel. */
    hops: () =>
      page
        .locator('[data-hop]')
        .evaluateAll((cards) => cards.map((card) => Number(card.dataset.hop))),
    /** The numbers on one track of the timeline. */
    track: async (title) =>
      (await page.locator(`[data-track="${title}"] .block`).allTextContents()).map((text) =>
        parseInt(text),
      ),
    picture: () =>
      page.getByRole('img', { name: 'The creature' }).evaluate((canvas) => canvas.toDataURL()),
    /** Resolves once the page has laid out and drawn what it was told to. */
    nextFrames: () =>
      page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      }),
    /** The stage, once it has stopped changing. */
    async stillPicture() {
      for (let before = null; ;) {
        await editor.nextFrames();
        const now = await editor.picture();
        if (now === before) return now;
        before = now;
      }
    },
    /** How many pixels of the stage are solidly painted, which only the creature's balls are. */
    creaturePixels: () =>
      page.getByRole('img', { name: 'The creature' }).evaluate((canvas) => {
        if (canvas.width === 0) return 0;
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((value, index) => index % 4 === 3 && value === 255).length;
      }),
  };
  return editor;
}

/** The same, with any behavior stopped so that a route is being previewed. */
export async function openEditor(folder, ...files) {
  const editor = await openLiving(folder, ...files);
  if (await editor.button('Preview a route').isVisible())
    await editor.button('Preview a route').click();
  return editor;
}

/** The pairs of graph labels and nodes that overlap on screen. */
export function overlapsIn(page, testId) {
  return page.locator(`[data-testid=${testId}] :is(.edge-label, .node)`).evaluateAll((elements) => {
    const boxes = elements.map((element) => ({
      text: element.textContent,
      box: element.getBoundingClientRect(),
    }));
    return boxes.flatMap(({ text, box }, index) =>
      boxes
        .slice(index + 1)
        .filter(
          ({ box: other }) =>
            box.left < other.right &&
            other.left < box.right &&
            box.top < other.bottom &&
            other.top < box.bottom,
        )
        .map((other) => [text, other.text]),
    );
  });
}
