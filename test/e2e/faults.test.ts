import { expect, it } from 'vitest';
import { cli, copyOf, openEditor, useBrowser } from './editor.ts';

useBrowser();

it('shows the fault of a panel or a dialog, and goes on editing and saving', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);

  // The browser fails under whatever draws the creature.
  const mend = await page.evaluateHandle(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { reset } = prototype;
    prototype.reset = function () {
      if (this.canvas.matches?.(':is(.workspace, [role=dialog]) .viewport canvas'))
        throw new Error('The canvas is gone');
      reset.call(this);
    };
    return () => (prototype.reset = reset);
  });
  const fault = page.getByRole('alert').filter({ hasText: 'The stage ran into a fault' });
  await fault.getByText('The canvas is gone').waitFor();
  await editor.button('Add motion').click();
  await page.getByText('The dialog ran into a fault, and was closed. The canvas is gone').waitFor();

  await editor.selectInOutline('actions', 2);
  await editor.enter('Frame range 1: last', 192);
  await editor.save();
  const { played } = await cli(folder, 'trace', 'mouse.scp', '--from', '7', '--push', '2');
  expect(played[0].frames).toEqual([190, 191, 192]);

  await mend.evaluate((run) => void run());
  await fault.getByRole('button', { name: 'Try again' }).click();
  await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
});
