import type { ComponentType } from 'react';
import type { Capability, SegueDocument } from '../../../documents/document.ts';
import { capitalised } from '../../../runtime/common/prose.ts';
import { can } from '../../scope/document.ts';
import { useMode } from '../../scope/mode.ts';
import { WORKSPACE_OF_TAB, useView, type DockTab, type Workspace } from '../../scope/view.ts';

export interface DockPanel {
  tab: DockTab;
  needs?: Capability;
  Panel: ComponentType;
  /** Stands beside the tab's name. */
  Badge?: ComponentType;
}

const panels: DockPanel[] = [];

export function registerPanels(...added: DockPanel[]): void {
  panels.push(...added);
}

/** The panels that a document has in a workspace, in the dock's order. */
export function dockPanels(
  document: SegueDocument,
  workspace: Workspace,
): (DockPanel & { label: string })[] {
  return Object.entries(WORKSPACE_OF_TAB).flatMap(([wanted, home]) => {
    const panel = panels.find(
      ({ tab, needs }) => tab === wanted && (!needs || can(needs, document)),
    );
    const label = capitalised(wanted);
    return panel && (home ?? workspace) === workspace ? { ...panel, label } : [];
  });
}

/** The timeline suits a route and the debugger a run, so the dock changes between those two by itself. */
export function runDockTab(): void {
  useMode.subscribe(({ isLive }) => {
    if (useView.getState().tab === (isLive ? 'timeline' : 'debugger'))
      useView.setState({ tab: isLive ? 'debugger' : 'timeline' });
  });
}
