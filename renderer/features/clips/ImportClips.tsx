import { useMemo, useState, type ReactElement } from 'react';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { offersFrom, type Offer } from '../../../engine/clips/imported.ts';
import { addMadeClip, clipNameFault } from '../../../engine/clips/made-edits.ts';
import { freeName } from '../../../engine/controller/edits/labels.ts';
import { messageOf } from '../../../engine/errors.ts';
import { baseName, isBlockbenchName, isModelName, stemOf } from '../../../formats/file-names.ts';
import { describeSeconds, type ClipSet } from '../../../runtime/clips/clip-set.ts';
import { count, listOf } from '../../../runtime/common/prose.ts';
import { pickPath } from '../../files/pick.tsx';
import { answer, api } from '../../scope/api.ts';
import { showDialog } from '../../scope/dialog.ts';
import { edit } from '../../scope/document.ts';
import { currentFile } from '../../scope/file.ts';
import { showClip } from '../../scope/mixing.ts';
import { currentClips, fetchModel } from '../../scope/model.ts';
import { notify } from '../../scope/notices.ts';
import { inThisScope } from '../../scope/scope.ts';
import { whileBusy } from '../../scope/view.ts';
import { Checkbox, TextInput } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { MovingPreview } from '../../views/clips/MovingPreview.tsx';

type Row = Offer & { isWanted: boolean };
type Answer = { rows: Row[]; next: 'add' | 'file' | 'folder' };

function describeFit({ clip, unmatched, unmoved }: Offer): ReactElement {
  if (clip.tracks.length === 0)
    return (
      <p className="error-text">
        None of its bones is in this model: it has {listOf(unmatched, 3)}.
      </p>
    );
  const faults = [
    unmatched.length > 0 && `The model lacks ${listOf(unmatched, 4)}.`,
    unmoved.length > 0 && `That file lacks ${listOf(unmoved, 4)}.`,
  ].filter(Boolean);
  return (
    <p className={faults.length > 0 ? 'warning-text' : 'muted'}>
      {faults.join(' ') || 'Every bone matches.'}
    </p>
  );
}

