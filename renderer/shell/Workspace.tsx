import type { ReactElement } from 'react';
import { BehaviorOffer, BehaviorPanel } from '../behavior/BehaviorPanel.tsx';
import { BenchStage } from '../clips/BenchStage.tsx';
import { ClipInspector } from '../clips/ClipInspector.tsx';
import { ClipList } from '../clips/ClipList.tsx';
import { Dock } from '../dock/Dock.tsx';
import { GraphPanel } from '../graph/GraphPanel.tsx';
import { Inspector } from '../inspector/Inspector.tsx';
import { Outline } from '../outline/Outline.tsx';
import { PetSideBar, PetWorkArea } from '../pets/PetLayout.tsx';
import { PetOutline } from '../pets/PetOutline.tsx';
import { usePet } from '../pets/state.ts';
import { WithSandbox } from '../run/WithSandbox.tsx';
import { StagePanel } from '../stage/StagePanel.tsx';
import { useDocument, useDocumentStore } from '../state/document.ts';
import { useHasModel } from '../state/model.ts';
import { useView } from '../state/view.ts';
import { PanelBoundary } from '../ui/PanelBoundary.tsx';
import { Split } from '../ui/Split.tsx';
import { StatusBar } from './StatusBar.tsx';

const SPLIT_PART = { behavior: 'first', animation: 'last' } as const;

function Graphs(): ReactElement {
  const { behavior } = useDocument();
  const enlarged = useView((view) => view.enlarged);
  if (!behavior) {
    return (
      <div className="app">
        <PanelBoundary name="behavior graph" isBar>
          <BehaviorOffer />
        </PanelBoundary>
        <PanelBoundary name="animation graph">
          <GraphPanel />
        </PanelBoundary>
      </div>
    );
  }
  return (
    <Split
      id="graphs"
      only={enlarged ? SPLIT_PART[enlarged] : undefined}
      orientation="vertical"
      parts={[
        ['behavior graph', 43],
        ['animation graph', 57],
      ]}
    >
      <BehaviorPanel behavior={behavior} />
      <GraphPanel />
    </Split>
  );
}

export function Workspace(): ReactElement {
  const pet = usePet();
  const hasBehavior = useDocumentStore(({ document }) => document.behavior !== undefined);
  const isOnBench = useView(({ workspace }) => workspace === 'clips');
  const enlarged = useView((view) => view.enlarged);
  const hidesDock = !isOnBench && (enlarged === 'behavior' ? hasBehavior : enlarged !== null);
  const hasModel = useHasModel();
  const stageShare = hasBehavior ? 52 : hasModel ? 46 : 37;
  // Events that are close together stack up in lanes.
  const dockShare = isOnBench ? 34 : 27;
  return (
    <>
      <main className="workspace">
        <Split
          id="columns"
          orientation="horizontal"
          parts={[
            ['work area', 72],
            ['side bar', 28],
          ]}
        >
          <Split
            key={dockShare}
            id={isOnBench ? 'rows-clips' : 'rows'}
            only={hidesDock ? 'first' : undefined}
            orientation="vertical"
            parts={[
              ['upper area', 100 - dockShare],
              ['dock', dockShare],
            ]}
          >
            <Split
              id="upper"
              orientation="horizontal"
              parts={[
                ['outline', 21],
                ['graphs', 79],
              ]}
            >
              {pet ? <PetOutline pet={pet} /> : isOnBench ? <ClipList /> : <Outline />}
              {pet ? <PetWorkArea pet={pet} /> : isOnBench ? <BenchStage /> : <Graphs />}
            </Split>
            <Dock />
          </Split>
          {pet ? (
            <PetSideBar pet={pet} />
          ) : isOnBench ? (
            <ClipInspector />
          ) : (
            <Split
              key={stageShare}
              id={`side-${stageShare}`}
              orientation="vertical"
              parts={[
                ['stage', stageShare],
                ['inspector', 100 - stageShare],
              ]}
            >
              <WithSandbox>
                <StagePanel />
              </WithSandbox>
              <Inspector />
            </Split>
          )}
        </Split>
      </main>
      <PanelBoundary name="status bar" isBar>
        <StatusBar />
      </PanelBoundary>
    </>
  );
}
