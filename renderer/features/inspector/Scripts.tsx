import { ArrowLeft, ArrowRight, CopyPlus, Play, Plus, Trash2 } from 'lucide-react';
import { Suspense, lazy, type ReactElement } from 'react';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import {
  addScript,
  deleteScript,
  duplicateScript,
  moveScript,
  setDraft,
  setFrameRange,
} from '../../../engine/controller/edits/scripts.ts';
import { rangesIn } from '../../../engine/controller/references.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { browseFrames } from '../../scope/browsed.ts';
import { edit, useCan, useOfGraphs } from '../../scope/document.ts';
import { useMoment } from '../../scope/playback.ts';
import { previewAction } from '../../scope/preview.ts';
import { useSelection } from '../../scope/selection.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { RangeFields } from '../../views/pickers/RangeFields.tsx';
import { ClipSteps } from './ClipSteps.tsx';
import { previewEdited } from './script/follow-edits.ts';

const ScriptEditor = lazy(() => import('./script/ScriptEditor.tsx'));

/** With more ranges than this, fields are harder to match to their lines than the text is to edit. */
const MOST_RANGE_FIELDS = 4;

export function Scripts({ action }: { action: Action }): ReactElement {
  const { id, scripts } = action;
  const index = Math.min(
    useSelection((selection) => selection.script),
    scripts.length - 1,
  );
  const drafts = useOfGraphs((document) => document.labels.actions[id]?.drafts);
  const playing = useMoment((moment) =>
    moment?.span?.play.action === id ? moment.span.play.script : null,
  );
  const hasModel = useCan('clips');
  const script = scripts[index];
  const draft = drafts?.[index];
  const ranges = script && draft === undefined ? rangesIn(script) : [];

  const show = (next: number): void =>
    useSelection.setState({ script: Math.max(0, next), step: null });
  const change =
    (label: string, next: number, apply: (document: ControllerDocument) => ControllerDocument) =>
    (): void => {
      if (edit(label, apply)) show(next);
    };
  const move = (to: number): (() => void) =>
    change('Move script', to, (document) => moveScript(document, id, index, to));

  const tools = (
    <>
      <IconButton
        icon={Play}
        label="Preview this script"
        disabled={!script}
        onClick={() => previewAction(id, index)}
      />
      <IconButton
        icon={ArrowLeft}
        label="Move script earlier"
        disabled={index < 1}
        onClick={move(index - 1)}
      />
      <IconButton
        icon={ArrowRight}
        label="Move script later"
        disabled={index >= scripts.length - 1}
        onClick={move(index + 1)}
      />
      <IconButton
        icon={Plus}
        label="Add script"
        onClick={change('Add script', scripts.length, (document) => addScript(document, id))}
      />
      <IconButton
        icon={CopyPlus}
        label="Duplicate script"
        disabled={!script}
        onClick={change('Duplicate script', index + 1, (document) =>
          duplicateScript(document, id, index),
        )}
      />
      <IconButton
        icon={Trash2}
        label="Delete script"
        disabled={scripts.length < 2}
        onClick={change('Delete script', index - 1, (document) =>
          deleteScript(document, id, index),
        )}
      />
    </>
  );

  return (
    <Section title={scripts.length > 1 ? `${scripts.length} scripts` : 'Script'} tools={tools}>
      {scripts.length > 1 && (
        <div className="row wrap script-tabs" role="group" aria-label="Scripts">
          {scripts.map((_, tab) => (
            <button
              key={tab}
              aria-label={`Script ${tab}`}
              aria-pressed={tab === index}
              className={tab === playing ? 'warning-text' : ''}
              onClick={() => show(tab)}
            >
              {tab}
              {drafts?.[tab] !== undefined && <span className="error-text">!</span>}
            </button>
          ))}
          <span className="muted">one is picked at random</span>
        </div>
      )}
      {script ? (
        <Suspense fallback={<div className="well script-editor" />}>
          <ScriptEditor key={index} action={id} index={index} script={script} draft={draft} />
        </Suspense>
      ) : (
        <p className="error-text">This action has no script. Add one.</p>
      )}
      {draft !== undefined && (
        <div className="row">
          <p className="grow muted">
            Your text is kept. Until it is mended, the last good version plays and is saved.
          </p>
          <button
            className="button small"
            onClick={() =>
              edit('Discard text', (document) => setDraft(document, id, index, undefined))
            }
          >
            Discard text
          </button>
        </div>
      )}
      {hasModel && script && draft === undefined && (
        <ClipSteps action={id} index={index} script={script} />
      )}
      {ranges.length <= MOST_RANGE_FIELDS &&
        ranges.map(({ path, range }, row) => (
          <div className="field" key={path.join()}>
            <span>{row === 0 && 'Frames'}</span>
            <div className="row">
              <RangeFields
                label={`Frame range ${row + 1}`}
                range={range}
                onChange={(next) =>
                  edit('Change frames', (document) =>
                    setFrameRange(document, { action: id, script: index, path }, next),
                  ) && previewEdited(id, index)
                }
              />
              {row === 0 && (
                <button className="link" onClick={() => browseFrames(range)}>
                  Browse…
                </button>
              )}
            </div>
          </div>
        ))}
    </Section>
  );
}