function ImportDialog({
  set,
  first,
  close,
}: {
  set: ClipSet;
  first: Row[];
  close: (answer: Answer | null) => void;
}): ReactElement {
  const [rows, setRows] = useState(first);
  const previews = useMemo(
    () =>
      clipSetOf(set.skeleton, {
        ...set.settings,
        entries: [],
        madeClips: first.map(({ clip }, index) => ({ ...clip, name: `\n${index}` })),
      }),
    [set, first],
  );
  const wanted = rows.filter(({ isWanted }) => isWanted).map(({ clip }) => clip.name.trim());
  const replaceable = (set.settings.madeClips ?? [])
    .filter(({ kind }) => kind === 'imported')
    .map(({ name }) => name);
  const [fault] = wanted.flatMap(
    (name, index) =>
      clipNameFault(name, [
        ...set.keys.filter((key) => !replaceable.includes(key)),
        ...wanted.slice(0, index),
      ]) ?? [],
  );
  const replaced = wanted.filter((name) => replaceable.includes(name));
  return (
    <Modal
      title="Add clips from other files"
      width={760}
      submitLabel={`Add ${count(wanted.length, 'clip')}`}
      canSubmit={wanted.length > 0 && !fault}
      onCancel={() => close(null)}
      onSubmit={() => close({ rows, next: 'add' })}
      otherButtons={(['file', 'folder'] as const).map((next) => (
        <button key={next} type="button" className="button" onClick={() => close({ rows, next })}>
          {next === 'file' ? 'Another File…' : 'A Whole Folder…'}
        </button>
      ))}
    >
      <p className="muted">
        The project keeps a copy of their keys. Neither those files nor this model’s is changed.
      </p>
      <div className="scroll well clip-table">
        <table className="table">
          <thead>
            <tr>
              <th className="narrow" aria-label="Wanted" />
              <th style={{ width: 66 }} aria-label="Preview" />
              <th style={{ width: 200 }}>Name</th>
              <th>From</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => {
              const [{ clip, isWanted }, shown] = [row, previews.find(`\n${index}`)];
              return (
                <tr key={index}>
                  <td style={{ paddingLeft: 8 }}>
                    <Checkbox
                      label={`Add clip ${index + 1}`}
                      checked={isWanted}
                      disabled={clip.tracks.length === 0}
                      onChange={(isOn) => setRows(rows.with(index, { ...row, isWanted: isOn }))}
                    />
                  </td>
                  <td>{shown && <MovingPreview set={previews} clip={shown} />}</td>
                  <td>
                    <TextInput
                      label={`Name of clip ${index + 1}`}
                      style={{ width: '100%' }}
                      value={clip.name}
                      onChange={(name) =>
                        setRows(rows.with(index, { ...row, clip: { ...clip, name } }))
                      }
                    />
                  </td>
                  <td style={{ whiteSpace: 'normal' }}>
                    {clip.file}, {describeSeconds(clip.seconds)}
                    {describeFit(row)}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {fault ? (
        <p className="error-text" role="alert">
          {fault}
        </p>
      ) : (
        replaced.length > 0 && (
          <p className="muted">
            This replaces the keys of {listOf(replaced)}. Events and steps stay.
          </p>
        )
      )}
    </Modal>
  );
}

const EXTENSIONS = ['glb', 'gltf', 'vrm'];

async function pickSources(mode: 'file' | 'folder'): Promise<string[]> {
  if (mode === 'file')
    return [
      (await pickPath({ mode: 'open', title: 'Add the clips of', extensions: EXTENSIONS })) ?? [],
    ].flat();
  const path = await pickPath({
    mode: 'folder',
    title: 'Add the clips of every glTF file in',
    extensions: [],
  });
  const entries =
    path === null ? [] : (await answer(api.files.list.$post({ json: { path } }))).entries;
  return entries
    .filter(
      (entry) =>
        !entry.isFolder &&
        isModelName(entry.name) &&
        !isBlockbenchName(entry.name) &&
        entry.path !== currentFile()?.modelPath,
    )
    .map((entry) => entry.path);
}

/** A file that cannot be read is reported, and the others are still offered. */
async function rowsFrom(
  set: ClipSet,
  paths: readonly string[],
  earlier: readonly Row[],
): Promise<Row[]> {
  const rows = [...earlier];
  for (const path of paths) {
    const fetched = await inThisScope(fetchModel(path)).catch((error: unknown) =>
      notify(messageOf(error), 'error'),
    );
    const offers = fetched
      ? offersFrom(set.skeleton, fetched.model.skeleton, baseName(path), stemOf(baseName(path)))
      : [];
    if (fetched && offers.length === 0) notify(`${baseName(path)} has no clips.`, 'error');
    for (const offer of offers) {
      const own = set.clips.filter(({ animation }) => !animation.isMade).map(({ key }) => key);
      const name = freeName(offer.clip.name, [...own, ...rows.map(({ clip }) => clip.name)]);
      rows.push({
        ...offer,
        clip: { ...offer.clip, name },
        isWanted: offer.clip.tracks.length > 0,
      });
    }
  }
  return rows;
}

/** The file picker takes the dialog's place, so the dialog is shown again after it, as it was left. */
export async function showImportClips(): Promise<void> {
  const set = currentClips();
  let answered: Answer | null = { rows: [], next: 'file' };
  while (set && answered && answered.next !== 'add') {
    const paths: string[] = await pickSources(answered.next);
    const earlier: Row[] = answered.rows;
    const first: Row[] = await whileBusy('Reading clips…', () => rowsFrom(set, paths, earlier));
    answered =
      first.length === 0
        ? null
        : await showDialog<Answer>((close) => <ImportDialog {...{ set, first, close }} />);
  }
  const clips =
    answered?.rows
      .filter(({ isWanted }) => isWanted)
      .map(({ clip }) => ({ ...clip, name: clip.name.trim() })) ?? [];
  if (!set || !clips[0]) return;
  if (
    edit('Add clips', (before) =>
      clips.reduce((document, clip) => addMadeClip(document, set.skeleton, clip), before),
    )
  )
    showClip(clips[0].name);
}
