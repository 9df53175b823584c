import { X } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import {
  addPoint,
  blendsOf,
  changeBlend,
  movePoint,
  setInputs,
  type PlacedBlend,
} from '../../../engine/clips/blend-edits.ts';
import { STRAFE } from '../../../engine/clips/stepping.ts';
import { changeStep, type StepPlace } from '../../../engine/controller/edits/scripts.ts';
import { REAL_SPEED, blendWeights } from '../../../runtime/clips/blend.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { withoutUndefined } from '../../../runtime/common/collections.ts';
import { findAction, type Controller } from '../../../runtime/controller/model.ts';
import { blendOf } from '../../../runtime/controller/playable.ts';
import type { BlendStep, ClipStep } from '../../../runtime/controller/steps.ts';
import {
  currentController,
  currentGraphs,
  edit,
  useController,
  useOfGraphs,
} from '../../scope/document.ts';
import { useMode } from '../../scope/mode.ts';
import { clipLabel, useClips } from '../../scope/model.ts';
import { preview, usePreview } from '../../scope/preview.ts';
import { changeWorld, useSnapshot } from '../../scope/run.ts';
import { useSelection } from '../../scope/selection.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Field } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Select } from '../../ui/Select.tsx';
import { ClipPicker } from '../../views/pickers/ClipPicker.tsx';
import { BlendMap } from './BlendMap.tsx';
import './blend.css';

/** While the point is dragged, the stage is played again no more often than this. */
const DRAG_MILLISECONDS = 120;
/** Passes of the blend in its preview, a second each. */
const PREVIEW_PASSES = 8;

/** Shows a place on the stage: in the running behavior if that has these variables, and otherwise in a preview of the blend. */
function tryPlace(
  { place, step }: PlacedBlend,
  at: readonly number[],
  continuesGesture: boolean,
): void {
  const { variables = {} } = currentGraphs().behavior ?? {};
  if (
    useMode.getState().isLive &&
    step.inputs.every((name) => typeof variables[name] === 'number')
  ) {
    step.inputs.forEach((name, axis) =>
      changeWorld(name, at[axis] ?? 0, continuesGesture || axis > 0),
    );
    return;
  }
  const { from = 0 } = findAction(currentController(), place.action) ?? {};
  const inputs = {
    ...usePreview.getState().inputs,
    ...Object.fromEntries(step.inputs.map((name, axis) => [name, at[axis] ?? 0])),
  };
  preview({
    ...(from !== currentController().wildcard && { from }),
    target: { action: place.action, times: PREVIEW_PASSES },
    inputs,
  });
}

