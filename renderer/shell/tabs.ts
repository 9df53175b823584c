import type { DockTab, Workspace } from '../scope/view.ts';

const LABELS: Record<DockTab, string> = {
  timeline: 'Timeline',
  route: 'Route',
  debugger: 'Debugger',
  coverage: 'Coverage',
  problems: 'Problems',
  changes: 'Changes',
  frames: 'Frames',
  history: 'History',
  events: 'Events',
  mixer: 'Mixer',
};

export const PET_TABS: readonly DockTab[] = ['debugger', 'coverage', 'problems', 'history'];

export function dockTabs(
  workspace: Workspace,
  hasModel: boolean,
  isPet: boolean,
): { tab: DockTab; label: string }[] {
  if (isPet) return PET_TABS.map((tab) => ({ tab, label: LABELS[tab] }));
  const tabs: DockTab[] =
    workspace === 'clips'
      ? ['events', 'mixer', 'problems', 'history']
      : ['timeline', 'route', 'debugger', 'coverage', 'problems', 'changes', 'frames', 'history'];
  return tabs
    .filter((tab) => tab !== 'frames' || !hasModel)
    .map((tab) => ({ tab, label: LABELS[tab] }));
}
