import { useMemo, useState, type ReactElement } from 'react';
import { kindByName } from '../../../engine/clips/clip-names.ts';
import { addEvents } from '../../../engine/clips/edits.ts';
import { likelyFeet } from '../../../engine/clips/feet.ts';
import { suggestFootsteps } from '../../../engine/clips/footsteps.ts';
import { describeSeconds, type Clip, type ClipSet } from '../../../runtime/clips/clip-set.ts';
import type { ClipEvent } from '../../../runtime/clips/model.ts';
import { count, listOf } from '../../../runtime/common/prose.ts';
import { benchClip } from '../../scope/bench.ts';
import { showDialog } from '../../scope/dialog.ts';
import { edit } from '../../scope/document.ts';
import { clipLabel, currentClips } from '../../scope/model.ts';
import { showTab } from '../../scope/view.ts';
import { Check } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { BoneTree } from './BoneTree.tsx';

type Suggestions = { clip: Clip; events: ClipEvent[] }[];

interface Props {
  set: ClipSet;
  clip: Clip;
  close: (suggestions: Suggestions | null) => void;
}

/** Within a frame or two of an event of the same name, it is that event. */
const SAME_STEP_SECONDS = 0.08;

function FootstepsDialog({ set, clip, close }: Props): ReactElement {
  const [feet, setFeet] = useState(() => likelyFeet(set.skeleton));
  const [doesGaits, setDoesGaits] = useState(false);
  const gaits = useMemo(
    () => set.clips.filter((other) => other !== clip && kindByName(other) === 'gait'),
    [set, clip],
  );
  const suggestions = useMemo(
    () =>
      [clip, ...(doesGaits ? gaits : [])].map((one) => ({
        clip: one,
        events: suggestFootsteps(set, one, feet).filter(
          ({ name, time }) =>
            !one.events.some(
              (old) => old.name === name && Math.abs(old.time - time) < SAME_STEP_SECONDS,
            ),
        ),
      })),
    [set, clip, gaits, doesGaits, feet],
  );
  const total = suggestions.reduce((sum, { events }) => sum + events.length, 0);
  return (
    <Modal
      title="Suggest footsteps"
      width={680}
      submitLabel={`Add ${count(total, 'event')}`}
      canSubmit={total > 0}
      onCancel={() => close(null)}
      onSubmit={() => close(suggestions)}
    >
      <p className="muted">Tick the feet. Each gets an event on the frame where it comes down.</p>
      <div className="footsteps">
        <BoneTree
          skeleton={set.skeleton}
          verb="Foot"
          isTicked={(bone) => feet.includes(bone)}
          onToggle={(bone) =>
            setFeet(feet.includes(bone) ? feet.filter((foot) => foot !== bone) : [...feet, bone])
          }
        />
        <div className="scroll stack" data-testid="footsteps" tabIndex={0}>
          {suggestions.map(({ clip: { key }, events }) => (
            <div key={key}>
              <strong>{clipLabel(key)}</strong>
              {events.length === 0 && (
                <p className="muted">No ticked foot comes down, or it has its event already.</p>
              )}
              {events.map(({ name, time }) => (
                <p key={`${time} ${name}`} className="row">
                  <span className="grow clip">{name}</span>
                  <span className="mono muted">{describeSeconds(time)}</span>
                </p>
              ))}
            </div>
          ))}
        </div>
      </div>
      {gaits.length > 0 && (
        <Check
          label={`Also for ${listOf(
            gaits.map(({ key }) => clipLabel(key)),
            4,
          )}`}
          checked={doesGaits}
          onChange={setDoesGaits}
        />
      )}
    </Modal>
  );
}

export async function showFootsteps(): Promise<void> {
  const [set, clip] = [currentClips(), benchClip()];
  if (!set || !clip) return;
  showTab('events');
  const accepted = await showDialog<Suggestions>((close) => (
    <FootstepsDialog {...{ set, clip, close }} />
  ));
  if (accepted)
    edit('Add footsteps', (before) =>
      accepted.reduce((document, one) => addEvents(document, one.clip, one.events), before),
    );
}
