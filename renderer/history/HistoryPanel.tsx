import { useEffect, useState, type ReactElement } from 'react';
import { withoutDrafts } from '../../engine/controller/edits/labels.ts';
import { count } from '../../engine/prose.ts';
import { fromBase64 } from '../../formats/base64.ts';
import { resourceOf } from '../../formats/pe/extract.ts';
import {
  decodeController,
  encodeController,
  type DecodedController,
} from '../../formats/project/codec.ts';
import { baseName, stemOf } from '../../formats/project/file-names.ts';
import { withProjectOf, withSidecarOf } from '../../formats/project/model-parts.ts';
import { readProject } from '../../formats/project/project.ts';
import type { Version } from '../../main/store/store.ts';
import { answer, api } from '../api.ts';
import { compareWith } from '../changes/baseline.ts';
import { updateFile, useFile, type OpenFile } from '../files/file.ts';
import { pickPath } from '../files/pick.tsx';
import { currentDocument, edit } from '../state/document.ts';
import { attempt, notify } from '../state/notices.ts';
import { VirtualList } from '../ui/VirtualList.tsx';

type Entry = Version & { isProject: boolean; isModel: boolean };

async function listVersions({
  path,
  projectPath,
  modelPath,
  gameFile,
}: OpenFile): Promise<Entry[]> {
  const lists = [gameFile ?? path, projectPath, ...(modelPath ? [modelPath] : [])].map(
    async (wanted) => {
      const versions = await answer(api.store.history.list.$post({ json: { path: wanted } }));
      return versions.map((version) => ({
        ...version,
        isProject: wanted === projectPath,
        isModel: wanted === modelPath,
      }));
    },
  );
  return (await Promise.all(lists)).flat().sort((one, other) => other.id - one.id);
}

/** The document with this one file as it was. */
async function readVersion(
  file: OpenFile,
  { id, path, isProject }: Entry,
): Promise<DecodedController> {
  const old = {
    name: path,
    bytes: fromBase64((await answer(api.store.history.read.$post({ json: { id } }))).base64),
  };
  if (!isProject)
    return decodeController(
      file.gameFile ? resourceOf(old, baseName(file.path)) : old,
      file.project,
    );
  const format = file.modelPath ? 'sidecar' : 'binary';
  const bytes = encodeController(currentDocument(), { ...file.encoding, format });
  return decodeController({ name: file.path, bytes }, readProject(old));
}

function describeTime({ replacedAt }: Version): string {
  return new Date(replacedAt).toLocaleString();
}

async function restore(file: OpenFile, entry: Entry): Promise<void> {
  const old = await readVersion(file, entry);
  const { encoding, ...version } = old;
  edit('Restore version', (document) => {
    if (file.modelPath) return (entry.isProject ? withProjectOf : withSidecarOf)(document, old);
    return entry.isProject
      ? { ...document, ...version }
      : withoutDrafts({ ...document, controller: version.controller });
  });
  // Undo does not reach the encoding, so the comments of a text file stay as they are.
  if (!entry.isProject) updateFile({ encoding: { ...file.encoding, envelope: encoding.envelope } });
  notify(
    `Restored ${baseName(entry.path)} as it was until ${describeTime(entry)}. Save to keep it, or undo.`,
  );
}

async function compare(file: OpenFile, entry: Entry): Promise<void> {
  compareWith(`Until ${describeTime(entry)}`, await readVersion(file, entry));
}

/** A model, or the rest of a game file, is no part of the document, so it can only be written out. */
async function saveCopy({ id, path: old }: Entry): Promise<void> {
  const extension = old.replace(/^.*\./, '').toLowerCase();
  const path = await pickPath({
    mode: 'save',
    title: `Save this version of ${baseName(old)}`,
    extensions: [extension],
    suggestedName: `${baseName(stemOf(old))}-old.${extension}`,
  });
  if (!path) return;
  const { base64 } = await answer(api.store.history.read.$post({ json: { id } }));
  await answer(api.files.export.$post({ json: { path, base64 } }));
  notify(`Wrote ${baseName(path)}.`);
}

export function HistoryPanel(): ReactElement {
  const file = useFile((state) => state.file);
  const [entries, setEntries] = useState<Entry[] | null>(null);
  useEffect(() => {
    if (file) void attempt(async () => setEntries(await listVersions(file)));
  }, [file]);

  if (!file || !entries) return <p className="empty">Loading…</p>;
  if (entries.length === 0)
    return (
      <p className="empty">
        Each time Segue saves over this file, the earlier version is kept here.
      </p>
    );
  return (
    <VirtualList items={entries}>
      {(entry) => (
        <div className="list-row dock-row" data-version={baseName(entry.path)}>
          <strong>{baseName(entry.path)}</strong>
          <span className="grow muted">
            as it was until {describeTime(entry)} · {count(entry.size, 'byte')}
            {entry.isProject &&
              ` · ${file.modelPath ? 'controller' : 'names, positions'} and behavior`}
          </span>
          {!entry.isModel && (file.modelPath !== null || !entry.isProject) && (
            <button
              className="button small"
              onClick={() => void attempt(() => compare(file, entry))}
            >
              Compare
            </button>
          )}
          {file.gameFile && !entry.isProject && (
            <button className="button small" onClick={() => void attempt(() => saveCopy(entry))}>
              Save a Copy…
            </button>
          )}
          <button
            className="button small"
            onClick={() =>
              void attempt(() => (entry.isModel ? saveCopy(entry) : restore(file, entry)))
            }
          >
            {entry.isModel ? 'Save a Copy…' : 'Restore'}
          </button>
        </div>
      )}
    </VirtualList>
  );
}
