import type { MenuItemConstructorOptions } from 'electron';
import type { Menus } from '../api/host.ts';

/** On macOS, text fields get these keys only from menu roles. The page handles the resulting events. */
const ROLES: Record<string, MenuItemConstructorOptions['role']> = {
  'edit.copy': 'copy',
  'edit.paste': 'paste',
};

/** A disabled item swallows its key there, and a text field has a use for these when the document has none. */
const FOR_TEXT_TOO = ['edit.undo', 'edit.redo', 'edit.selectAll'];

export function menuTemplate(
  menus: Menus,
  platform: NodeJS.Platform,
  runCommand: (id: string, isByKey: boolean) => void,
): MenuItemConstructorOptions[] {
  const isMac = platform === 'darwin';
  const template = menus.map(({ label, items }, index): MenuItemConstructorOptions => {
    const submenu = items.flatMap(
      ({ id, shortcut, enabled, startsGroup, ...item }): MenuItemConstructorOptions[] => {
        const role = isMac ? ROLES[id] : undefined;
        const entry: MenuItemConstructorOptions = role
          ? { role }
          : {
              label: item.label.replaceAll('&', '&&'),
              enabled: enabled || (isMac && FOR_TEXT_TOO.includes(id)),
              // The page handles every key itself. macOS cannot show a key without taking it, so plain keys are left off there.
              accelerator:
                isMac && !shortcut?.startsWith('Mod')
                  ? undefined
                  : shortcut?.replace('Mod', 'CmdOrCtrl').replace('Arrow', ''),
              registerAccelerator: false,
              click: (_item, _window, event) =>
                runCommand(id, event.triggeredByAccelerator === true),
            };
        const entries: MenuItemConstructorOptions[] =
          role === 'copy' ? [{ role: 'cut' }, entry] : [entry];
        return startsGroup ? [{ type: 'separator' }, ...entries] : entries;
      },
    );
    return {
      label,
      submenu:
        index === 0 && !isMac ? [...submenu, { type: 'separator' }, { role: 'quit' }] : submenu,
    };
  });
  if (!isMac) return template;
  const isHelp = ({ label }: MenuItemConstructorOptions): boolean => label === 'Help';
  return [
    { role: 'appMenu' },
    ...template.filter((menu) => !isHelp(menu)),
    { role: 'windowMenu' },
    ...template.filter(isHelp).map((menu) => ({ ...menu, role: 'help' as const })),
  ];
}
