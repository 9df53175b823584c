import { useMemo, useState, type ReactElement } from 'react';
import { speciesWarning } from '../../../documents/scp/species-warning.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { describeClipChange, diffClips, type ClipChange } from '../../../engine/clips/diff.ts';
import type { RouteChange } from '../../../engine/controller/diff.ts';
import { effectiveController } from '../../../engine/controller/document.ts';
import { adoptAction } from '../../../engine/controller/edits/adopt.ts';
import {
  describeActionChange,
  describeHeaderChanges,
  describeRouteChanges,
  kindOfRouteChange,
} from '../../../engine/controller/effects.ts';
import { sceneShowingChange, type Scene } from '../../../engine/controller/scene.ts';
import type { ProjectChange } from '../../../engine/differences.ts';
import { diffProjects } from '../../../engine/project-diff.ts';
import { ascending } from '../../../runtime/common/collections.ts';
import { count } from '../../../runtime/common/prose.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import { useAnalysis } from '../../scope/analysis.ts';
import { showChanges, useBaseline, useBaselineDocument } from '../../scope/baseline.ts';
import { edit, useController, useGraphs, useNames } from '../../scope/document.ts';
import { useGraphView } from '../../scope/graph-view.ts';
import { useClips } from '../../scope/model.ts';
import { usePreview } from '../../scope/preview.ts';
import { select } from '../../scope/selection.ts';
import { diffJob, type Difference } from '../../scope/workers/diff-job.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { runCommand } from '../../views/commands/registry.ts';
import { ActionRef, StateRef } from '../../views/pickers/references.tsx';
import { BeforeAndAfter } from './BeforeAndAfter.tsx';
import './changes.css';

type Change = { action: number } | RouteChange;

const TONES = { changed: 'warning', appeared: 'added', vanished: 'error' };

function keyOf(change: Change): string {
  return 'action' in change ? `action ${change.action}` : `route ${change.from} ${change.to}`;
}

function useDifference(): Difference | null {
  const kind = useBaseline((baseline) => baseline.kind);
  const baseline = useBaselineDocument();
  const [before, after] = [baseline && effectiveController(baseline), useController()];
  const rule = usePreview((scene) => scene.rule);
  const effect = useAnalysis((analysis) => analysis.effect);
  const job = useMemo(() => (before ? diffJob(before, after, rule) : null), [before, after, rule]);
  const compared = useJob(job);
  return kind === 'edit' ? effect : compared;
}

function useClipChanges(): ClipChange[] {
  const set = useClips();
  const before = useBaselineDocument()?.model;
  return useMemo(
    () => (set && before ? diffClips(clipSetOf(set.skeleton, before), set) : []),
    [set, before],
  );
}

function useProjectChanges(): ProjectChange[] {
  const [before, after] = [useBaselineDocument(), useGraphs()];
  const laidOut = useGraphView((graph) => graph.laidOut.whole);
  return useMemo(
    () => (before ? diffProjects(before, after, laidOut) : []),
    [before, after, laidOut],
  );
}

/** A change that has nothing to play. */
function PlainRow({ id, subject, text }: ProjectChange & { id: string }): ReactElement {
  return (
    <div className="list-row dock-row" data-change={id}>
      <span className="grow">
        <strong>{subject}:</strong> {text}
      </span>
    </div>
  );
}

function RouteChangeText({ change }: { change: RouteChange }): ReactElement {
  const kind = kindOfRouteChange(change);
  return (
    <>
      <span className={`badge ${TONES[kind]}`}>{kind}</span> <StateRef number={change.from} /> →{' '}
      <StateRef number={change.to} />{' '}
      <span className="mono">{change.after?.join(', ') ?? 'no route'}</span>
      {change.before && <span className="mono muted"> (was {change.before.join(', ')})</span>}
    </>
  );
}

