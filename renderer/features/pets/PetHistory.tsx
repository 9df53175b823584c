import type { ReactElement } from 'react';
import { traitsOf } from '../../../documents/kinds.ts';
import { baseName } from '../../../formats/file-names.ts';
import { readProject } from '../../../formats/project/project.ts';
import type { Version } from '../../../main/store/history.ts';
import { VersionButton, VersionList, fetchVersion } from '../../files/VersionList.tsx';
import { modulePath } from '../../files/reload-pet.ts';
import { editDocument } from '../../scope/document.ts';
import type { OpenFile } from '../../scope/file.ts';
import { notify } from '../../scope/notices.ts';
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

async function restore(file: OpenFile, { name, ...version }: Version & Role): Promise<void> {
  const old = await fetchVersion(version);
  editDocument('Restore version', (document) => {
    const traits = traitsOf(document);
    if (name === null) return traits.withOldProject(document, file, readProject(old));
    const { encoding: _, ...restored } = traits.withOldFile(document, file, { ...old, name });
    return restored;
  });
  if (name !== null) showInCode({ file: name });
  notify(`Restored ${baseName(version.path)}. Save to keep it, or undo.`);
}

export function PetHistory(): ReactElement {
  return (
    <VersionList
      filesOf={filesOf}
      emptyText="Each time Segue saves over the species or a module, the earlier version is kept here."
    >
      {(entry, file) => <VersionButton text="Restore" run={() => restore(file, entry)} />}
    </VersionList>
  );
}
