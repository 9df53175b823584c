import { useMemo, type ReactElement } from 'react';
import { actionIn, type ControllerDocument } from '../../../engine/controller/document.ts';
import { referencesOf } from '../../../engine/controller/references.ts';
import { applyPatch, removePatch, type Patched } from '../../../targets/patch/apply.ts';
import { readPatch, scriptOf, type Patch, type PatchAction } from '../../../targets/patch/patch.ts';
import { showDialog } from '../../scope/dialog.ts';
import { currentGraphs, edit } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { showStates } from '../../scope/graph-view.ts';
import { previewAction } from '../../scope/preview.ts';
import { select } from '../../scope/selection.ts';
import { Modal } from '../../ui/Modal.tsx';
import { MovingPose } from '../../views/poses/MovingPose.tsx';
import './share.css';
import { pickSharedFile } from './shared-files.ts';

/** The frames of its new actions: the ways in, the loops, then the ways out. */
function Film({ patch: { actions, states } }: { patch: Patch }): ReactElement | null {
  const film = useMemo(() => {
    const turnOf = ({ from, to }: PatchAction): number =>
      from === to ? 1 : states.some(({ id }) => id === to) ? 0 : 2;
    const frames = actions
      .toSorted((one, other) => turnOf(one) - turnOf(other))
      .flatMap(
        ({ id, from, to, scripts }) =>
          referencesOf({ id, from, to, flagged: false, scripts: scripts.slice(0, 1).map(scriptOf) })
            .frames,
      );
    return { frames, tags: {} };
  }, [actions, states]);
  return film.frames.length > 0 ? <MovingPose of={film} /> : null;
}

interface Props {
  patch: Patch;
  outcome: Patched;
  isRemoving: boolean;
  close: (answer: 'go' | 'remove' | null) => void;
}

function ApplyPatch({
  patch,
  outcome: { conflicts, steps, isThere },
  isRemoving,
  close,
}: Props): ReactElement {
  return (
    <Modal
      title={isRemoving ? 'Take out patch' : 'Apply patch'}
      width={560}
      submitLabel={isRemoving ? 'Take out' : 'Apply'}
      canSubmit={conflicts.length === 0}
      onCancel={() => close(null)}
      onSubmit={() => close('go')}
      otherButtons={
        isThere && (
          <button type="button" className="button" onClick={() => close('remove')}>
            Take it out…
          </button>
        )
      }
    >
      <div className="row">
        <Film patch={patch} />
        <div className="grow">
          <strong>{patch.title}</strong>
          <p className="share-notes muted">{patch.notes}</p>
        </div>
      </div>
      <ul
        className={conflicts.length > 0 ? 'share-list error-text' : 'share-list'}
        tabIndex={0}
        aria-label={conflicts.length > 0 ? 'Conflicts' : 'What it does'}
      >
        {(conflicts.length > 0 ? conflicts : steps).map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </Modal>
  );
}

export async function showApplyPatch(isRemoving: boolean, known?: Patch): Promise<void> {
  const file = known ? null : await pickSharedFile(isRemoving ? 'Take out patch' : 'Apply patch');
  const patch = file ? readPatch(file) : known;
  if (!patch) return;
  const change = (document: ControllerDocument): Patched =>
    isRemoving
      ? removePatch(document, patch)
      : applyPatch(document, patch, useFrames.getState().frames);
  const outcome = change(currentGraphs());
  const answer = await showDialog<'go' | 'remove'>((close) => (
    <ApplyPatch {...{ patch, outcome, isRemoving, close }} />
  ));
  if (answer === 'remove') return showApplyPatch(true, patch);
  // The file may have been read again from disk while the dialog was open.
  if (
    !answer ||
    !edit(
      `${isRemoving ? 'Take out' : 'Apply'} ${patch.title}`,
      (document) => change(document).document,
    ) ||
    isRemoving
  )
    return;
  showStates([...outcome.numbering.states.values()]);
  const host = patch.changes.find(({ addScripts }) => addScripts.length > 0);
  const id =
    host?.action ?? [...outcome.numbering.actions.values()].at(-1) ?? patch.changes[0]?.action;
  const action = actionIn(currentGraphs(), id ?? -1);
  if (!action) return;
  const script = host ? action.scripts.length - 1 : 0;
  select({ actions: [action.id], script });
  previewAction(action.id, script);
}
