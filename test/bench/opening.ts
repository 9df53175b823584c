import { launchBrowser } from '../../scripts/browser.ts';
import { startServer } from '../../scripts/drive.ts';
import { WINDOW, isGraphUsable } from './browser.ts';
import { median, reportRatio } from './measure.ts';
import { catFile, scratchFolder } from './subjects.ts';

const ROUNDS = 7;
const folder = scratchFolder();

/** From starting both processes, and from asking for the page, to the first frame that is ready. */
async function start(files: string[], isReady: () => boolean): Promise<[number, number]> {
  const before = performance.now();
  const [server, browser] = await Promise.all([startServer(folder, files), launchBrowser()]);
  try {
    const page = await browser.newPage(WINDOW);
    await page.addInitScript(`window.ready = new Promise((resolve) => {
      const look = () => ((${isReady})() ? setTimeout(resolve) : requestAnimationFrame(look));
      look();
    }).then(() => performance.now())`);
    await page.goto(server.address, { waitUntil: 'commit' });
    const inPage = await page.evaluate('window.ready');
    return [performance.now() - before, inPage];
  } finally {
    await browser.close();
    await server.kill();
  }
}

const [cat, tenCats] = [catFile(), catFile(10)];
// Only the very first launch opens a sample.
await start([], isGraphUsable);
const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  rounds.push([
    await start([], () => document.querySelector('.welcome') !== null),
    await start([cat], isGraphUsable),
    await start([tenCats], isGraphUsable),
  ]);
}
const [empty, one, ten] = [0, 1, 2].map((kind) =>
  [0, 1].map((span) => median(rounds.map((round) => round[kind][span]))),
);
console.log('Starting the editor, until its graph is usable');
reportRatio('with the cat / empty', one[0], empty[0], 1.5);
reportRatio('the same, counting only the page’s load', one[1], empty[1]);
reportRatio('with ten cats / one', ten[0], one[0], 12);