function BlendEditor({ set, placed }: { set: ClipSet; placed: PlacedBlend }): ReactElement {
  const { step } = placed;
  const blend = blendOf(step);
  const [dragged, setDragged] = useState<number[] | null>(null);
  const triedAt = useRef<number | null>(null);
  const live = useSnapshot(
    (snapshot) => snapshot && step.inputs.map((name) => Number(snapshot.values[name] ?? 0)).join(),
  );
  const previewed = usePreview((scene) => scene.inputs);
  const numbers = useOfGraphs(({ behavior }) => behavior?.variables);
  const place =
    dragged ?? live?.split(',').map(Number) ?? step.inputs.map((name) => previewed?.[name] ?? 0);
  const weights = blendWeights(blend.points, place);
  const change = (label: string, apply: (old: BlendStep) => BlendStep): boolean =>
    edit(label, (document) => changeBlend(document, placed.place, apply));
  const rows = [...step.body.entries()].flatMap(([index, inner]) =>
    inner.kind === 'clip' && inner.point ? [{ index, clip: inner.clip, at: inner.point.at }] : [],
  );
  const move = (index: number, at: readonly number[]): boolean =>
    change('Move clip in blend', (old) => movePoint(old, index, at));
  const variables = [
    REAL_SPEED,
    STRAFE,
    ...Object.keys(numbers ?? {}).filter((name) => typeof numbers?.[name] === 'number'),
    ...step.inputs,
  ];
  const [ahead = REAL_SPEED, sideways = ''] = step.inputs.toReversed();

  function onPlace(at: number[], isDone: boolean): void {
    setDragged(isDone ? null : at);
    const [last, now] = [triedAt.current, Date.now()];
    if (!isDone && now - (last ?? 0) < DRAG_MILLISECONDS) return;
    triedAt.current = isDone ? null : now;
    tryPlace(placed, at, last !== null);
  }
  function add(key: string | null): void {
    const clip = set.find(key ?? '');
    if (clip) change('Add clip to blend', (old) => addPoint(old, set, clip));
  }

  return (
    <div className="dock-columns">
      <BlendMap
        blend={blend}
        place={place}
        onPlace={onPlace}
        onMovePoint={(row, at) => move(rows[row]?.index ?? -1, at)}
      />
      <div className="scroll blend-clips">
        {rows.map(({ index, clip, at }, row) => (
          <div className="row" key={index}>
            <span className="grow clip">{clipLabel(clip)}</span>
            <span className="mono muted">{Math.round(100 * (weights[row] ?? 0))}%</span>
            {at.map((value, axis) => (
              <NumberInput
                key={axis}
                label={`${step.inputs[axis]} of ${clipLabel(clip)}`}
                value={value}
                min={-1e6}
                max={1e6}
                step={0.1}
                onCommit={(next) => move(index, at.with(axis, next))}
              />
            ))}
            <IconButton
              icon={X}
              label={`Remove ${clipLabel(clip)}`}
              disabled={rows.length < 2}
              onClick={() =>
                change('Remove clip from blend', (old) => ({
                  ...old,
                  body: old.body.toSpliced(index, 1),
                }))
              }
            />
          </div>
        ))}
      </div>
      <div className="scroll stack blend-settings">
        <Field label="Input">
          <Select
            label="Input of the blend"
            value={ahead}
            options={variables.filter((name) => name !== sideways)}
            onChange={(name) =>
              change('Set input', (old) => setInputs(old, old.inputs.with(-1, name)))
            }
          />
          <span className="mono" data-testid="blend-input">
            {place.at(-1)}
          </span>
        </Field>
        <Field label="Across">
          <Select
            label="Second input of the blend"
            value={sideways}
            options={['', ...variables.filter((name) => name !== ahead)]}
            textOf={(name) => name || 'none'}
            onChange={(name) =>
              change('Set input', (old) => setInputs(old, name ? [name, ahead] : [ahead]))
            }
          />
          {sideways && <span className="mono">{place[0]}</span>}
        </Field>
        <Field label="Damping">
          <NumberInput
            label="Damping"
            value={blend.damp}
            step={0.05}
            max={60}
            onCommit={(damp) => change('Set damping', (old) => ({ ...old, damp }))}
          />
          <span className="muted">s</span>
        </Field>
        <ClipPicker label="Add a clip to the blend" onPick={add}>
          Add a clip…
        </ClipPicker>
      </div>
    </div>
  );
}

/** The first clip of the selected action, which a blend can start from. */
function selectedClipStep(
  controller: Controller,
  id: number | undefined,
): { place: StepPlace; step: ClipStep } | undefined {
  const steps = findAction(controller, id ?? -1)?.scripts[0]?.steps ?? [];
  const index = steps.findIndex((step) => step.kind === 'clip' && !step.options.layer);
  const step = steps[index];
  return step?.kind === 'clip'
    ? { place: { action: id ?? -1, script: 0, path: [index] }, step }
    : undefined;
}

/** The blend of the selected action or state, or else the controller's first. */
export function BlendPanel(): ReactElement {
  const [set, controller, { actions, states }] = [useClips(), useController(), useSelection()];
  const blends = blendsOf(controller);
  const isSelected = ({ place }: PlacedBlend): boolean =>
    actions.includes(place.action) ||
    states.includes(findAction(controller, place.action)?.from ?? -1);
  const start = selectedClipStep(controller, actions[0]);
  const clip = set?.find(start?.step.clip ?? '');
  const placed = blends.find(isSelected) ?? (clip?.loop ? undefined : blends[0]);
  if (set && placed)
    return <BlendEditor key={JSON.stringify(placed.place)} set={set} placed={placed} />;
  if (!set || !start || !clip?.loop)
    return (
      <p className="empty">
        A blend mixes clips by a variable, such as idle, walk and run by speed. Select a loop to
        make one of it.
      </p>
    );
  const { fade } = start.step.options;
  const empty: BlendStep = {
    kind: 'blend',
    inputs: [REAL_SPEED],
    options: withoutUndefined({ fade, root_motion: true }),
    body: [],
    end: 'plain',
  };
  return (
    <div className="empty">
      <p>This action plays {clipLabel(clip.key)} alone.</p>
      <button
        className="button"
        onClick={() =>
          edit('Make a blend', (document) =>
            changeStep(document, start.place, () => addPoint(empty, set, clip)),
          )
        }
      >
        Make it a blend
      </button>
    </div>
  );
}
