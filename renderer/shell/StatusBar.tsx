import type { ReactElement } from 'react';
import { traitsOf } from '../../documents/kinds.ts';
import { describeActionChange, describeRouteChanges } from '../../engine/controller/effects.ts';
import { count } from '../../runtime/common/prose.ts';
import { useAnalysis } from '../scope/analysis.ts';
import { showChanges } from '../scope/baseline.ts';
import { useDocument, useNames } from '../scope/document.ts';
import { useClips } from '../scope/model.ts';
import { usePreview } from '../scope/preview.ts';
import { useView } from '../scope/view.ts';

function LastEffect(): ReactElement | null {
  const effect = useAnalysis((analysis) => analysis.effect);
  const isComparing = useAnalysis((analysis) => analysis.isComparing);
  const rule = usePreview((scene) => scene.rule);
  const names = useNames();
  if (!effect) return isComparing ? <span className="muted">Comparing the routes…</span> : null;
  const [only, another] = Object.values(effect.diff.actions).flat();
  const action =
    only !== undefined && another === undefined
      ? `${(names.hasModel && names.actions.nameOf(only)) || `Action ${only}`}: ${describeActionChange(only, { ...effect, rule, names })} `
      : '';
  const text = `${describeRouteChanges(effect.diff)}. ${action}`;
  return (
    <>
      <strong>{effect.label}</strong>
      <span className="clip" title={text} data-testid="last-effect">
        {text}
      </span>
      <button className="link" onClick={() => showChanges('edit')}>
        Before and after
      </button>
    </>
  );
}

export function StatusBar(): ReactElement {
  const clips = useClips();
  const busy = useView((view) => view.busy);
  const cancel = useView((view) => view.cancel);
  const document = useDocument();
  const totals = traitsOf(document).totalsOf(document);
  return (
    <footer className="row status-bar">
      <div className="row grow" role="status">
        {busy ?? <LastEffect />}
        {cancel && (
          <button className="link" onClick={cancel}>
            Cancel
          </button>
        )}
      </div>
      <span className="muted" data-testid="totals">
        {clips && `${count(clips.clips.length, 'clip')} · `}
        {totals.join(' · ')}
      </span>
    </footer>
  );
}
