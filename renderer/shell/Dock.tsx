import { Tabs } from 'radix-ui';
import type { ComponentType, ReactElement } from 'react';
import { CoveragePanel } from '../features/behavior/CoveragePanel.tsx';
import { DebuggerPanel } from '../features/behavior/DebuggerPanel.tsx';
import { ChangesPanel } from '../features/changes/ChangesPanel.tsx';
import { EventTimeline } from '../features/clips/EventTimeline.tsx';
import { MixerPanel } from '../features/clips/MixerPanel.tsx';
import { FrameBrowser } from '../features/frames/FrameBrowser.tsx';
import { HistoryPanel } from '../features/history/HistoryPanel.tsx';
import { PetHistory } from '../features/pets/PetHistory.tsx';
import { ProblemsBadge, ProblemsPanel } from '../features/problems/ProblemsPanel.tsx';
import { RouteStrip } from '../features/route/RouteStrip.tsx';
import { TimelinePanel } from '../features/timeline/TimelinePanel.tsx';
import { useHasModel } from '../scope/model.ts';
import { useIsPet } from '../scope/pet.ts';
import { showTab, useView, type DockTab } from '../scope/view.ts';
import { PanelBoundary } from '../views/panels/PanelBoundary.tsx';
import { Transport } from './Transport.tsx';
import './dock.css';
import { dockTabs } from './tabs.ts';

const PANELS: Record<DockTab, ComponentType> = {
  timeline: TimelinePanel,
  route: RouteStrip,
  debugger: DebuggerPanel,
  coverage: CoveragePanel,
  problems: ProblemsPanel,
  changes: ChangesPanel,
  frames: FrameBrowser,
  history: HistoryPanel,
  events: EventTimeline,
  mixer: MixerPanel,
};

export function Dock(): ReactElement {
  const shown = useView((view) => view.tab);
  const isPet = useIsPet();
  const tabs = dockTabs(
    useView((view) => view.workspace),
    useHasModel(),
    isPet,
  );
  const Content = isPet && shown === 'history' ? PetHistory : PANELS[shown];
  return (
    <Tabs.Root
      className="panel"
      role="region"
      aria-label="Dock"
      value={shown}
      onValueChange={(tab) => showTab(tab as DockTab)}
    >
      <div className="panel-bar dock-bar">
        <Tabs.List className="tabs" aria-label="Panels">
          {tabs.map(({ tab, label }) => (
            <Tabs.Trigger key={tab} value={tab}>
              {label}
              {tab === 'problems' && <ProblemsBadge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Transport />
      </div>
      <Tabs.Content value={shown} className="dock-content" tabIndex={-1}>
        <PanelBoundary key={shown} name={`${shown} panel`}>
          <Content />
        </PanelBoundary>
      </Tabs.Content>
    </Tabs.Root>
  );
}
