import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { distinctName } from '../../../engine/clips/clip-names.ts';
import { CLOSED_LOOP } from '../../../engine/clips/loops.ts';
import { addMadeClip, clipNameFault } from '../../../engine/clips/made-edits.ts';
import { mismatchOf, shapeAt, type Shape } from '../../../engine/clips/mismatch.ts';
import { proposeCuts, type Stretch } from '../../../engine/clips/split.ts';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { freeName } from '../../../engine/controller/edits/labels.ts';
import type { Clip, ClipSet } from '../../../runtime/clips/clip-set.ts';
import { travels } from '../../../runtime/clips/root-motion.ts';
import type { CutClip } from '../../../runtime/clips/settings.ts';
import { capitalised, count } from '../../../runtime/common/prose.ts';
import { benchClip } from '../../scope/bench.ts';
import { showDialog } from '../../scope/dialog.ts';
import { edit } from '../../scope/document.ts';
import { showClip } from '../../scope/mixing.ts';
import { currentClips } from '../../scope/model.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Checkbox, TextInput } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { MovingPreview } from '../../views/clips/MovingPreview.tsx';

interface Row {
  cut: CutClip;
  loop: boolean;
}

interface Props {
  set: ClipSet;
  clip: Clip;
  close: (rows: Row[] | null) => void;
}

function rowFor(set: ClipSet, clip: Clip, [start, end]: Stretch, others: readonly Row[]): Row {
  const name = freeName(`${distinctName(set, clip)} part`, [
    ...set.keys,
    ...others.map(({ cut }) => cut.name),
  ]);
  const cut: CutClip = { kind: 'cut', name, of: clip.key, start, end };
  return { cut, loop: closes(set, clip, cut) };
}

function closes(set: ClipSet, clip: Clip, { start, end }: CutClip): boolean {
  const at = (time: number): Shape => shapeAt(set, clip, time, travels(set, clip));
  return mismatchOf(set, at(start), at(end)).mean <= CLOSED_LOOP;
}

function SplitDialog({ set, clip, close }: Props): ReactElement {
  const { seconds } = clip.animation;
  const [rows, setRows] = useState(() =>
    proposeCuts(set, clip).reduce(
      (all: Row[], stretch) => [...all, rowFor(set, clip, stretch, all)],
      [],
    ),
  );
  function change(index: number, row: Row, changed: Partial<CutClip>): void {
    const cut = { ...row.cut, ...changed };
    // The flag follows the stretch, unless the user has set it otherwise.
    const loop = row.loop === closes(set, clip, row.cut) ? closes(set, clip, cut) : row.loop;
    setRows(rows.with(index, { cut, loop }));
  }
  const faults = rows.flatMap(
    ({ cut }, index) =>
      clipNameFault(cut.name, [...set.keys, ...rows.slice(0, index).map((row) => row.cut.name)]) ??
      (cut.start >= cut.end ? `"${cut.name}" has to end after it starts.` : []),
  );
  const lastEnd = rows.at(-1)?.cut.end ?? 0;
  return (
    <Modal
      title={`Split ${distinctName(set, clip)}`}
      width={640}
      submitLabel={`Add ${count(rows.length, 'clip')}`}
      canSubmit={rows.length > 0 && faults.length === 0}
      onCancel={() => close(null)}
      onSubmit={() => close(rows)}
    >
      <p className="muted">
        A cut is proposed where the pose jumps, and where it comes back to how it began. Name each
        part for what it is, and Build Controller will know its role.
      </p>
      <div className="scroll well clip-table">
        <table className="table">
          <thead>
            <tr>
              <th style={{ width: 66 }} aria-label="Preview" />
              <th>Name</th>
              <th style={{ width: 80 }}>Start</th>
              <th style={{ width: 80 }}>End</th>
              <th style={{ width: 42 }}>Loop</th>
              <th className="narrow" aria-label="Remove" />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                <td>
                  <MovingPreview
                    set={set}
                    clip={clip}
                    loops={row.loop}
                    stretch={[row.cut.start, Math.max(row.cut.start, row.cut.end)]}
                  />
                </td>
                <td>
                  <TextInput
                    label={`Name of part ${index + 1}`}
                    style={{ width: '100%' }}
                    value={row.cut.name}
                    onChange={(name) => change(index, row, { name })}
                  />
                </td>
                {(['start', 'end'] as const).map((edge) => (
                  <td key={edge}>
                    <NumberInput
                      label={`${capitalised(edge)} of part ${index + 1}`}
                      value={row.cut[edge]}
                      step={0.05}
                      max={seconds}
                      onCommit={(time) => change(index, row, { [edge]: time })}
                    />
                  </td>
                ))}
                <td>
                  <Checkbox
                    label={`Part ${index + 1} loops`}
                    checked={row.loop}
                    onChange={(loop) => setRows(rows.with(index, { ...row, loop }))}
                  />
                </td>
                <td>
                  <IconButton
                    icon={X}
                    label={`Remove part ${index + 1}`}
                    onClick={() => setRows(rows.toSpliced(index, 1))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <button
        type="button"
        className="link add-link"
        onClick={() =>
          setRows([...rows, rowFor(set, clip, [lastEnd < seconds ? lastEnd : 0, seconds], rows)])
        }
      >
        Add a part
      </button>
      {faults[0] && (
        <p className="error-text" role="alert">
          {faults[0]}
        </p>
      )}
    </Modal>
  );
}

export async function showSplit(): Promise<void> {
  const [set, clip] = [currentClips(), benchClip()];
  const rows =
    set && clip && (await showDialog<Row[]>((close) => <SplitDialog {...{ set, clip, close }} />));
  if (!rows) return;
  const add = (document: ControllerDocument, { cut, loop }: Row): ControllerDocument =>
    addMadeClip(document, set.skeleton, { ...cut, name: cut.name.trim() }, loop);
  if (edit('Split clip', (before) => rows.reduce(add, before)))
    showClip(rows[0]?.cut.name.trim() ?? '');
}
