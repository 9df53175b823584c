import { Children, Fragment, type ReactElement, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { BehaviorOffer, BehaviorPanel } from '../behavior/BehaviorPanel.tsx';
import { BenchStage } from '../clips/BenchStage.tsx';
import { ClipInspector } from '../clips/ClipInspector.tsx';
import { ClipList } from '../clips/ClipList.tsx';
import { Dock } from '../dock/Dock.tsx';
import { GraphPanel } from '../graph/GraphPanel.tsx';
import { Inspector } from '../inspector/Inspector.tsx';
import { Outline } from '../outline/Outline.tsx';
import { SandboxPanel } from '../run/SandboxPanel.tsx';
import { StagePanel } from '../stage/StagePanel.tsx';
import { useDocument, useDocumentStore } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { useHasModel } from '../state/model.ts';
import { saveSetting, useSession } from '../state/session.ts';
import { useView } from '../state/view.ts';
import { PanelBoundary } from '../ui/PanelBoundary.tsx';
import { StatusBar } from './StatusBar.tsx';

/** A panel can be dragged shut, down to its title bar. */
const BAR_HEIGHT = 34;

const storage = {
  getItem: (key: string): string | null => useSession.getState().settings[key] ?? null,
  setItem: saveSetting,
};

interface SplitProps {
  id: string;
  orientation: 'horizontal' | 'vertical';
  /** For each child: what to call it, and its share of the space in percent. */
  parts: [name: string, share: number][];
  children: ReactNode;
}

function Split({ id, orientation, parts, children }: SplitProps): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    storage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
    >
      {Children.toArray(children).map((child, index) => {
        const [name = '', share = 0] = parts[index] ?? [];
        return (
          <Fragment key={name}>
            {index > 0 && <Separator className="separator" />}
            <Panel
              id={name.replaceAll(' ', '-')}
              defaultSize={`${share}%`}
              minSize={orientation === 'horizontal' ? 170 : BAR_HEIGHT}
            >
              <PanelBoundary name={name}>{child}</PanelBoundary>
            </Panel>
          </Fragment>
        );
      })}
    </Group>
  );
}

function Graphs(): ReactElement {
  const { behavior } = useDocument();
  const behaviorShare = useMode(({ isLive }) => (isLive ? 46 : 41));
  if (!behavior) {
    return (
      <div className="app">
        <BehaviorOffer />
        <GraphPanel />
      </div>
    );
  }
  return (
    <Split
      key={behaviorShare}
      id={`graphs-${behaviorShare}`}
      orientation="vertical"
      parts={[
        ['behavior graph', behaviorShare],
        ['animation graph', 100 - behaviorShare],
      ]}
    >
      <BehaviorPanel behavior={behavior} />
      <GraphPanel />
    </Split>
  );
}

/** The sandbox is there only while a behavior runs, and leaves its room to the stage otherwise. */
function StageAndSandbox(): ReactElement {
  const isLive = useMode((mode) => mode.isLive);
  return (
    <div className="stage-and-sandbox">
      <StagePanel />
      {isLive && <SandboxPanel />}
    </div>
  );
}

export function Workspace(): ReactElement {
  const hasBehavior = useDocumentStore(({ document }) => document.behavior !== undefined);
  const isOnBench = useView(({ workspace }) => workspace === 'clips');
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
              {isOnBench ? <ClipList /> : <Outline />}
              {isOnBench ? <BenchStage /> : <Graphs />}
            </Split>
            <Dock />
          </Split>
          {isOnBench ? (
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
              <StageAndSandbox />
              <Inspector />
            </Split>
          )}
        </Split>
      </main>
      <StatusBar />
    </>
  );
}
