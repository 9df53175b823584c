import type { ReactElement } from 'react';
import { changeStep, setFade, setScript } from '../../../engine/controller/edits/scripts.ts';
import { PLAY_DEFAULTS } from '../../../runtime/clips/layers.ts';
import {
  visitSteps,
  type BlendStep,
  type ClipStep,
  type CrossfadeStep,
  type Script,
  type StepPath,
} from '../../../runtime/controller/steps.ts';
import { edit } from '../../scope/document.ts';
import { showTab } from '../../scope/view.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { ClipPicker } from '../../views/pickers/ClipPicker.tsx';

/** With more steps than this, fields are harder to match to their lines than the text is to edit. */
const MOST_ROWS = 4;

interface Props {
  action: number;
  index: number;
  script: Script;
}

/** The clip and the fade of each clip step, without typing. */
export function ClipSteps({ action, index, script }: Props): ReactElement {
  const rows: { step: ClipStep | BlendStep | CrossfadeStep; path: StepPath }[] = [];
  visitSteps(script.steps, (step, path) => {
    if (step.kind === 'blend' || step.kind === 'crossfade' || (step.kind === 'clip' && !step.point))
      rows.push({ step, path });
  });
  function append(clip: string | null): void {
    const steps = [...script.steps, { kind: 'clip', clip: clip ?? '', options: {} } as const];
    edit('Add clip', (document) => setScript(document, action, index, { steps }));
  }
  return (
    <>
      {rows.length <= MOST_ROWS &&
        rows.map(({ step, path }, row) => {
          const place = { action, script: index, path };
          return (
            <div className="row clip-step" key={path.join()}>
              {step.kind === 'blend' && (
                <button className="button grow" onClick={() => showTab('blend')}>
                  Edit the blend
                </button>
              )}
              {step.kind === 'crossfade' && (
                <span className="grow muted clip">Into the next state’s loop</span>
              )}
              {step.kind === 'clip' && (
                <ClipPicker
                  label={`Clip of step ${row + 1}`}
                  onPick={(clip) =>
                    edit('Change clip', (document) =>
                      changeStep(document, place, () => ({ ...step, clip: clip ?? '' })),
                    )
                  }
                >
                  {step.clip}
                </ClipPicker>
              )}
              <span className="muted">fade</span>
              <NumberInput
                label={`Fade of step ${row + 1}`}
                value={
                  step.kind === 'crossfade'
                    ? step.seconds
                    : (step.options.fade ?? PLAY_DEFAULTS.fade)
                }
                step={0.05}
                max={60}
                onCommit={(fade) => edit('Set fade', (document) => setFade(document, place, fade))}
              />
              <span className="muted">s</span>
            </div>
          );
        })}
      <div className="row">
        <ClipPicker label="Add a clip to this script" onPick={append}>
          Add a clip…
        </ClipPicker>
      </div>
    </>
  );
}
