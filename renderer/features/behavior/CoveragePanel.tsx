import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { liveStates } from '../../../engine/controller/document.ts';
import type { Coverage } from '../../../engine/sandbox/survey.ts';
import { nodesOf } from '../../../runtime/behavior/nodes.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import { isOrdinaryState } from '../../../runtime/controller/model.ts';
import { useAnalysis } from '../../scope/analysis.ts';
import { useController, useGraphs } from '../../scope/document.ts';
import { useBody } from '../../scope/model.ts';
import { shortId } from '../../scope/pet.ts';
import { usePreview } from '../../scope/preview.ts';
import { useRun } from '../../scope/run.ts';
import { selectNode } from '../../scope/selection.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { ActionRef, StateRef } from '../../views/pickers/references.tsx';
import { RunNeeded } from '../../views/run/RunNeeded.tsx';

const LENGTHS = [
  { value: '1', label: '1 minute' },
  { value: '10', label: '10 minutes' },
  { value: '60', label: '1 hour' },
] as const;

interface TallyProps<Key> {
  title: string;
  keys: readonly Key[];
  counts: ReadonlyMap<Key, number>;
  describe: (amount: number) => string;
  children: (key: Key) => ReactNode;
}

function Tally<Key>({ title, keys, counts, describe, children }: TallyProps<Key>): ReactElement {
  const rows = keys
    .map((key) => ({ key, amount: counts.get(key) ?? 0 }))
    .sort((one, other) => other.amount - one.amount);
  const never = rows.filter(({ amount }) => amount === 0);
  const [showsNever, setShowsNever] = useState(false);
  const most = rows[0]?.amount || 1;
  return (
    <section className="dock-column" aria-label={title}>
      <div className="row tally-title">
        <h3 className="grow clip">{title}</h3>
        <button
          className={showsNever ? 'badge warning' : 'badge'}
          aria-pressed={showsNever}
          title="List only these"
          onClick={() => setShowsNever(!showsNever)}
        >
          {never.length} never
        </button>
      </div>
      <VirtualList items={showsNever ? never : rows}>
        {({ key, amount }) => (
          <div
            className="list-row tally-row"
            style={{ backgroundSize: `${(amount / most) * 100}% 20px` }}
          >
            <span className="grow row">{children(key)}</span>
            {amount > 0 ? (
              <span className="mono">{describe(amount)}</span>
            ) : (
              <span className="badge warning">never</span>
            )}
          </div>
        )}
      </VirtualList>
    </section>
  );
}

export function CoveragePanel(): ReactElement {
  const document = useGraphs();
  const controller = useController();
  const scenario = useRun((run) => run.scenario);
  const rule = usePreview((scene) => scene.rule);
  const body = useBody();
  const [minutes, setMinutes] = useState<(typeof LENGTHS)[number]['value']>('10');
  const ticks = Number(minutes) * 60 * TICKS_PER_SECOND;
  const job = useMemo((): Job<Coverage> | null => {
    if (!document.behavior) return null;
    return async (jobs, send) => {
      if (body) await send.body();
      return jobs.coverage({ document: send.document(document), scenario, rule }, ticks);
    };
  }, [document, scenario, rule, body, ticks]);
  const coverage = useJob(job);
  const pet = useAnalysis((analysis) => analysis.pet);
  const petBehaviors = (pet?.modules ?? [])
    .filter(({ name }) => pet?.program.owned.includes(name) || pet?.program.wild.includes(name))
    .flatMap(({ behaviors }) => behaviors);
  if (!document.behavior)
    return <RunNeeded what="see what it plays over a long run, and what it never does" />;

  const share = (amount: number): string =>
    `${((amount / (coverage?.ticks ?? 1)) * 100).toFixed(1)}%`;
  return (
    <>
      <div className="panel-bar">
        <Segmented
          label="Length of the run"
          value={minutes}
          options={LENGTHS}
          onChange={setMinutes}
        />
        <span className="muted">
          {coverage?.ticks === ticks
            ? `of ${scenario.name || 'free play'}, seed ${scenario.seed}`
            : 'Running…'}
        </span>
      </div>
      {coverage && document.behavior.brain.kind === 'pet' && (
        <div className="dock-columns">
          <Tally
            title="Time in behaviors"
            keys={petBehaviors.map(({ id }) => id)}
            counts={coverage.nodes}
            describe={share}
          >
            {shortId}
          </Tally>
        </div>
      )}
      {coverage && document.behavior.brain.kind !== 'pet' && (
        <div className="dock-columns">
          <Tally
            title="Time in behavior states"
            keys={nodesOf(document.behavior).map(({ name }) => name)}
            counts={coverage.nodes}
            describe={share}
          >
            {(name) => (
              <button className="ref" onClick={() => selectNode(name)}>
                {name}
              </button>
            )}
          </Tally>
          <Tally
            title="Time in animation states"
            keys={liveStates(document).filter((state) => isOrdinaryState(controller, state))}
            counts={coverage.states}
            describe={share}
          >
            {(state) => <StateRef number={state} link />}
          </Tally>
          <Tally
            title="Plays of actions"
            keys={controller.actions.map(({ id }) => id)}
            counts={coverage.actions}
            describe={(amount) => `${amount}×`}
          >
            {(id) => <ActionRef number={id} link />}
          </Tally>
        </div>
      )}
    </>
  );
}
