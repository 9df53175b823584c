import { hubState } from '../../engine/controller/suggestions.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import { isGraphUsable, longestScriptTask, withEditor } from './browser.ts';
import { median, report, reportRatio } from './measure.ts';
import { catController, catFile } from './subjects.ts';

const EDITS = 10;

/** In the page: from the next click to the frame after each of these has changed. */
function timeNextClick(selectors: string[]): void {
  const read = (selector: string) =>
    [...document.querySelectorAll(selector)]
      .map((element) => `${element.matches('.is-jump')} ${element.textContent}`)
      .join();
  const before = selectors.map(read);
  const shown = (clicked: number, selector: string, index: number) =>
    new Promise((resolve, reject) => {
      (function look() {
        if (![before[index], ''].includes(read(selector)))
          setTimeout(() => resolve(performance.now() - clicked));
        else if (performance.now() - clicked < 30_000) requestAnimationFrame(look);
        else reject(new Error(`The edit did not change ${selector}.`));
      })();
    });
  window.timed = new Promise((resolve) =>
    addEventListener('click', ({ timeStamp }) => resolve(timeStamp), { capture: true, once: true }),
  ).then((clicked) =>
    Promise.all(selectors.map((selector, index) => shown(clicked, selector, index))),
  );
}

function measure(times: number) {
  const controller = catController(times);
  const router = routerFor(controller, 'flagged');
  const hub = hubState(controller);
  // Without the flag of a state's only way in, its routes vanish and a problem appears.
  const { action } = router
    .linksFrom(hub)
    .find(
      ({ to }) => controller.actions.filter((one) => one.to === to && one.flagged).length === 1,
    );
  const target = controller.actions.find(({ id }) => id === action).to;
  const push = controller.actions.find(({ from }) => from === target).id;

  return withEditor([catFile(times)], async (page, browser) => {
    await page.waitForFunction(isGraphUsable);
    await page.getByLabel('Search', { exact: true }).fill(`${push} from:${target}`);
    await page.locator(`[data-row="actions ${push}"]`).click();
    await page.getByRole('tab', { name: 'Route' }).click();
    await page.locator(`[data-hop="${action}"] button`).first().click();
    await page.getByTestId('joins').waitFor();
    await page.getByRole('tab', { name: 'Problems' }).click();

    const edits = [];
    for (let turn = 0; turn < EDITS; turn++) {
      await page.waitForTimeout(times > 1 ? 2500 : 1000);
      await page.evaluate(timeNextClick, [
        '.edge.is-lit',
        '[data-problem]',
        '[data-testid=last-effect]',
      ]);
      await page.getByLabel('Transition flag').click();
      edits.push(await page.evaluate('window.timed'));
    }
    await page.getByLabel('Script text').click();
    await page.keyboard.press('Control+End');
    const typing = await longestScriptTask(page, browser, () =>
      page.keyboard.type('\nframes 10..14\ncue land\nloop 3\n  frame 12', { delay: 90 }),
    );
    const taken = (pickFrom) => median(edits.map(pickFrom));
    return {
      all: taken((parts) => Math.max(...parts)),
      slowest: Math.max(...edits.flat()),
      linear: taken(([route, problems]) => Math.max(route, problems)),
      typing,
    };
  });
}

console.log('An edit in the editor, while the cat plays');
const one = await measure(1);
report('click to new route, problems and changed routes', one.all, 100);
report(`the slowest of ${EDITS}`, one.slowest);
report('longest script task while typing', one.typing, 50);
const ten = await measure(10);
reportRatio('ten cats / one: new route and problems', ten.linear, one.linear, 12);
report('ten cats: changed routes, in the background', ten.all);
report('ten cats: longest script task while typing', ten.typing, 50);
