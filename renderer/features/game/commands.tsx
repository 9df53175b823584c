import { lacksParent } from '../../../engine/controller/document.ts';
import { openPath, reopen } from '../../files/open.ts';
import { pickPath } from '../../files/pick.tsx';
import { chooseResource } from '../../files/resources.tsx';
import { showWindowDialog } from '../../scope/dialog.ts';
import { can, currentGraphs } from '../../scope/document.ts';
import { currentFile, isDirty } from '../../scope/file.ts';
import {
  cancelIndexing,
  forgetOutcome,
  indexGameFolder,
  loadGameFolders,
} from '../../scope/game-folders.ts';
import { notify } from '../../scope/notices.ts';
import { inThisScope } from '../../scope/scope.ts';
import { always, type Command } from '../../views/commands/command.ts';
import { GameFoldersDialog } from './GameFoldersDialog.tsx';

/** What the open file was missing may be in the folder. */
async function indexAndLookAgain(path: string): Promise<void> {
  if (!(await inThisScope(indexGameFolder(path)))) return;
  const file = currentFile();
  if (!file || !can('frames') || (file.framesPath && !lacksParent(currentGraphs()))) return;
  if (isDirty()) notify('Save this file and open it again to find its species and frames.');
  else await reopen();
}

async function showGameFolders(toAdd: string | null = null): Promise<void> {
  await loadGameFolders();
  forgetOutcome();
  void showWindowDialog<null>((close) => (
    <GameFoldersDialog add={addGameFolder} reindex={indexAndLookAgain} close={() => close(null)} />
  )).then(cancelIndexing);
  if (toAdd) await indexAndLookAgain(toAdd);
}

/** A breed lies below its install's Resource folder, and its species' files lie higher up. */
function likelyInstall(): string | undefined {
  return /^(.+)[\\/]resource[\\/]/i.exec(currentFile()?.gameFile ?? '')?.[1];
}

export async function addGameFolder(): Promise<void> {
  const title = 'Add the folder where the game is installed';
  const path = await pickPath({ mode: 'folder', title, extensions: [] }, likelyInstall());
  if (path) await showGameFolders(path);
}

async function showResources(): Promise<void> {
  const path = await chooseResource(currentFile()?.gameFile ?? null, 'scp', { alwaysAsks: true });
  if (path && path !== currentFile()?.path) await openPath(path);
}

export function gameCommands(): Command[] {
  return [
    {
      id: 'game.add',
      label: 'Add Game Folder…',
      menu: 'File',
      startsGroup: true,
      isAvailable: always,
      run: addGameFolder,
    },
    {
      id: 'game.folders',
      label: 'Game Folders…',
      menu: 'File',
      isAvailable: always,
      run: () => showGameFolders(),
    },
    {
      id: 'game.resources',
      needs: 'frames',
      label: 'Game File’s Resources…',
      menu: 'File',
      isAvailable: () => Boolean(currentFile()?.gameFile),
      run: showResources,
    },
  ];
}
