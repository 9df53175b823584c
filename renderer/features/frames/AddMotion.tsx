import { useMemo, useState, type ReactElement } from 'react';
import { frameCount } from '../../../engine/ballz/frames.ts';
import { allAnimations, usedAnimations } from '../../../engine/ballz/unused-frames.ts';
import { viewOfFrame } from '../../../engine/ballz/view.ts';
import { describeChance } from '../../../engine/controller/chance.ts';
import { effectiveController, originOf } from '../../../engine/controller/document.ts';
import {
  addMotion,
  middleThird,
  type AddedMotion,
  type Motion,
} from '../../../engine/controller/edits/add-motion.ts';
import { freeName } from '../../../engine/controller/edits/labels.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { hubState, suggestHost } from '../../../engine/controller/suggestions.ts';
import { messageOf } from '../../../engine/errors.ts';
import { isOrdinaryState } from '../../../runtime/controller/model.ts';
import type { FrameRange } from '../../../runtime/controller/steps.ts';
import { showDialog } from '../../scope/dialog.ts';
import { currentController, currentGraphs, edit, useGraphs } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { showStates } from '../../scope/graph-view.ts';
import { previewAction } from '../../scope/preview.ts';
import { select } from '../../scope/selection.ts';
import { Field, TextInput } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { RangeFields, RangePicker } from '../../views/pickers/RangeFields.tsx';
import { ActionPicker, StatePicker } from '../../views/pickers/references.tsx';
import { useChance } from '../../views/pickers/use-chance.ts';
import { Viewport } from '../../views/stage/Viewport.tsx';
import { useRangeFrame } from '../../views/stage/use-local-tick.ts';

function firstUnusedAnimation(): FrameRange {
  const { frames } = useFrames.getState();
  const used = frames && usedAnimations(currentController(), frames);
  const animation =
    frames && allAnimations(frames).find((candidate) => !used?.has(candidate.animation));
  return animation ? [animation.first, animation.last] : [0, 0];
}

function RangePreview({ range }: { range: FrameRange }): ReactElement | null {
  const frames = useFrames((state) => state.frames);
  const frame = useRangeFrame(range, frames !== null);
  if (!frames) return null;
  return (
    <div className="motion-preview">
      <Viewport label="The chosen frames" view={viewOfFrame(frames, frame)}>
        <p className="viewport-caption mono muted">frame {frame}</p>
      </Viewport>
    </div>
  );
}

function Outcome({ added, host }: { added: AddedMotion; host: number }): ReactElement {
  const document = useGraphs();
  const { state, actions, hostScript } = added;
  const chance = useChance(effectiveController(added.document), host, actions.loop);
  return (
    <p data-testid="motion-outcome">
      Adds state {state}, actions {actions.enter} (in), {actions.leave} (out) and {actions.loop}{' '}
      (loop), and script {hostScript} on {namesOf(document).action(host)}
      {originOf(document, host) === 'inherited' && ', which this breed then overrides'}.{' '}
      <strong>
        Chance that a push of {host} plays it: {chance === null ? '…' : describeChance(chance)}.
      </strong>
    </p>
  );
}

function AddMotionDialog({
  initial,
  close,
}: {
  initial: Motion;
  close: (added: (AddedMotion & { host: number }) | null) => void;
}): ReactElement {
  const document = useGraphs();
  const frames = useFrames((state) => state.frames);
  const [motion, setMotion] = useState(initial);
  const change = (changed: Partial<Motion>): void => setMotion({ ...motion, ...changed });
  const chooseFrames = (range: FrameRange): void =>
    change({ frames: range, loop: middleThird(range) });
  const result = useMemo((): AddedMotion | string => {
    if (frames && Math.max(...motion.frames) >= frameCount(frames))
      return `The last frame is ${frameCount(frames) - 1}.`;
    try {
      return addMotion(document, motion);
    } catch (error) {
      return messageOf(error);
    }
  }, [document, motion, frames]);

  return (
    <Modal
      title="Add motion"
      width={520}
      submitLabel="Add motion"
      canSubmit={typeof result !== 'string'}
      onCancel={() => close(null)}
      onSubmit={() => typeof result !== 'string' && close({ ...result, host: motion.host })}
    >
      <p className="muted">
        Segue arranges frames that the creature already has. It does not author new ones.
      </p>
      <Field as="label" label="Name">
        <TextInput
          value={motion.name}
          placeholder="Optional"
          onChange={(name) => change({ name })}
        />
      </Field>
      <RangePreview range={motion.frames} />
      <Field label="Frames">
        <RangeFields label="Frames" range={motion.frames} onChange={chooseFrames} />
        <RangePicker range={motion.frames} onChange={chooseFrames} />
      </Field>
      <Field label="Loop">
        <RangeFields label="Loop" range={motion.loop} onChange={(loop) => change({ loop })} />
        <span className="muted">the rest leads in and out</span>
      </Field>
      <Field as="div" label="Hang from">
        <StatePicker
          label="Hang from"
          value={motion.anchor}
          keep={(state) => isOrdinaryState(currentController(), state)}
          onPick={(anchor) => change({ anchor })}
        />
      </Field>
      <Field as="div" label="Host action">
        <ActionPicker label="Host action" value={motion.host} onPick={(host) => change({ host })} />
      </Field>
      {typeof result === 'string' ? (
        <p className="error-text" role="alert">
          {result}
        </p>
      ) : (
        <Outcome added={result} host={motion.host} />
      )}
    </Modal>
  );
}

export async function showAddMotion(frames = firstUnusedAnimation()): Promise<void> {
  const names = namesOf(currentGraphs());
  const clip = names.clipOf(frames);
  const initial = {
    name: clip ? freeName(clip, names.states) : '',
    frames,
    loop: middleThird(frames),
    anchor: hubState(currentController()),
    host: suggestHost(currentController())?.id ?? 0,
  };
  const added = await showDialog<AddedMotion & { host: number }>((close) => (
    <AddMotionDialog initial={initial} close={close} />
  ));
  if (!added) return;
  edit('Add motion', () => added.document);
  showStates([added.state]);
  select({ actions: [added.host], script: added.hostScript });
  previewAction(added.host, added.hostScript);
}
