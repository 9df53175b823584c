import { useEffect, useState, type ReactElement } from 'react';
import { count } from '../../engine/prose.ts';
import { fromBase64 } from '../../formats/base64.ts';
import { baseName } from '../../formats/project/file-names.ts';
import { readProject } from '../../formats/project/project.ts';
import { decodeText } from '../../formats/text.ts';
import type { Version } from '../../main/store/store.ts';
import { answer, api } from '../api.ts';
import { useFile, type OpenFile } from '../files/file.ts';
import { edit } from '../state/document.ts';
import { attempt, notify } from '../state/notices.ts';
import { VirtualList } from '../ui/VirtualList.tsx';
import { editPet, withText } from './editing.ts';
import { showInCode } from './state.ts';
import { modulePath } from './watching.ts';

/** `name` is the file's in the pet, and null for the project. */
type Entry = Version & { name: string | null };

async function listVersions(file: OpenFile): Promise<Entry[]> {
  const lists = [null, ...Object.keys(file.hashes.files ?? {})].map(async (name) => {
    const path =
      name === null
        ? file.projectPath
        : name === baseName(file.path)
          ? file.path
          : modulePath(file, name);
    const versions = await answer(api.store.history.list.$post({ json: { path } }));
    return versions.map((version) => ({ ...version, name }));
  });
  return (await Promise.all(lists)).flat().sort((one, other) => other.id - one.id);
}

async function restore({ id, path, name }: Entry): Promise<void> {
  const { base64 } = await answer(api.store.history.read.$post({ json: { id } }));
  const old = { name: path, bytes: fromBase64(base64) };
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
  notify(`Restored ${baseName(path)}. Save to keep it, or undo.`);
}

export function PetHistory(): ReactElement {
  const file = useFile((state) => state.file);
  const [entries, setEntries] = useState<Entry[] | null>(null);
  useEffect(() => {
    if (file) void attempt(async () => setEntries(await listVersions(file)));
  }, [file]);
  if (!entries) return <p className="empty">Loading…</p>;
  if (entries.length === 0)
    return (
      <p className="empty">
        Each time Segue saves over the species or a module, the earlier version is kept here.
      </p>
    );
  return (
    <VirtualList items={entries}>
      {(entry) => (
        <div className="list-row dock-row" data-version={baseName(entry.path)}>
          <strong>{baseName(entry.path)}</strong>
          <span className="grow muted">
            as it was until {new Date(entry.replacedAt).toLocaleString()} ·{' '}
            {count(entry.size, 'byte')}
          </span>
          <button className="button small" onClick={() => void attempt(() => restore(entry))}>
            Restore
          </button>
        </div>
      )}
    </VirtualList>
  );
}
