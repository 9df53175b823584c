import { labelOfPath } from '../../formats/pe/names.ts';
import { compareWithFile } from '../files/compare-files.ts';
import { exportCommands } from '../features/export/export-commands.ts';
import { gameCommands } from '../features/game/commands.tsx';
import { restoreAnyFile } from '../features/history/AnyFileHistory.tsx';
import { closeTab, saveAll } from '../files/close.ts';
import { chooseSpecies, locateFrames } from '../files/companions.ts';
import { openByDialog, openPath } from '../files/open.ts';
import { save, saveAs } from '../files/save.ts';
import { isDirty } from '../scope/file.ts';
import { readIn } from '../scope/scope.ts';
import { useSession } from '../scope/session.ts';
import { useTabs } from '../scope/tabs.ts';
import { always, type Command } from '../views/commands/command.ts';

const RECENT_IN_MENU = 6;

async function saveAndQuit(): Promise<boolean> {
  const isSaved = await saveAll();
  if (isSaved) window.close();
  return isSaved;
}

export function fileCommands(): Command[] {
  const { recentFiles } = useSession.getState();
  return [
    {
      id: 'file.open',
      label: 'Open…',
      menu: 'File',
      shortcut: 'Mod+O',
      isAvailable: always,
      run: openByDialog,
    },
    ...recentFiles.slice(0, RECENT_IN_MENU).map((path, index): Command => ({
      id: `file.recent.${index}`,
      label: `Open Recent: ${labelOfPath(path)}`,
      menu: 'File',
      isAvailable: always,
      run: () => openPath(path),
      startsGroup: index === 0,
    })),
    {
      id: 'file.save',
      label: 'Save',
      menu: 'File',
      startsGroup: true,
      shortcut: 'Mod+S',
      run: save,
    },
    {
      id: 'file.saveAs',
      label: 'Save As…',
      menu: 'File',
      shortcut: 'Mod+Shift+S',
      sharesErrorsWith: 'file.save',
      run: saveAs,
    },
    {
      id: 'file.saveAll',
      label: 'Save All',
      menu: 'File',
      sharesErrorsWith: 'file.save',
      isAvailable: () => useTabs.getState().tabs.some((tab) => readIn(tab, isDirty)),
      run: saveAll,
    },
    {
      id: 'file.saveAndQuit',
      label: 'Save and Quit',
      sharesErrorsWith: 'file.save',
      run: saveAndQuit,
    },
    ...exportCommands(),
    {
      id: 'file.frames',
      label: 'Locate Frames…',
      menu: 'File',
      startsGroup: true,
      needs: 'frames',
      run: locateFrames,
    },
    {
      id: 'file.species',
      label: 'Choose Species…',
      menu: 'File',
      needs: 'frames',
      run: chooseSpecies,
    },
    {
      id: 'file.compare',
      needs: 'controller',
      label: 'Compare With File…',
      menu: 'File',
      run: compareWithFile,
    },
    {
      id: 'file.history',
      label: 'Restore an Earlier Version of a File…',
      menu: 'File',
      isAvailable: always,
      run: restoreAnyFile,
    },
    ...gameCommands(),
    { id: 'file.close', label: 'Close', menu: 'File', startsGroup: true, run: () => closeTab() },
  ];
}
