import { openPath } from '../../files/open.ts';
import { showDialog } from '../../scope/dialog.ts';
import { useSession } from '../../scope/session.ts';
import { always, type Command } from '../../views/commands/command.ts';
import { showManual } from '../../views/manual.ts';
import { ShortcutSheet } from './ShortcutSheet.tsx';
import { startTour } from './tour.ts';

export function helpCommands(): Command[] {
  return [
    {
      id: 'help.manual',
      label: 'Manual',
      menu: 'Help',
      isAvailable: always,
      run: () => showManual('index'),
    },
    { id: 'help.tour', label: 'Take the Tour', menu: 'Help', isAvailable: always, run: startTour },
    {
      id: 'help.shortcuts',
      label: 'Keyboard Shortcuts',
      menu: 'Help',
      shortcut: 'F1',
      isAvailable: always,
      run: () => showDialog((close) => <ShortcutSheet close={() => close(null)} />),
    },
    ...useSession.getState().samples.map(({ title, path }, index): Command => ({
      id: `help.sample.${title}`,
      label: `Open Sample: ${title}`,
      menu: 'Help',
      startsGroup: index === 0,
      isAvailable: always,
      run: () => openPath(path),
    })),
  ];
}
