import { graphsOf } from '../../documents/kinds.ts';
import { pathToReopen } from '../../documents/paths.ts';
import { baseName } from '../../formats/file-names.ts';
import { fetchFiles } from './fetching.ts';
import { CONTROLLER_EXTENSIONS, pickPath } from './pick.tsx';
import { chooseResource } from './resources.tsx';
import { compareWith } from '../scope/baseline.ts';
import { currentFile, decodeSent } from '../scope/file.ts';
import { inThisScope } from '../scope/scope.ts';

export async function compareWithPath(path: string): Promise<void> {
  const file = currentFile();
  // The open file's project may have a name of its own, and would not be found from its controller.
  const opened = await inThisScope(
    fetchFiles(file && [file.path, file.modelPath].includes(path) ? pathToReopen(file) : path),
  );
  compareWith(baseName(path), graphsOf(decodeSent(opened)));
}

export async function compareWithFile(): Promise<void> {
  const picked = await pickPath({
    mode: 'open',
    title: 'Compare with',
    extensions: CONTROLLER_EXTENSIONS,
  });
  const path = await inThisScope(chooseResource(picked, 'scp'));
  if (path) await compareWithPath(path);
}
