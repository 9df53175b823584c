import { CircleAlert, CircleCheck, Info, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { applyFix } from '../../engine/checks/fixes.ts';
import type { Fix, Place, Problem } from '../../engine/checks/problem.ts';
import { ClipPicker } from '../clips/ClipPicker.tsx';
import { moveEntry } from '../clips/move-entry.ts';
import { showClip } from '../clips/workspace.ts';
import { showStates } from '../graph/graph-state.ts';
import { currentPet, showInCode } from '../pets/state.ts';
import { useAnalysis } from '../state/analysis.ts';
import { edit } from '../state/document.ts';
import { useBody } from '../state/model.ts';
import { preview } from '../state/preview.ts';
import { selectPlace } from '../state/selection.ts';
import { VirtualList } from '../ui/VirtualList.tsx';

const ICONS = {
  error: <CircleAlert className="error-text" aria-label="error" />,
  warning: <TriangleAlert className="warning-text" aria-label="warning" />,
  info: <Info className="muted" aria-label="note" />,
};

function goTo(place: Place): void {
  selectPlace(place);
  if (currentPet()) return showInCode(place);
  if (place.clip !== undefined) showClip(place.clip);
  if (place.states) showStates(place.states);
  if (place.route) preview({ from: place.route.from, target: { state: place.route.to } });
}

async function mend(fix: Fix, place: Place): Promise<void> {
  const isMended =
    fix.kind === 'retarget'
      ? await moveEntry(fix.from, fix.to)
      : edit(fix.label, (document) => applyFix(document, fix));
  if (isMended) selectPlace({ ...place, path: undefined });
}

function ProblemRow({
  problem: { severity, code, message, place, fix },
}: {
  problem: Problem;
}): ReactElement {
  const lost = place.lostClip;
  return (
    <div className="list-row dock-row" data-problem={code}>
      {ICONS[severity]}
      <button className="grow" onClick={() => goTo(place)}>
        {place.file !== undefined && (
          <strong className="mono">
            {place.file}:{place.line}{' '}
          </strong>
        )}
        {message} <span className="mono muted">{code}</span>
      </button>
      {lost !== undefined && (
        <span style={{ flex: 'none' }}>
          <ClipPicker
            label={`Move ${lost} to`}
            onPick={(to) => to !== null && void moveEntry(lost, to)}
          >
            Move to…
          </ClipPicker>
        </span>
      )}
      {fix && (
        <button className="button small" onClick={() => void mend(fix, place)}>
          <Wrench />
          {fix.label}
        </button>
      )}
    </div>
  );
}

export function ProblemsBadge(): ReactElement | null {
  const problems = useAnalysis((analysis) => analysis.problems);
  const [worst] = problems ?? [];
  return worst ? (
    <span className={`badge ${worst.severity}`}>
      {ICONS[worst.severity]}
      {problems?.length}
    </span>
  ) : null;
}

export function ProblemsPanel(): ReactElement {
  const problems = useAnalysis((analysis) => analysis.problems);
  const hasFrames = useBody() !== null;
  if (!problems) return <p className="empty">Checking…</p>;
  if (problems.length > 0)
    return (
      <VirtualList items={problems}>{(problem) => <ProblemRow problem={problem} />}</VirtualList>
    );
  return (
    <p className="empty">
      <CircleCheck />
      No problems.{!hasFrames && ' Frame numbers are checked once the frames are located.'}
    </p>
  );
}
