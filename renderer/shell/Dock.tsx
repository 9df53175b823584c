import { Tabs } from 'radix-ui';
import type { ReactElement } from 'react';
import { useDocument } from '../scope/document.ts';
import { showTab, useView, type DockTab } from '../scope/view.ts';
import { PanelBoundary } from '../views/panels/PanelBoundary.tsx';
import { dockPanels } from '../views/panels/dock.ts';
import { Transport } from './Transport.tsx';
import './dock.css';

export function Dock(): ReactElement {
  const shown = useView((view) => view.tab);
  const panels = dockPanels(
    useDocument(),
    useView((view) => view.workspace),
  );
  const Content = panels.find(({ tab }) => tab === shown)?.Panel;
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
          {panels.map(({ tab, label, Badge }) => (
            <Tabs.Trigger key={tab} value={tab}>
              {label}
              {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Transport />
      </div>
      <Tabs.Content value={shown} className="dock-content" tabIndex={-1}>
        <PanelBoundary key={shown} name={`${shown} panel`}>
          {Content && <Content />}
        </PanelBoundary>
      </Tabs.Content>
    </Tabs.Root>
  );
}
