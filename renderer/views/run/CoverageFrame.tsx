import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import type { Coverage } from '../../../engine/sandbox/survey.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import { useDocument } from '../../scope/document.ts';
import { useBody } from '../../scope/model.ts';
import { usePreview } from '../../scope/preview.ts';
import { sendRun, useRun } from '../../scope/run.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';

export const LENGTHS = [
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

export function Tally<Key>({
  title,
  keys,
  counts,
  describe,
  children,
}: TallyProps<Key>): ReactElement {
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

/** `share` says what part of the run so many ticks are. */
type Tallies = (coverage: Coverage, share: (ticks: number) => string) => ReactNode;

/** Runs the scenario for a long time in a worker, and lays out the tallies of one kind of brain. */
export function CoverageFrame({ children }: { children: Tallies }): ReactElement {
  const document = useDocument();
  const scenario = useRun((run) => run.scenario);
  const rule = usePreview((scene) => scene.rule);
  const body = useBody();
  const [minutes, setMinutes] = useState<(typeof LENGTHS)[number]['value']>('10');
  const ticks = Number(minutes) * 60 * TICKS_PER_SECOND;
  const job = useMemo(
    (): Job<Coverage> => async (jobs, send) =>
      jobs.coverage(await sendRun(send, document, scenario, rule), ticks),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `sendRun` sends the body, so a new one needs a new job.
    [document, scenario, rule, body, ticks],
  );
  const coverage = useJob(job);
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
      {coverage && <div className="dock-columns">{children(coverage, share)}</div>}
    </>
  );
}
