import { useState, type ReactElement } from 'react';
import { InputError } from '../../../engine/errors.ts';
import { baseName, stemOf } from '../../../formats/file-names.ts';
import { count } from '../../../runtime/common/prose.ts';
import {
  NAME_PACK_EXTENSION,
  mergeNames,
  namePackOf,
  otherSpecies,
  readNamePack,
  writeNamePack,
  type MergedNames,
} from '../../../targets/patch/name-pack.ts';
import { showDialog } from '../../scope/dialog.ts';
import { currentGraphs, edit } from '../../scope/document.ts';
import { currentFile } from '../../scope/file.ts';
import { Check } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { pickSharedFile, saveSharedFile } from './shared-files.ts';
import './share.css';

export function exportNames(): Promise<void> {
  const stem = stemOf(baseName(currentFile()?.path ?? ''));
  return saveSharedFile(
    'Export names',
    stem,
    NAME_PACK_EXTENSION,
    writeNamePack(namePackOf(currentGraphs())),
  );
}

/** Its answer is the conflicts in which the pack wins. */
function ImportNames({
  merged: { taken, conflicts, unknown },
  close,
}: {
  merged: MergedNames;
  close: (theirs: string[] | null) => void;
}): ReactElement {
  const [chosen, setChosen] = useState<string[]>([]);
  const all = conflicts.map(({ about }) => about);
  return (
    <Modal
      title="Import names"
      width={560}
      submitLabel="Import"
      canSubmit={taken + chosen.length > 0}
      onCancel={() => close(null)}
      onSubmit={() => close(chosen)}
    >
      <p>
        The pack has {count(taken, 'name or note', 'names and notes')} that this file lacks.{' '}
        {unknown > 0 && `It also names ${count(unknown, 'thing')} that this file does not have.`}
      </p>
      {conflicts.length > 0 && (
        <>
          <Check
            label={`${count(conflicts.length, 'differs', 'differ')} from yours. Take the pack’s for all, or tick some`}
            checked={chosen.length === all.length}
            onChange={(isOn) => setChosen(isOn ? all : [])}
          />
          <div className="share-list" role="group" aria-label="Conflicts">
            {conflicts.map(({ about, mine, theirs }) => (
              <Check
                key={about}
                label={`The ${about}: “${theirs}” (yours: ${mine})`}
                checked={chosen.includes(about)}
                onChange={(isOn) =>
                  setChosen(isOn ? [...chosen, about] : chosen.filter((other) => other !== about))
                }
              />
            ))}
          </div>
        </>
      )}
    </Modal>
  );
}

export async function showImportNames(): Promise<void> {
  const file = await pickSharedFile('Import names');
  if (!file) return;
  const pack = readNamePack(file);
  const mismatch = otherSpecies(pack.species, currentGraphs().controller);
  if (mismatch) throw new InputError(file.name, 'species', mismatch);
  const merged = mergeNames(currentGraphs(), pack);
  const theirs = await showDialog<string[]>((close) => (
    <ImportNames merged={merged} close={close} />
  ));
  if (theirs)
    edit(
      'Import names',
      (document) => mergeNames(document, pack, (about) => theirs.includes(about)).document,
    );
}
