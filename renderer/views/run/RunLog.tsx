import { useMemo, type ReactElement } from 'react';
import { LOG_ROWS, isDecision } from '../../../engine/sandbox/log.ts';
import type { LogEntry, LogType } from '../../../runtime/behavior/brain.ts';
import { countLeading } from '../../../runtime/common/collections.ts';
import { shortId } from '../../scope/pet.ts';
import { describeTick, seek, usePlayback } from '../../scope/playback.ts';
import { asReel, useRun } from '../../scope/run.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';

const BADGES: Partial<Record<LogType, string>> = {
  error: 'error',
  warning: 'warning',
  enter: 'added',
  effect: 'overridden',
};
/** Their text is a sentence, and not a name. */
const SENTENCES = new Set<LogType>(['error', 'warning', 'note', 'print']);

export function RunLog({ showsAll }: { showsAll: boolean }): ReactElement {
  const log = usePlayback(({ performance }) => asReel(performance)?.log);
  const stoppedAt = useRun((run) => run.stoppedAt);
  const entries = useMemo(
    () =>
      (log ?? []).filter(
        (entry) => showsAll || isDecision(entry) || entry.tick === stoppedAt?.tick,
      ),
    [log, showsAll, stoppedAt],
  );
  const past = usePlayback(({ tick, offset }) =>
    countLeading(entries, (entry) => entry.tick <= offset + tick),
  );
  const isStop = ({ tick, type, name }: LogEntry): boolean =>
    tick === stoppedAt?.tick && type === stoppedAt.type && name === stoppedAt.name;
  const rows = useMemo(() => entries.slice(0, past).slice(-LOG_ROWS).reverse(), [entries, past]);
  return (
    <VirtualList
      items={rows}
      className="scroll debugger-log"
      aria-label="Log, newest first"
      tabIndex={0}
    >
      {(entry, index) => (
        <>
          <button
            className={`list-row log-row${isStop(entry) ? ' is-chosen' : ''}`}
            data-log={entry.type}
            title={[entry.name, entry.why].filter(Boolean).join('\n')}
            onClick={() => seek(entry.tick, true)}
          >
            <span className="mono muted">{describeTick(entry.tick)}</span>
            <span className={`badge ${BADGES[entry.type] ?? ''}`}>{entry.type}</span>
            <strong className={SENTENCES.has(entry.type) ? 'clip' : 'log-name'}>
              {shortId(entry.name)}
            </strong>
            <span className="muted clip">{shortId(entry.why ?? '')}</span>
          </button>
          {index === LOG_ROWS - 1 && (
            <p className="muted">Click a line to see what came before it.</p>
          )}
        </>
      )}
    </VirtualList>
  );
}
