import { memo, useMemo, type ReactElement } from 'react';
import type { LogEntry } from '../../engine/behavior/brain.ts';
import { countLeading } from '../../engine/collections.ts';
import { describeTick, seek, usePlayback } from '../state/playback.ts';
import { asReel, useRun } from './run.ts';

const MOST_LOG_ROWS = 40;
const DECISIONS = new Set(['enter', 'deed', 'set', 'error']);

const LogRow = memo(function LogRow({
  entry,
  isStop,
}: {
  entry: LogEntry;
  isStop: boolean;
}): ReactElement {
  return (
    <button
      className={`list-row log-row${isStop ? ' is-chosen' : ''}`}
      data-log={entry.type}
      title={entry.why}
      onClick={() => seek(entry.tick, true)}
    >
      <span className="mono muted">{describeTick(entry.tick)}</span>
      <span
        className={`badge ${entry.type === 'error' ? 'error' : entry.type === 'enter' ? 'added' : ''}`}
      >
        {entry.type}
      </span>
      <strong className={entry.type === 'error' ? 'clip' : 'log-name'}>{entry.name}</strong>
      <span className="muted clip">{entry.why}</span>
    </button>
  );
});

export function RunLog({ showsAll }: { showsAll: boolean }): ReactElement {
  const log = usePlayback(({ performance }) => asReel(performance)?.log);
  const stoppedAt = useRun((run) => run.stoppedAt);
  const entries = useMemo(
    () =>
      (log ?? []).filter(
        (entry) => showsAll || DECISIONS.has(entry.type) || entry.tick === stoppedAt?.tick,
      ),
    [log, showsAll, stoppedAt],
  );
  const past = usePlayback(({ tick, offset }) =>
    countLeading(entries, (entry) => entry.tick <= offset + tick),
  );
  const isStop = ({ tick, type, name }: LogEntry): boolean =>
    tick === stoppedAt?.tick && type === stoppedAt.type && name === stoppedAt.name;
  return (
    <div className="scroll debugger-log" aria-label="Log, newest first" tabIndex={0}>
      {entries
        .slice(0, past)
        .map((entry, index) => <LogRow key={index} entry={entry} isStop={isStop(entry)} />)
        .slice(-MOST_LOG_ROWS)
        .reverse()}
    </div>
  );
}
