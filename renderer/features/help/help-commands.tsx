import { showDialog } from '../../scope/dialog.ts';
import { always, type Command } from '../../views/commands/command.ts';
import { ShortcutSheet } from './ShortcutSheet.tsx';
import { startTour } from './tour.ts';

export function helpCommands(): Command[] {
  return [
    { id: 'help.tour', label: 'Take the Tour', menu: 'Help', isAvailable: always, run: startTour },
    {
      id: 'help.shortcuts',
      label: 'Keyboard Shortcuts',
      menu: 'Help',
      shortcut: 'F1',
      isAvailable: always,
      run: () => showDialog((close) => <ShortcutSheet close={() => close(null)} />),
    },
  ];
}
