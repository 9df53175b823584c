import { petOf, withPet } from '../../documents/kinds.ts';
import { LIMITS } from '../../engine/limits.ts';
import { baseName } from '../../formats/file-names.ts';
import { sameData } from '../../runtime/common/collections.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { withText, type LuaPet } from '../../targets/fmm/lua-pet.ts';
import { can, currentDocument, markSaved } from '../scope/document.ts';
import {
  currentFile,
  decodeSent,
  folderOf,
  isDirty,
  updateFile,
  useFile,
  type OpenFile,
} from '../scope/file.ts';
import { notify } from '../scope/notices.ts';
import { currentPet, editPet } from '../scope/pet.ts';
import { whenSettled } from '../scope/scope.ts';
import { useView } from '../scope/view.ts';
import { commitField } from '../ui/commit-field.ts';
import { fetchAgain } from './fetching.ts';

/** A text editor may write a file in two goes. */
const SETTLE_MILLISECONDS = 250;

export function modulePath({ pet }: OpenFile, name: string): string {
  return `${pet?.modulesFolder}/${name}`;
}

/** With their folders, which change when a module is added. */
export function petPathsToWatch(file: OpenFile): string[] {
  const modules = Object.keys(file.hashes.files ?? {}).filter(
    (name) => name !== baseName(file.path),
  );
  const folders = new Set(['', ...modules.map(folderOf)]);
  return [...folders, ...modules]
    .map((name) => modulePath(file, name))
    .slice(0, LIMITS.watchedFiles / 2);
}

/** Takes each file that changed on disk and not here, as one undo step. One that changed in both is left to the user. */
async function takeChanges(): Promise<void> {
  const before = currentFile();
  const opened = before && (await fetchAgain(before).catch(() => null));
  // Our own saves come this way too, and must not end a value that is being typed.
  if (opened && !sameData(opened.hashes.files, before?.hashes.files)) commitField();
  const [file, pet] = [currentFile(), currentPet()];
  const fresh = opened && petOf(decodeSent(opened));
  if (!file || file !== before || !pet || !fresh || useView.getState().busy) return;
  const known = { ...file.hashes.files };
  const asRead = file.onDisk && petOf(file.onDisk.document);
  const textIn = (source: typeof asRead, name: string): string | undefined =>
    source ? [source.species, ...source.modules].find((one) => one.name === name)?.text : undefined;

  const isSameSpecies = opened.path === file.path && opened.hashes.controller !== '';
  const changed = [...(isSameSpecies ? [fresh.species] : []), ...fresh.modules].filter(
    ({ name }) => opened.hashes.files?.[name] !== known[name],
  );
  const taken = changed.filter(({ name, text }) =>
    [text, textIn(asRead, name), undefined].includes(textIn(pet, name)),
  );
  const gone = pet.modules.filter(({ name }) => name in known && textIn(fresh, name) === undefined);
  const dropped = gone
    .filter(({ name, text }) => text === textIn(asRead, name))
    .map(({ name }) => name);
  const contested = [...changed, ...gone].find(
    (one) => !taken.includes(one) && !dropped.includes(one.name),
  );
  useFile.setState({ changedOnDisk: contested?.name ?? null });
  if (taken.length + dropped.length === 0) return;

  const updated = (old: LuaPet): LuaPet =>
    taken.reduce(withText, {
      ...old,
      modules: old.modules.filter(({ name }) => !dropped.includes(name)),
    });
  const wasSaved = !isDirty();
  editPet('Reload from disk', updated);
  const document = currentDocument();
  if (wasSaved) markSaved(document);
  for (const { name } of taken) known[name] = opened.hashes.files?.[name] ?? '';
  const files = Object.fromEntries(
    Object.entries(known).filter(([name]) => !dropped.includes(name)),
  );
  updateFile({
    hashes: { ...file.hashes, files },
    onDisk: {
      bytes: file.onDisk?.bytes ?? new Uint8Array(),
      document: withPet(document, () => updated(asRead ?? fresh)),
    },
  });
  if (taken.length > 0) notify(`Reloaded ${listOf(taken.map(({ name }) => name))}.`);
  if (dropped.length > 0) notify(`No longer on disk: ${listOf(dropped)}.`);
}

const takeChangesSoon = whenSettled(SETTLE_MILLISECONDS, takeChanges);

/** False if the path is not a species' or module's. */
export function noticePetChange(path: string): boolean {
  const file = currentFile();
  if (!file || !can('modules') || file.isCopy || path === file.projectPath) return false;
  takeChangesSoon();
  return true;
}
