import { FastForward, Octagon, SkipForward, X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { toggleBreakpoint } from '../../scope/breakpoints.ts';
import { seek, usePlayback } from '../../scope/playback.ts';
import { useRun } from '../../scope/run.ts';
import { Check } from '../../ui/Field.tsx';
import { CommandButton } from '../commands/CommandButton.tsx';
import { ActionRef } from '../pickers/references.tsx';
import { RunLog } from './RunLog.tsx';
import { Scenarios } from './Scenarios.tsx';

export function RunSlider(): ReactElement {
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

/** The debugger's bar and log, around the columns that show one kind of brain. */
export function DebuggerFrame({ children }: { children: ReactNode }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const { nodes, actions } = useRun((run) => run.breakpoints);
  return (
    <>
      <div className="panel-bar">
        <Scenarios />
        <RunSlider />
        {[...nodes, ...actions].map((on) => (
          <button
            key={on}
            className="badge error"
            title="Remove this breakpoint"
            onClick={() => toggleBreakpoint(on)}
          >
            <Octagon /> {typeof on === 'string' ? on : <ActionRef number={on} />} <X />
          </button>
        ))}
        <CommandButton id="behavior.skip" icon={FastForward} />
        <CommandButton id="behavior.toBreak" icon={SkipForward} />
        <Check className="muted" label="Log everything" checked={showsAll} onChange={setShowsAll} />
      </div>
      <div className="dock-columns">
        {children}
        <RunLog showsAll={showsAll} />
      </div>
    </>
  );
}
