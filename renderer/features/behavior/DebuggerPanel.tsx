import { Zap } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { isRead } from '../../../engine/behavior/expressions.ts';
import { legAtTick } from '../../../engine/controller/scene.ts';
import { LEVELS } from '../../../runtime/behavior/world.ts';
import { useGraphs, useOfGraphs } from '../../scope/document.ts';
import { useMode } from '../../scope/mode.ts';
import { useMoment, usePlayback } from '../../scope/playback.ts';
import { changeWorld, useSnapshot } from '../../scope/run.ts';
import { Field } from '../../ui/Field.tsx';
import { ValueInput } from '../../ui/ValueInput.tsx';
import { ActionRef, StateRef } from '../../views/pickers/references.tsx';
import { DebuggerFrame } from '../../views/run/DebuggerFrame.tsx';
import { RunNeeded } from '../../views/run/RunNeeded.tsx';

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
      <Field as="p" label="Behavior">
        <strong data-testid="active-behavior">{active}</strong>
      </Field>
      <Field as="p" label="Why">
        <span className="why" title={why} data-testid="why">
          {why}
        </span>
      </Field>
      <Field as="p" label="Queue">
        <span data-testid="queue">
          <ActionList ids={queue} none="empty" />
        </span>
      </Field>
      <Field as="p" label="Route">
        <span>
          <ActionList ids={route} none="none needed" />
        </span>
      </Field>
      <Field as="p" label="Pose">
        <span>
          <StateRef number={state} link />{' '}
          {typeof frame === 'number' && <span className="mono muted">frame {frame}</span>}
        </span>
      </Field>
    </div>
  );
}

function ValueRow({ name }: { name: string }): ReactElement {
  const value = useSnapshot((snapshot) => {
    const now = snapshot?.values[name] ?? 0;
    return typeof now === 'number' ? Number(now.toFixed(2)) : now;
  });
  const isTrigger = useOfGraphs(({ behavior }) => behavior?.triggers?.includes(name));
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
      ) : isTrigger ? (
        <button
          className="button small trigger"
          aria-label={`Fire ${name}`}
          onClick={() => changeWorld(name, true)}
        >
          <Zap />
          {value ? 'Waiting' : 'Fire'}
        </button>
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
  if (!behavior || !isLive) return <RunNeeded what="see what it decides, and why" />;
  const values = [
    ...Object.keys(behavior.variables).filter(
      (name) => !behavior.triggers?.includes(name) || isRead(behavior, name),
    ),
    ...LEVELS.filter((level) => behavior.brain.kind === 'needs' || isRead(behavior, level)),
    ...(behavior.brain.kind === 'needs' ? ['fear'] : []),
  ];
  return (
    <DebuggerFrame>
      <Now />
      <div className="scroll debugger-values">
        {values.map((name) => (
          <ValueRow key={name} name={name} />
        ))}
      </div>
    </DebuggerFrame>
  );
}
