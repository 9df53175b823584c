import { FastForward, Octagon, SkipForward, X } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { legAtTick } from '../../../engine/controller/scene.ts';
import { LEVELS } from '../../../runtime/behavior/world.ts';
import { toggleBreakpoint } from '../../scope/breakpoints.ts';
import { useGraphs } from '../../scope/document.ts';
import { useMode } from '../../scope/mode.ts';
import { seek, useMoment, usePlayback } from '../../scope/playback.ts';
import { changeWorld, useRun, useSnapshot } from '../../scope/run.ts';
import { ValueInput } from '../../ui/ValueInput.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { ActionRef, StateRef } from '../../views/pickers/references.tsx';
import { RunLog } from '../../views/run/RunLog.tsx';
import { RunNeeded } from '../../views/run/RunNeeded.tsx';
import { Scenarios } from '../../views/run/Scenarios.tsx';
import { PetMemories, PetMeters } from '../pets/PetMeters.tsx';

function RunSlider(): ReactElement {
  const farthest = useRun((run) => run.farthest);
  const tick = usePlayback((playback) => playback.offset + playback.tick);
  return (
    <input
      type="range"
      className="grow"
      aria-label="Scrub the run"
      min={0}
      max={Math.max(1, farthest)}
      value={tick}
      onChange={({ target }) => seek(Number(target.value), true)}
    />
  );
}

function Breakpoints(): ReactElement {
  const { nodes, actions } = useRun((run) => run.breakpoints);
  return (
    <>
      {[...nodes, ...actions].map((on) => (
        <button
          key={on}
          className="badge error"
          title="Remove this breakpoint"
          onClick={() => toggleBreakpoint(on)}
        >
          <Octagon /> {typeof on === 'string' ? on : `action ${on}`} <X />
        </button>
      ))}
    </>
  );
}

function ActionList({ ids, none }: { ids: string; none: string }): ReactElement {
  if (!ids) return <span className="muted">{none}</span>;
  return (
    <>
      {ids.split(',').map((id, index) => (
        <Fragment key={index}>
          {index > 0 && ', '}
          <ActionRef number={Number(id)} link />
        </Fragment>
      ))}
    </>
  );
}

function Now(): ReactElement {
  const active = useSnapshot((snapshot) => snapshot?.active.join(' › ') ?? '');
  const why = useSnapshot((snapshot) => snapshot?.why ?? '');
  const queue = useSnapshot((snapshot) => snapshot?.queue.join() ?? '');
  const state = useMoment((moment) => moment?.state ?? 0);
  const frame = useMoment((moment) => moment?.frame);
  const route = usePlayback(({ performance, tick }) =>
    performance ? (legAtTick(performance.timeline, tick)?.route.actions.join() ?? '') : '',
  );
  return (
    <div className="scroll debugger-now">
      <p className="field">
        <span>Behavior</span>
        <strong data-testid="active-behavior">{active}</strong>
      </p>
      <p className="field">
        <span>Why</span>
        <span className="why" title={why} data-testid="why">
          {why}
        </span>
      </p>
      <p className="field">
        <span>Queue</span>
        <span data-testid="queue">
          <ActionList ids={queue} none="empty" />
        </span>
      </p>
      <p className="field">
        <span>Route</span>
        <span>
          <ActionList ids={route} none="none needed" />
        </span>
      </p>
      <p className="field">
        <span>Pose</span>
        <span>
          <StateRef number={state} link />{' '}
          {typeof frame === 'number' && <span className="mono muted">frame {frame}</span>}
        </span>
      </p>
    </div>
  );
}

function ValueRow({ name }: { name: string }): ReactElement {
  const value = useSnapshot((snapshot) => {
    const now = snapshot?.values[name] ?? 0;
    return typeof now === 'number' ? Number(now.toFixed(2)) : now;
  });
  const isLevel = name === 'fear' || (LEVELS as readonly string[]).includes(name);
  return (
    <div className="row">
      <span className="mono clip value-name">{name}</span>
      {isLevel ? (
        <input
          type="range"
          className="grow"
          aria-label={name}
          min={0}
          max={1}
          step={0.01}
          value={Number(value)}
          disabled={name === 'fear'}
          onChange={({ target }) => changeWorld(name, Number(target.value))}
        />
      ) : (
        <ValueInput label={name} value={value} onChange={(next) => changeWorld(name, next)} />
      )}
      {isLevel && <span className="mono muted">{Number(value).toFixed(2)}</span>}
    </div>
  );
}

export function DebuggerPanel(): ReactElement {
  const { behavior } = useGraphs();
  const isLive = useMode((mode) => mode.isLive);
  const [showsAll, setShowsAll] = useState(false);
  if (!behavior || !isLive) return <RunNeeded what="see what it decides, and why" />;
  const values = [
    ...Object.keys(behavior.variables),
    ...LEVELS,
    ...(behavior.brain.kind === 'needs' ? ['fear'] : []),
  ];
  return (
    <>
      <div className="panel-bar">
        <Scenarios />
        <RunSlider />
        <Breakpoints />
        <CommandButton id="behavior.skip" icon={FastForward} />
        <CommandButton id="behavior.toBreak" icon={SkipForward} />
        <label className="row muted">
          <input
            type="checkbox"
            checked={showsAll}
            onChange={({ target }) => setShowsAll(target.checked)}
          />{' '}
          Log everything
        </label>
      </div>
      <div className="dock-columns">
        {behavior.brain.kind === 'pet' ? (
          <>
            <PetMemories />
            <PetMeters />
          </>
        ) : (
          <>
            <Now />
            <div className="scroll debugger-values">
              {values.map((name) => (
                <ValueRow key={name} name={name} />
              ))}
            </div>
          </>
        )}
        <RunLog showsAll={showsAll} />
      </div>
    </>
  );
}
