import type { ReactElement } from 'react';
import { MOST_INSTRUCTIONS, petReportIn } from '../../../targets/fmm/simulation/brain.ts';
import { MOST_CALLBACKS } from '../../../targets/fmm/simulation/mind.ts';
import { shortId } from '../../scope/pet.ts';
import { describeTick } from '../../scope/playback.ts';
import { useSnapshot } from '../../scope/run.ts';
import { DebuggerFrame } from '../../views/run/DebuggerFrame.tsx';

/** Above this share of a limit, a meter warns. */
const NEAR_LIMIT = 0.75;

interface MeterProps {
  label: string;
  value: number;
  most: number;
  limit: number;
}

function MeterRow({ label, value, most, limit }: MeterProps): ReactElement {
  const level = most >= limit ? ' is-over' : most > NEAR_LIMIT * limit ? ' is-near' : '';
  return (
    <div
      className="row meter-row"
      data-meter={label}
      title={`${value} of ${limit} now, and ${most} at most`}
    >
      <span className="mono clip grow">{label}</span>
      <span
        className={`meter${level}`}
        role="meter"
        aria-label={label}
        aria-valuenow={value}
        aria-valuemax={limit}
        style={{ backgroundSize: `${Math.max(2, (100 * most) / limit)}% 100%` }}
      />
      <span className="mono muted meter-value">{most.toLocaleString('en')}</span>
    </div>
  );
}

export function PetMeters(): ReactElement {
  const report = useSnapshot((snapshot) => petReportIn(snapshot));
  const callbacks = report?.callbacks ?? 0;
  const meters = [...(report?.meters ?? [])].sort(([, one], [, other]) => other.most - one.most);
  return (
    <section className="scroll pet-column" aria-label="Meters" tabIndex={0}>
      <MeterRow
        label={`Callbacks now, of ${MOST_CALLBACKS}`}
        value={callbacks}
        most={callbacks}
        limit={MOST_CALLBACKS}
      />
      <h3>Most instructions, of {MOST_INSTRUCTIONS.toLocaleString('en')}</h3>
      {meters.map(([label, { last, most }]) => (
        <MeterRow
          key={label}
          label={shortId(label)}
          value={last}
          most={most}
          limit={MOST_INSTRUCTIONS}
        />
      ))}
    </section>
  );
}

export function PetMemories(): ReactElement {
  const memories = useSnapshot((snapshot) => petReportIn(snapshot)?.memories) ?? [];
  return (
    <section className="scroll pet-column" aria-label="Memories" tabIndex={0}>
      <h3>Memories</h3>
      {memories.length === 0 && <p className="muted">Its modules declare none.</p>}
      {memories
        .toSorted((one, other) => Number(one.text === null) - Number(other.text === null))
        .map(({ name, type, text, expires }) => (
          <div
            key={name}
            className={`row${text === null ? ' muted' : ''}`}
            data-memory={name}
            title={`${name} (${type}): ${text ?? 'not set'}`}
          >
            <span className="mono clip grow">{name}</span>
            <span className="mono clip memory-value">{text}</span>
            {expires !== null && (
              <span className="badge" title="When it is forgotten">
                until {describeTick(expires)}
              </span>
            )}
          </div>
        ))}
    </section>
  );
}

export function PetDebugger(): ReactElement {
  return (
    <DebuggerFrame>
      <PetMemories />
      <PetMeters />
    </DebuggerFrame>
  );
}
