import { useMemo, useState, type ReactElement } from 'react';
import { pops, rankAnchors, suggestMotion, type Anchor } from '../../../engine/ballz/anchors.ts';
import { frameCount } from '../../../engine/ballz/frames.ts';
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
import { describeMismatch } from '../../../engine/controller/joins.ts';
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
import { Picker, type Option } from '../../ui/Picker.tsx';
import { RangeFields, RangePicker } from '../../views/pickers/RangeFields.tsx';
import { ActionPicker, StateRef, stateOptions } from '../../views/pickers/references.tsx';
import { useChance } from '../../views/pickers/use-chance.ts';
import { Viewport } from '../../views/stage/Viewport.tsx';
import { useRangeFrame } from '../../views/stage/use-local-tick.ts';
import { HostReach } from './HostReach.tsx';

function suggestedFrames(): FrameRange {
  const { frames } = useFrames.getState();
  return frames ? suggestMotion(currentController(), frames) : [0, 0];
}

function anchorsFor(range: FrameRange): Anchor[] {
  const { frames } = useFrames.getState();
  return frames ? rankAnchors(currentController(), frames, range) : [];
}

function Fit(anchor: Anchor): ReactElement {
  const isPop = pops(anchor);
  return (
    <span
      className={isPop ? 'error-text' : 'muted'}
      style={{ flex: 'none' }}
      title="How far the poses are apart, as a share of the creature’s size"
    >
      {isPop && 'pops: '}in {describeMismatch(anchor.enters)}, out {describeMismatch(anchor.leaves)}
    </span>
  );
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
  const [isAnchorChosen, setAnchorChosen] = useState(false);
  const anchors = useMemo(() => anchorsFor(motion.frames), [motion.frames]);
  const fit = anchors.find(({ state }) => state === motion.anchor);
  function chooseFrames(range: FrameRange): void {
    const best = isAnchorChosen ? undefined : anchorsFor(range)[0];
    change({ frames: range, loop: middleThird(range), anchor: best?.state ?? motion.anchor });
  }
  function anchorOptions(): Option<number>[] {
    const rankOf = ({ value }: Option<number>): number =>
      anchors.findIndex(({ state }) => state === value) + 1 || Infinity;
    return stateOptions((state) => isOrdinaryState(currentController(), state))
      .sort((one, other) => rankOf(one) - rankOf(other) || 0)
      .map((option) => {
        const own = anchors[rankOf(option) - 1];
        return {
          ...option,
          content: (
            <>
              {option.content}
              <span className="grow" />
              {own && <Fit {...own} />}
            </>
          ),
        };
      });
  }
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
      <Field label="Hang from">
        <Picker
          label="Hang from"
          options={anchorOptions}
          onPick={(anchor) => {
            setAnchorChosen(true);
            change({ anchor });
          }}
        >
          <StateRef number={motion.anchor} />
        </Picker>
        {fit && <Fit {...fit} />}
      </Field>
      <Field as="div" label="Host action">
        <ActionPicker label="Host action" value={motion.host} onPick={(host) => change({ host })} />
      </Field>
      <HostReach host={motion.host} />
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

export async function showAddMotion(frames = suggestedFrames()): Promise<void> {
  const names = namesOf(currentGraphs());
  const clip = names.clipOf(frames);
  const initial = {
    name: clip ? freeName(clip, names.states) : '',
    frames,
    loop: middleThird(frames),
    anchor: anchorsFor(frames)[0]?.state ?? hubState(currentController()),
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
