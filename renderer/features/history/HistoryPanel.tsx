import type { ReactElement } from 'react';
import type { Decoded } from '../../../documents/document.ts';
import { graphsOf, traitsOf } from '../../../documents/kinds.ts';
import { baseName, stemOf } from '../../../formats/file-names.ts';
import { readProject } from '../../../formats/project/project.ts';
import type { Version } from '../../../main/store/history.ts';
import {
  VersionButton,
  VersionList,
  describeTime,
  fetchVersion,
} from '../../files/VersionList.tsx';
import { writeNamed } from '../../files/in-the-way.ts';
import { pickPath } from '../../files/pick.tsx';
import { compareWith } from '../../scope/baseline.ts';
import { can, currentDocument, editDocument } from '../../scope/document.ts';
import { updateFile, type OpenFile } from '../../scope/file.ts';
import { notify } from '../../scope/notices.ts';

type Role = { isProject: boolean; isModel: boolean };
type Entry = Version & Role;

function filesOf({ path, projectPath, modelPath, gameFile }: OpenFile): [string, Role][] {
  return [gameFile ?? path, projectPath, modelPath ?? []]
    .flat()
    .map((wanted) => [
      wanted,
      { isProject: wanted === projectPath, isModel: wanted === modelPath },
    ]);
}

/** The document with one of its files as it was. Restore makes this, and Compare shows it. */
async function readVersion(file: OpenFile, entry: Entry): Promise<Decoded> {
  const old = await fetchVersion(entry);
  const document = currentDocument();
  const traits = traitsOf(document);
  return entry.isProject
    ? { ...traits.withOldProject(document, file, readProject(old)), encoding: file.encoding }
    : traits.withOldFile(document, file, old);
}

async function restore(file: OpenFile, entry: Entry): Promise<void> {
  const { encoding, ...document } = await readVersion(file, entry);
  editDocument('Restore version', () => document);
  // Undo does not reach the encoding, so the comments of a text file stay as they are.
  if (!entry.isProject) updateFile({ encoding: { ...file.encoding, envelope: encoding.envelope } });
  notify(
    `Restored ${baseName(entry.path)} as it was until ${describeTime(entry)}. Save to keep it, or undo.`,
  );
}

async function compare(file: OpenFile, entry: Entry): Promise<void> {
  compareWith(`Until ${describeTime(entry)}`, graphsOf(await readVersion(file, entry)));
}

/** A model, or the rest of a game file, is no part of the document, so it can only be written out. */
async function saveCopy(entry: Entry): Promise<void> {
  const old = entry.path;
  const extension = old.replace(/^.*\./, '').toLowerCase();
  const path = await pickPath({
    mode: 'save',
    title: `Save this version of ${baseName(old)}`,
    extensions: [extension],
    suggestedName: `${baseName(stemOf(old))}-old.${extension}`,
  });
  if (!path) return;
  if (await writeNamed(path, (await fetchVersion(entry)).bytes)) notify(`Wrote ${baseName(path)}.`);
}

function noteOf({ isProject }: Entry): string {
  return isProject ? ` · ${can('clips') ? 'controller' : 'names, positions'} and behavior` : '';
}

export function HistoryPanel(): ReactElement {
  return (
    <VersionList
      filesOf={filesOf}
      noteOf={noteOf}
      emptyText="Each time Segue saves over this file, the earlier version is kept here."
    >
      {(entry, file) => (
        <>
          {!entry.isModel && <VersionButton text="Compare" run={() => compare(file, entry)} />}
          {(entry.isModel || (file.gameFile && !entry.isProject)) && (
            <VersionButton text="Save a Copy…" run={() => saveCopy(entry)} />
          )}
          {!entry.isModel && <VersionButton text="Restore" run={() => restore(file, entry)} />}
        </>
      )}
    </VersionList>
  );
}
