import { labelOfPath } from '../../formats/pe/names.ts';
import { compareWithFile } from '../features/changes/compare-files.ts';
import { exportCommands } from '../features/export/export-commands.ts';
import { gameCommands } from '../features/game/commands.tsx';
import { restoreAnyFile } from '../features/history/AnyFileHistory.tsx';
import { chooseSpecies, closeFile, locateFrames, openByDialog, openPath } from '../files/open.ts';
import { save, saveAs } from '../files/save.ts';
import { hasScp } from '../scope/file.ts';
import { useSession } from '../scope/session.ts';
import { always, type Command } from '../views/commands/command.ts';

const RECENT_IN_MENU = 6;

async function saveAndQuit(): Promise<boolean> {
  const isSaved = await save();
  if (isSaved) window.close();
  return isSaved;
}

export function fileCommands(): Command[] {
  const { samples, recentFiles } = useSession.getState();
  const opener = (id: string, label: string, path: string): Command => ({
    id,
    label,
    menu: 'File',
    isAvailable: always,
    run: () => openPath(path),
  });
  return [
    {
      id: 'file.open',
      label: 'Open…',
      menu: 'File',
      shortcut: 'Mod+O',
      isAvailable: always,
      run: openByDialog,
    },
    ...samples.map(({ title, path }) =>
      opener(`file.sample.${title}`, `Open Sample: ${title}`, path),
    ),
    ...recentFiles.slice(0, RECENT_IN_MENU).map((path, index) => ({
      ...opener(`file.recent.${index}`, `Open Recent: ${labelOfPath(path)}`, path),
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
      isAvailable: hasScp,
      run: locateFrames,
    },
    {
      id: 'file.species',
      label: 'Choose Species…',
      menu: 'File',
      isAvailable: hasScp,
      run: chooseSpecies,
    },
    { id: 'file.compare', label: 'Compare With File…', menu: 'File', run: compareWithFile },
    {
      id: 'file.history',
      label: 'Restore an Earlier Version of a File…',
      menu: 'File',
      isAvailable: always,
      run: restoreAnyFile,
    },
    ...gameCommands(),
    { id: 'file.close', label: 'Close', menu: 'File', startsGroup: true, run: closeFile },
  ];
}
