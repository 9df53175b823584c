import { fromBase64 } from '@exodus/bytes/base64.js';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { SourceFile } from '../../formats/binary.ts';
import { baseName } from '../../formats/file-names.ts';
import type { Version } from '../../main/store/history.ts';
import { count } from '../../runtime/common/prose.ts';
import { answer, api } from '../scope/api.ts';
import { useFile, type OpenFile } from '../scope/file.ts';
import { attempt } from '../scope/notices.ts';
import { VirtualList } from '../ui/VirtualList.tsx';

export function describeTime({ replacedAt }: Version): string {
  return new Date(replacedAt).toLocaleString();
}

export async function fetchVersion({ id, path }: Version): Promise<SourceFile> {
  const { base64 } = await answer(api.store.history.read.$post({ json: { id } }));
  return { name: path, bytes: fromBase64(base64) };
}

export function VersionButton({
  text,
  run,
}: {
  text: string;
  run: () => Promise<void>;
}): ReactElement {
  return (
    <button className="button small" onClick={() => void attempt(run, `history ${text}`)}>
      {text}
    </button>
  );
}

interface Props<Role> {
  /** The paths whose versions are listed, each with what it is to the document. */
  filesOf: (file: OpenFile) => [path: string, role: Role][];
  emptyText: string;
  noteOf?: (entry: Version & Role, file: OpenFile) => string;
  /** A version's buttons. */
  children: (entry: Version & Role, file: OpenFile) => ReactNode;
}

/** The stored versions of the open document's files, the latest first. */
export function VersionList<Role>({
  filesOf,
  emptyText,
  noteOf,
  children,
}: Props<Role>): ReactElement {
  const file = useFile((state) => state.file);
  const [entries, setEntries] = useState<(Version & Role)[] | null>(null);
  useEffect(() => {
    if (!file) return;
    void attempt(async () => {
      const lists = filesOf(file).map(async ([path, role]) => {
        const versions = await answer(api.store.history.list.$post({ json: { path } }));
        return versions.map((version) => ({ ...version, ...role }));
      });
      setEntries((await Promise.all(lists)).flat().sort((one, other) => other.id - one.id));
    }, VersionList);
  }, [file, filesOf]);

  if (!file || !entries) return <p className="empty">Loading…</p>;
  if (entries.length === 0) return <p className="empty">{emptyText}</p>;
  return (
    <VirtualList items={entries}>
      {(entry) => (
        <div className="list-row dock-row" data-version={baseName(entry.path)}>
          <strong>{baseName(entry.path)}</strong>
          <span className="grow muted">
            as it was until {describeTime(entry)} · {count(entry.size, 'byte')}
            {noteOf?.(entry, file)}
          </span>
          {children(entry, file)}
        </div>
      )}
    </VirtualList>
  );
}