function ChangeList({ difference }: { difference: Difference }): ReactElement {
  const { before, after, diff } = difference;
  const { kind, other } = useBaseline();
  const base = usePreview();
  const context = { ...difference, rule: base.rule, names: useNames() };
  const labels = useBaselineDocument()?.labels;
  const [clipChanges, projectChanges] = [useClipChanges(), useProjectChanges()];
  const current = useGraphs();
  const warning = kind === 'other' && other && speciesWarning(other.document, current);
  const [chosenKey, setChosenKey] = useState('');
  const changes = useMemo(
    (): Change[] => [
      ...Object.values(diff.actions)
        .flat()
        .sort(ascending)
        .map((action) => ({ action })),
      ...diff.routes,
    ],
    [diff],
  );
  const rows = useMemo(() => {
    // The routes come last, since one link can change thousands of them.
    const actions = changes.filter((change) => 'action' in change);
    return [...clipChanges, ...actions, ...projectChanges, ...diff.routes];
  }, [clipChanges, changes, projectChanges, diff]);
  const chosen = changes.find((change) => keyOf(change) === chosenKey) ?? changes[0];
  const scene = useMemo((): Scene | null => {
    if (!chosen) return null;
    return 'action' in chosen
      ? sceneShowingChange(base, chosen.action, before, after)
      : { ...base, from: chosen.from, target: { state: chosen.to } };
  }, [base, chosen, before, after]);

  function choose(change: Change): void {
    setChosenKey(keyOf(change));
    if ('action' in change && findAction(after, change.action))
      select({ actions: [change.action] });
  }

  return (
    <div className="dock-columns">
      <div className="dock-column">
        {warning && (
          <p className="changes-warning warning-text" role="alert">
            {warning}
          </p>
        )}
        <p className="changes-summary">
          {clipChanges.length > 0 && `${count(clipChanges.length, 'change')} to the clips. `}
          {projectChanges.length > 0 &&
            `${count(projectChanges.length, 'change')} to the project. `}
          {[`${describeRouteChanges(diff)}.`, ...describeHeaderChanges(diff)].join(' ')}
          {diff.unlistedRoutes && ` The first ${count(diff.routes.length, 'route')} are listed.`}
        </p>
        <VirtualList items={rows}>
          {(change) => {
            if ('clip' in change)
              return (
                <PlainRow
                  id={`clip ${change.clip}`}
                  subject={`Clip ${change.clip}`}
                  text={describeClipChange(change)}
                />
              );
            if ('subject' in change)
              return <PlainRow id={`project ${change.subject}`} {...change} />;
            const theirs = 'action' in change ? findAction(before, change.action) : undefined;
            return (
              <div
                className={`list-row dock-row${change === chosen ? ' is-chosen' : ''}`}
                data-change={keyOf(change)}
              >
                <button
                  className="grow"
                  aria-pressed={change === chosen}
                  onClick={() => choose(change)}
                >
                  {'action' in change ? (
                    <>
                      <strong>
                        Action <ActionRef number={change.action} />:
                      </strong>{' '}
                      {describeActionChange(change.action, context)}
                    </>
                  ) : (
                    <RouteChangeText change={change} />
                  )}
                </button>
                {theirs && kind !== 'edit' && (
                  <button
                    className="button small"
                    onClick={() =>
                      edit(`Copy action ${theirs.id}`, (document) =>
                        adoptAction(document, theirs, labels),
                      )
                    }
                  >
                    {kind === 'saved' ? 'Revert' : 'Copy here'}
                  </button>
                )}
              </div>
            );
          }}
        </VirtualList>
      </div>
      {scene && (
        <BeforeAndAfter
          before={before}
          after={after}
          scene={scene}
          beforeTitle={kind === 'other' ? (other?.title ?? '') : 'Before'}
        />
      )}
    </div>
  );
}

export function ChangesPanel(): ReactElement {
  const { kind, other } = useBaseline();
  const difference = useDifference();
  const isComparing = useAnalysis((analysis) => analysis.isComparing);
  const options = [
    { value: 'edit', label: 'Last edit' },
    { value: 'saved', label: 'Since saved' },
    ...(other ? [{ value: 'other', label: other.title } as const] : []),
  ] as const;
  return (
    <>
      <div className="panel-bar changes-bar">
        <Segmented label="Compare with" value={kind} options={options} onChange={showChanges} />
        <button className="button small" onClick={() => runCommand('file.compare')}>
          Compare with a file…
        </button>
      </div>
      {difference ? (
        <ChangeList difference={difference} />
      ) : (
        <p className="empty">
          {kind === 'edit' && !isComparing
            ? 'Make an edit to see what it does to the routes.'
            : 'Comparing…'}
        </p>
      )}
    </>
  );
}
