import { Octagon, Radar } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { count, listOf } from '../../../runtime/common/prose.ts';
import { petReportIn } from '../../../targets/fmm/simulation/brain.ts';
import type { Control } from '../../../targets/fmm/simulation/module.ts';
import { useAnalysis, useModules } from '../../scope/analysis.ts';
import { hasBreakpoint, toggleBreakpoint } from '../../scope/breakpoints.ts';
import { shortId, showInCode, useShownModule } from '../../scope/pet.ts';
import { usePlayback } from '../../scope/playback.ts';
import { asReel, useRun, useSnapshot } from '../../scope/run.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { EnlargeButton } from '../../views/panels/EnlargeButton.tsx';
import { ladderOf, standingOf, type Rung } from './ladder.ts';

function useStanding(id: string): [mood: string, text: string] {
  const [mood = '', ...text] = usePlayback(({ performance, tick, offset }) =>
    standingOf(id, asReel(performance)?.snapshots[tick] ?? null, offset + tick).join(' '),
  ).split(' ');
  return [mood, shortId(text.join(' '))];
}

function LaneCell({ lane, rung }: { lane: Control; rung: Rung }): ReactElement {
  const holds = useSnapshot((snapshot) => petReportIn(snapshot)?.holders[lane] === rung.id);
  return (
    <td className="lane">
      {rung.controls.includes(lane) && (
        <span
          className={`lane-dot${holds ? ' is-held' : ''}`}
          role="img"
          aria-label={`${holds ? 'holds' : 'needs'} ${lane}`}
          title={`${holds ? 'Holds' : 'Needs'} ${lane}`}
        />
      )}
    </td>
  );
}

interface RowProps {
  rung: Rung;
  lanes: readonly Control[];
  /** The behavior under the pointer takes this one's controls. */
  isOutranked: boolean;
  onPoint: (rung: Rung | null) => void;
}

function RungRow({ rung, lanes, isOutranked, onPoint }: RowProps): ReactElement {
  const { id, priority, module, outranks } = rung;
  const [mood, standing] = useStanding(id);
  const isShown = useShownModule() === module;
  const breaks = useRun((run) => hasBreakpoint(id, run));
  const losers = shortId(listOf(outranks, 12));
  return (
    <tr
      className={`rung is-${mood}${isShown ? ' is-shown' : ''}${isOutranked ? ' is-outranked' : ''}`}
      data-behavior={id}
      onPointerEnter={() => onPoint(rung)}
      onPointerLeave={() => onPoint(null)}
      onFocus={() => onPoint(rung)}
      onBlur={() => onPoint(null)}
    >
      <td className="mono muted rung-priority">{priority}</td>
      <th scope="row">
        <button className="clip" title={id} onClick={() => showInCode(rung)}>
          {shortId(id)}
        </button>
      </th>
      {lanes.map((lane) => (
        <LaneCell key={lane} lane={lane} rung={rung} />
      ))}
      <td className="rung-standing" title={standing}>
        {standing}
      </td>
      <td className="muted rung-losers" title={losers}>
        {losers}
      </td>
      <td>
        <IconButton
          icon={Octagon}
          label={`Break when ${shortId(id)} starts`}
          aria-pressed={breaks}
          onClick={() => toggleBreakpoint(id)}
        />
      </td>
    </tr>
  );
}

export function PriorityPanel(): ReactElement {
  const all = useModules();
  const isWild = useSnapshot((snapshot) => snapshot?.values.wild === true);
  const names = useAnalysis(({ pet }) => pet?.program[isWild ? 'wild' : 'owned']);
  const modules = useMemo(() => all.filter(({ name }) => names?.includes(name)), [all, names]);
  const { rungs, lanes } = useMemo(() => ladderOf(modules), [modules]);
  const [pointed, setPointed] = useState<Rung | null>(null);
  const sensors = modules.flatMap(({ file, sensors }) => sensors.map((one) => ({ ...one, file })));
  return (
    <section className="panel" aria-label="Behavior graph">
      <div className="panel-bar">
        <h2>Behavior graph</h2>
        <span className="grow muted clip">
          {isWild ? 'A wild pet' : 'An owned pet'}. Along each control, the higher behavior preempts
          the lower.
        </span>
        <EnlargeButton graph="behavior" />
      </div>
      <div className="scroll ladder-box">
        {!names && <p className="empty">Reading the modules…</p>}
        {names && rungs.length === 0 && (
          <p className="empty">No behavior runs. Tick a module in the list.</p>
        )}
        {rungs.length > 0 && (
          <table className="ladder">
            <thead>
              <tr>
                <th className="rung-priority">Priority</th>
                <th className="rung-name">Behavior</th>
                {lanes.map((lane) => (
                  <th key={lane} className="lane-title">
                    {lane}
                  </th>
                ))}
                <th>Now</th>
                <th className="rung-losers">Preempts</th>
                <th className="rung-break" aria-label="Breakpoint" />
              </tr>
            </thead>
            <tbody>
              {rungs.map((rung) => (
                <RungRow
                  key={rung.id}
                  rung={rung}
                  lanes={lanes}
                  isOutranked={pointed?.outranks.includes(rung.id) ?? false}
                  onPoint={setPointed}
                />
              ))}
            </tbody>
          </table>
        )}
        <div className="row wrap sensors">
          {sensors.map((sensor) => (
            <button
              key={sensor.id}
              className="chip"
              title="A sensor"
              onClick={() => showInCode(sensor)}
            >
              <Radar /> {shortId(sensor.id)}
              <span className="muted">every {count(sensor.interval, 'tick')}</span>
            </button>
          ))}
        </div>
      </div>
    </section>
  );
}
