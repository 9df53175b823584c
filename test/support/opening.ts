import type { Page } from 'playwright-core';

/** In the page: `window.webGlObjects` holds those that were made and not deleted. */
export function countWebGlObjects(): void {
  const context = WebGL2RenderingContext.prototype;
  window.webGlObjects = new Set();
  for (const kind of ['Buffer', 'Texture', 'Program', 'Framebuffer', 'VertexArray']) {
    const [create, remove] = [context[`create${kind}`], context[`delete${kind}`]];
    context[`create${kind}`] = function () {
      const made = create.call(this);
      window.webGlObjects.add(made);
      return made;
    };
    context[`delete${kind}`] = function (made) {
      window.webGlObjects.delete(made);
      remove.call(this, made);
    };
  }
}

/** Returns once the creature has been drawn. */
export async function openFile(page: Page, path: string): Promise<void> {
  await page.keyboard.press('Control+o');
  await page.getByLabel('Name or path').fill(path);
  await page.keyboard.press('Enter');
  await page.waitForFunction(
    () => {
      const canvas = document.querySelector('.viewport canvas');
      const pixels =
        canvas?.width && canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return (
        pixels && pixels.data.filter((value, at) => at % 4 === 3 && value === 255).length > 500
      );
    },
    null,
    { polling: 300 },
  );
}

export async function closeFile(page: Page): Promise<void> {
  await page.getByRole('menuitem', { name: 'File', exact: true }).click();
  await page
    .getByRole('menu')
    .getByRole('menuitem', { name: /^Close/ })
    .click();
  await page.locator('.welcome').waitFor();
}
