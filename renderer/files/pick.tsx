import { GAME_EXTENSIONS } from '../../formats/pe/names.ts';
import type { PickRequest } from '../../main/api/host.ts';
import { answer, api } from '../scope/api.ts';
import { showDialog } from '../scope/dialog.ts';
import { currentFile, folderOnDisk } from '../scope/file.ts';
import { useSession } from '../scope/session.ts';
import { FilePicker } from './FilePicker.tsx';

export const CONTROLLER_EXTENSIONS = ['scp', 'scp.txt', 'segue.json', ...GAME_EXTENSIONS];

/** Asks for a path, with the system's dialog on the desktop and our own in a browser. */
export async function pickPath(
  wanted: Omit<PickRequest, 'folder'>,
  firstFolder?: string,
): Promise<string | null> {
  const { isNative, recentFiles, startFolder } = useSession.getState();
  const file = currentFile();
  const near = file && !file.isCopy ? (file.gameFile ?? file.path) : recentFiles[0];
  const request = { ...wanted, folder: firstFolder ?? (near ? folderOnDisk(near) : startFolder) };
  if (isNative) return (await answer(api.host.pick.$post({ json: request }))).path;
  return showDialog<string>((close) => <FilePicker request={request} close={close} />);
}

/** The full path of a name in a folder, and what is there. */
export async function resolvePath(
  folder: string,
  name: string,
): Promise<{ path: string; kind: 'file' | 'folder' | 'none' }> {
  return await answer(api.files.resolve.$post({ json: { folder, name } }));
}
