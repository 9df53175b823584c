import { Tabs } from 'radix-ui';
import type { ComponentType, ReactElement } from 'react';
import { ChangesPanel } from '../changes/ChangesPanel.tsx';
import { EventTimeline } from '../clips/EventTimeline.tsx';
import { MixerPanel } from '../clips/MixerPanel.tsx';
import { FrameBrowser } from '../frames/FrameBrowser.tsx';
import { HistoryPanel } from '../history/HistoryPanel.tsx';
import { PetHistory } from '../pets/PetHistory.tsx';
import { useIsPet } from '../pets/state.ts';
import { ProblemsBadge, ProblemsPanel } from '../problems/ProblemsPanel.tsx';
import { RouteStrip } from '../route/RouteStrip.tsx';
import { CoveragePanel } from '../run/CoveragePanel.tsx';
import { DebuggerPanel } from '../run/DebuggerPanel.tsx';
import { useHasModel } from '../state/model.ts';
import { showTab, useView, type DockTab } from '../state/view.ts';
import { TimelinePanel } from '../timeline/TimelinePanel.tsx';
import { Transport } from '../timeline/Transport.tsx';
import { PanelBoundary } from '../ui/PanelBoundary.tsx';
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
