import { useState, type ReactElement } from 'react';
import {
  acceptProposal,
  countNewStates,
  proposeController,
  withCrossFade,
  withoutCovered,
  type Proposal,
} from '../../../engine/clips/propose.ts';
import { describeMismatch } from '../../../engine/controller/joins.ts';
import { count } from '../../../runtime/common/prose.ts';
import { showDialog } from '../../scope/dialog.ts';
import { currentGraphs, edit } from '../../scope/document.ts';
import { resetGraph } from '../../scope/graph-view.ts';
import { currentClips } from '../../scope/model.ts';
import { notify } from '../../scope/notices.ts';
import { openPreview } from '../../scope/preview.ts';
import { showWorkspace } from '../../scope/view.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Checkbox } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import './clips.css';

const KINDS = {
  loop: 'Loop',
  link: 'Link',
  gesture: 'One-shot',
  overlay: 'Overlay',
  crossFade: 'Cross-fade',
};

function BuildDialog({
  proposal,
  reason,
  close,
}: {
  proposal: Proposal;
  reason: string | undefined;
  close: (accepted: Proposal | null) => void;
}): ReactElement {
  const { states } = proposal;
  const [rows, setRows] = useState(() =>
    proposal.actions.map((action) => ({ action, isWanted: true })),
  );
  const actions = rows.filter(({ isWanted }) => isWanted).map(({ action }) => action);
  const accepted = { ...proposal, actions };
  const place = (index: number | null): string => states[index ?? -1] ?? 'any';
  return (
    <Modal
      title="Build controller from clips"
      width={860}
      submitLabel={`Add ${count(countNewStates(accepted), 'state')} and ${count(actions.length, 'action')}`}
      canSubmit={actions.length > 0}
      onCancel={() => close(null)}
      onSubmit={() => close(accepted)}
    >
      {reason && <p>{reason}</p>}
      <p className="muted">
        Each looping clip becomes a state. The other clips are placed by their names, and by how
        closely their first and last poses match. All of it can be changed afterwards.
      </p>
      <div className="proposal">
        <table className="table">
          <thead>
            <tr>
              <th className="narrow" aria-label="Wanted" />
              <th>Action</th>
              <th style={{ width: 170 }}>Kind</th>
              <th>States</th>
              <th>Why</th>
              <th
                style={{ width: 64 }}
                title="How far apart the poses are, as a share of the model’s size"
              >
                Mismatch
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ action, isWanted }, index) => (
              <tr key={index} className={isWanted ? '' : 'muted'}>
                <td>
                  <Checkbox
                    label={`Add ${action.name}`}
                    checked={isWanted}
                    onChange={() => setRows(rows.with(index, { action, isWanted: !isWanted }))}
                  />
                </td>
                <td title={action.name}>{action.name}</td>
                <td>
                  <span className="row">
                    {KINDS[action.kind]}
                    {action.kind === 'crossFade' && (
                      <>
                        <NumberInput
                          label={`Seconds of ${action.name}`}
                          value={action.step.seconds ?? 0}
                          step={0.05}
                          max={60}
                          onCommit={(seconds) =>
                            setRows(
                              rows.with(index, {
                                isWanted,
                                action: { ...action, step: withCrossFade(action.step, seconds) },
                              }),
                            )
                          }
                        />
                        s
                      </>
                    )}
                  </span>
                </td>
                <td>
                  {action.from === action.to
                    ? place(action.from)
                    : `${place(action.from)} → ${place(action.to)}`}
                </td>
                <td className="muted" title={action.why}>
                  {action.why}
                </td>
                <td className="mono muted">
                  {action.mismatch !== null && describeMismatch(action.mismatch)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Modal>
  );
}

export async function showBuildController(reason?: string): Promise<void> {
  const [set, before] = [currentClips(), currentGraphs()];
  if (!set) return;
  const proposal = withoutCovered(before, proposeController(set));
  if (proposal.actions.length === 0) return notify('The controller already plays every clip.');
  const accepted = await showDialog<Proposal>((close) => (
    <BuildDialog proposal={proposal} reason={reason} close={close} />
  ));
  if (!accepted || !edit('Build controller', (document) => acceptProposal(document, accepted)))
    return;
  showWorkspace('graphs');
  openPreview(currentGraphs(), undefined);
  resetGraph();
}
