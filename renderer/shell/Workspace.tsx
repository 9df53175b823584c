import { Children, Fragment, type ReactElement, type ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { Dock } from '../dock/Dock.tsx';
import { GraphPanel } from '../graph/GraphPanel.tsx';
import { Inspector } from '../inspector/Inspector.tsx';
import { Outline } from '../outline/Outline.tsx';
import { StagePanel } from '../stage/StagePanel.tsx';
import { saveSetting, useSession } from '../state/session.ts';
import { PanelBoundary } from '../ui/PanelBoundary.tsx';
import { StatusBar } from './StatusBar.tsx';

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
              minSize={orientation === 'horizontal' ? 170 : 90}
            >
              <PanelBoundary name={name}>{child}</PanelBoundary>
            </Panel>
          </Fragment>
        );
      })}
    </Group>
  );
}

export function Workspace(): ReactElement {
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
            id="rows"
            orientation="vertical"
            parts={[
              ['upper area', 69],
              ['dock', 31],
            ]}
          >
            <Split
              id="upper"
              orientation="horizontal"
              parts={[
                ['outline', 22],
                ['graph', 78],
              ]}
            >
              <Outline />
              <GraphPanel />
            </Split>
            <Dock />
          </Split>
          <Split
            id="side"
            orientation="vertical"
            parts={[
              ['stage', 37],
              ['inspector', 63],
            ]}
          >
            <StagePanel />
            <Inspector />
          </Split>
        </Split>
      </main>
      <StatusBar />
    </>
  );
}
