import { CircleAlert, CircleCheck, Info, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { applyFix } from '../../../engine/checks/fixes.ts';
import type { Fix, Place, Problem } from '../../../engine/checks/problem.ts';
import { useAnalysis } from '../../scope/analysis.ts';
import { can, edit } from '../../scope/document.ts';
import { showStates } from '../../scope/graph-view.ts';
import { showClip } from '../../scope/mixing.ts';
import { useBody } from '../../scope/model.ts';
import { showInCode } from '../../scope/pet.ts';
import { preview } from '../../scope/preview.ts';
import { selectPlace } from '../../scope/selection.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { moveEntry } from '../../views/clips/move-entry.ts';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { showManual } from '../../views/manual.ts';
import { ClipPicker } from '../../views/pickers/ClipPicker.tsx';

const ICONS = {
  error: <CircleAlert className="error-text" aria-label="error" />,
  warning: <TriangleAlert className="warning-text" aria-label="warning" />,
  info: <Info className="muted" aria-label="note" />,
};

function goTo(place: Place): void {
  selectPlace(place);
  if (can('modules')) return showInCode(place);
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
        {message}
      </button>
      <button
        className="link mono problem-code"
        title="Explain this in the manual"
        onClick={() => showManual('problems', code)}
      >
        {code}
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
  const pops = problems.filter(({ code }) => code === 'join-pop').length;
  if (problems.length > 0)
    return (
      <>
        {pops > 1 && (
          <div className="row panel-bar">
            <span className="grow muted">{pops} actions have a join that pops.</span>
            <CommandButton id="joins.mendAll" icon={Wrench} text="Mend all" />
          </div>
        )}
        <VirtualList items={problems}>{(problem) => <ProblemRow problem={problem} />}</VirtualList>
      </>
    );
  return (
    <p className="empty">
      <CircleCheck />
      No problems.{!hasFrames && ' Frame numbers are checked once the frames are located.'}
    </p>
  );
}
