import type { ReactElement } from 'react';
import { baseName } from '../../formats/file-names.ts';
import { readProject } from '../../formats/project/project.ts';
import { decodeText } from '../../formats/text.ts';
import type { Version } from '../../main/store/history.ts';
import type { OpenFile } from '../files/file.ts';
import { VersionButton, VersionList, fetchVersion } from '../history/VersionList.tsx';
import { edit } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { editPet, withText } from './editing.ts';
import { showInCode } from './state.ts';
import { modulePath } from './watching.ts';

/** `name` is the file's in the pet, and null for the project. */
type Role = { name: string | null };

function filesOf(file: OpenFile): [string, Role][] {
  const texts = Object.keys(file.hashes.files ?? {}).map((name): [string, Role] => [
    name === baseName(file.path) ? file.path : modulePath(file, name),
    { name },
  ]);
  return [[file.projectPath, { name: null }], ...texts];
}

async function restore({ name, ...version }: Version & Role): Promise<void> {
  const old = await fetchVersion(version);
  if (name === null) {
    const { scenarios = [] } = readProject(old);
    edit('Restore version', ({ behavior, ...document }) => ({
      ...document,
      behavior: behavior && { ...behavior, scenarios },
    }));
  } else {
    editPet('Restore version', (pet) => withText(pet, { name, text: decodeText(old) }));
    showInCode({ file: name });
  }
  notify(`Restored ${baseName(version.path)}. Save to keep it, or undo.`);
}

export function PetHistory(): ReactElement {
  return (
    <VersionList
      filesOf={filesOf}
      emptyText="Each time Segue saves over the species or a module, the earlier version is kept here."
    >
      {(entry) => <VersionButton text="Restore" run={() => restore(entry)} />}
    </VersionList>
  );
}
