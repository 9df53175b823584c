import type { MenuItemConstructorOptions } from 'electron';
import { expect, it, vi } from 'vitest';
import { menuTemplate } from '../../../main/electron/menu-template.ts';

const item = (id: string, shortcut: string, startsGroup = false) => ({
  id,
  label: `${id} & more`,
  shortcut,
  enabled: true,
  startsGroup,
});
const MENUS = [
  { label: 'File', items: [item('file.save', 'Mod+Shift+S')] },
  { label: 'Edit', items: [item('edit.copy', 'Mod+C'), item('play.step', 'ArrowRight', true)] },
];

it('shows keys without taking them on Windows, and adds Quit', () => {
  expect(menuTemplate(MENUS, 'win32', vi.fn())).toMatchObject([
    {
      submenu: [
        {
          label: 'file.save && more',
          accelerator: 'CmdOrCtrl+Shift+S',
          registerAccelerator: false,
        },
        { type: 'separator' },
        { role: 'quit' },
      ],
    },
    { submenu: [{ accelerator: 'CmdOrCtrl+C' }, { type: 'separator' }, { accelerator: 'Right' }] },
  ]);
});

it('uses the roles of macOS, and leaves plain keys to text fields there', () => {
  expect(menuTemplate(MENUS, 'darwin', vi.fn())).toMatchObject([
    { role: 'appMenu' },
    { submenu: [{ accelerator: 'CmdOrCtrl+Shift+S' }] },
    {
      submenu: [
        { role: 'cut' },
        { role: 'copy' },
        { type: 'separator' },
        { accelerator: undefined },
      ],
    },
    { role: 'windowMenu' },
  ]);
});

it('puts Help after Window on macOS', () => {
  const menus = [...MENUS, { label: 'Help', items: [item('help.keys', 'F1')] }];
  expect(menuTemplate(menus, 'darwin', vi.fn()).slice(-2)).toMatchObject([
    { role: 'windowMenu' },
    { role: 'help', label: 'Help' },
  ]);
});

it('runs the command of a clicked item', () => {
  const run = vi.fn();
  const [save] = menuTemplate(MENUS, 'linux', run)[0]?.submenu as MenuItemConstructorOptions[];
  save.click({}, undefined, {});
  expect(run).toHaveBeenCalledExactlyOnceWith('file.save', false);
});

it('keeps undo, redo and Select All alive on macOS, for text fields', () => {
  const items = ['edit.undo', 'edit.redo', 'edit.selectAll', 'file.save'].map((id) => ({
    ...item(id, 'Mod+Z'),
    enabled: false,
  }));
  const enabledOn = (platform) =>
    menuTemplate([{ label: 'Edit', items }], platform, vi.fn())
      .find(({ label }) => label === 'Edit')
      .submenu.slice(0, 4)
      .map(({ enabled }) => enabled);
  expect([enabledOn('darwin'), enabledOn('linux')]).toEqual([
    [true, true, true, false],
    [false, false, false, false],
  ]);
});
