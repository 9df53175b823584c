import { baseName } from '../../../formats/file-names.ts';
import { fetchFiles } from '../../files/open.ts';
import { CONTROLLER_EXTENSIONS, pickPath } from '../../files/pick.tsx';
import { chooseResource } from '../../files/resources.tsx';
import { compareWith } from '../../scope/baseline.ts';
import { currentFile, decodeSent, pathToReopen } from '../../scope/file.ts';

export async function compareWithPath(path: string): Promise<void> {
  const file = currentFile();
  // The open file's project may have a name of its own, and would not be found from its controller.
  const opened = await fetchFiles(path === file?.path ? pathToReopen(file) : path);
  compareWith(baseName(path), decodeSent(opened));
}

export async function compareWithFile(): Promise<void> {
  const picked = await pickPath({
    mode: 'open',
    title: 'Compare with',
    extensions: CONTROLLER_EXTENSIONS,
  });
  const path = await chooseResource(picked, 'scp');
  if (path) await compareWithPath(path);
}
