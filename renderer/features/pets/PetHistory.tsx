import type { ReactElement } from 'react';
import { baseName } from '../../../formats/file-names.ts';
import { readProject } from '../../../formats/project/project.ts';
import { decodeText } from '../../../formats/text.ts';
import type { Version } from '../../../main/store/history.ts';
import { VersionButton, VersionList, fetchVersion } from '../../files/VersionList.tsx';
import { modulePath } from '../../files/reload-pet.ts';
import { edit } from '../../scope/document.ts';
import type { OpenFile } from '../../scope/file.ts';
import { notify } from '../../scope/notices.ts';
import { editPet, withText } from '../../scope/pet-editing.ts';
import { showInCode } from '../../scope/pet.ts';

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
