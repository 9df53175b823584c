import type { ReactElement } from 'react';
import { BehaviorPanel } from '../features/behavior/BehaviorPanel.tsx';
import { DebuggerPanel } from '../features/behavior/DebuggerPanel.tsx';
import { GraphPanel } from '../features/graph/GraphPanel.tsx';
import { PetDebugger } from '../features/pets/PetMeters.tsx';
import { PriorityPanel } from '../features/pets/PriorityPanel.tsx';
import { kitOf } from '../features/pets/sandbox-kit.ts';
import { PlayStage } from '../features/stage/play/PlayStage.tsx';
import { useOfGraphs } from '../scope/document.ts';
import { usePet } from '../scope/pet.ts';
import { Split } from '../views/panels/Split.tsx';
import { RunSlider } from '../views/run/DebuggerFrame.tsx';
import { GRAPH_KIT } from '../views/run/SandboxPanel.tsx';
import { Transport } from './Transport.tsx';

export function PlayLayout(): ReactElement {
  const [pet, behavior] = [usePet(), useOfGraphs((graphs) => graphs.behavior)];
  const debuggerPanel = (
    <section className="panel play-side" aria-label="Debugger">
      {pet ? <PetDebugger /> : <DebuggerPanel />}
    </section>
  );
  return (
    <Split
      id="play"
      orientation="horizontal"
      parts={[
        ['world', 66],
        ['side bar', 34],
      ]}
    >
      <PlayStage kit={pet ? kitOf(pet) : GRAPH_KIT}>
        <div className="panel-bar">
          <RunSlider />
          <Transport />
        </div>
      </PlayStage>
      {behavior ? (
        <Split
          id="play-graphs"
          orientation="vertical"
          parts={[
            ['behavior graph', 34],
            ['animation graph', 26],
            ['debugger', 40],
          ]}
        >
          <BehaviorPanel behavior={behavior} />
          <GraphPanel />
          {debuggerPanel}
        </Split>
      ) : (
        <Split
          id="play-pet"
          orientation="vertical"
          parts={[
            ['behavior graph', 50],
            ['debugger', 50],
          ]}
        >
          <PriorityPanel />
          {debuggerPanel}
        </Split>
      )}
    </Split>
  );
}
