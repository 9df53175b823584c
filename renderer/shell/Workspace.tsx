import { Suspense, lazy, type ReactElement } from 'react';
import { sandboxOf } from '../../documents/kinds.ts';
import { BehaviorOffer, BehaviorPanel } from '../features/behavior/BehaviorPanel.tsx';
import { PartInspector } from '../features/behavior/PartInspector.tsx';
import { BenchStage } from '../features/clips/BenchStage.tsx';
import { ClipInspector } from '../features/clips/ClipInspector.tsx';
import { ClipList } from '../features/clips/ClipList.tsx';
import { GraphPanel } from '../features/graph/GraphPanel.tsx';
import { Inspector } from '../features/inspector/Inspector.tsx';
import { Outline } from '../features/outline/Outline.tsx';
import { PetSideBar, PetWorkArea } from '../features/pets/PetLayout.tsx';
import { PetOutline } from '../features/pets/PetOutline.tsx';
import { StagePanel } from '../features/stage/StagePanel.tsx';
import { useDocumentStore, useGraphs, useOfGraphs } from '../scope/document.ts';
import { usePet } from '../scope/pet.ts';
import { useSelection } from '../scope/selection.ts';
import { useShowsWorld, useView } from '../scope/view.ts';
import { PanelBoundary } from '../views/panels/PanelBoundary.tsx';
import { Split } from '../views/panels/Split.tsx';
import { GRAPH_KIT } from '../views/run/SandboxPanel.tsx';
import { WithSandbox } from '../views/run/WithSandbox.tsx';
import { Dock } from './Dock.tsx';
import { StatusBar } from './StatusBar.tsx';

const PlayLayout = lazy(async () => ({ default: (await import('./PlayLayout.tsx')).PlayLayout }));

const SPLIT_PART = { behavior: 'first', animation: 'last' } as const;

const Gallery = lazy(async () => ({
  default: (await import('../features/gallery/Gallery.tsx')).Gallery,
}));
const PostureOverview = lazy(async () => ({
  default: (await import('../features/gallery/PostureOverview.tsx')).PostureOverview,
}));
const PAGES = {
  overview: (
    <Suspense>
      <PostureOverview />
    </Suspense>
  ),
  gallery: (
    <Suspense>
      <Gallery />
    </Suspense>
  ),
};

function Graphs(): ReactElement {
  const { behavior } = useGraphs();
  const enlarged = useView((view) => view.enlarged);
  if (!behavior) {
    return (
      <div className="app">
        <PanelBoundary name="behavior graph" isBar>
          <BehaviorOffer />
        </PanelBoundary>
        <PanelBoundary name="animation graph">
          <GraphPanel pages={PAGES} />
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
      <GraphPanel pages={PAGES} />
    </Split>
  );
}

function SelectionInspector(): ReactElement {
  const behavior = useOfGraphs((graphs) => graphs.behavior);
  const part = useSelection((selection) => selection.part);
  return behavior && part ? <PartInspector behavior={behavior} part={part} /> : <Inspector />;
}

function GraphsSideBar(): ReactElement {
  const hasBehavior = useOfGraphs((graphs) => graphs.behavior !== undefined);
  const stageShare = hasBehavior ? 62 : 46;
  return (
    <Split
      key={stageShare}
      id={`side-${stageShare}`}
      orientation="vertical"
      parts={[
        ['stage', stageShare],
        ['inspector', 100 - stageShare],
      ]}
    >
      <WithSandbox kit={GRAPH_KIT}>
        <StagePanel />
      </WithSandbox>
      <SelectionInspector />
    </Split>
  );
}

function useAreas(): [outline: ReactElement, work: ReactElement, sideBar: ReactElement] {
  const pet = usePet();
  const isOnBench = useView(({ workspace }) => workspace === 'clips');
  if (pet) return [<PetOutline pet={pet} />, <PetWorkArea pet={pet} />, <PetSideBar pet={pet} />];
  if (isOnBench) return [<ClipList />, <BenchStage />, <ClipInspector />];
  return [<Outline />, <Graphs />, <GraphsSideBar />];
}

export function Workspace(): ReactElement {
  const [outline, work, sideBar] = useAreas();
  const hasBehavior = useDocumentStore(({ document }) => sandboxOf(document) !== undefined);
  const isOnBench = useView(({ workspace }) => workspace === 'clips');
  const enlarged = useView((view) => view.enlarged);
  const hidesDock = !isOnBench && (enlarged === 'behavior' ? hasBehavior : enlarged !== null);
  const showsWorld = useShowsWorld();
  // Events that are close together stack up in lanes.
  const dockShare = isOnBench ? 34 : 27;
  return (
    <>
      <main className="workspace">
        {showsWorld ? (
          <Suspense>
            <PlayLayout />
          </Suspense>
        ) : (
          <Split
            id="columns"
            orientation="horizontal"
            parts={[
              ['work area', 66],
              ['side bar', 34],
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
                  ['outline', 22],
                  ['graphs', 78],
                ]}
              >
                {outline}
                {work}
              </Split>
              <Dock />
            </Split>
            {sideBar}
          </Split>
        )}
      </main>
      <PanelBoundary name="status bar" isBar>
        <StatusBar />
      </PanelBoundary>
    </>
  );
}
