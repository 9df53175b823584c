import type { DockTab } from '../state/view.ts';

export const DOCK_TABS: readonly { tab: DockTab; label: string }[] = [
  { tab: 'timeline', label: 'Timeline' },
  { tab: 'route', label: 'Route' },
  { tab: 'debugger', label: 'Debugger' },
  { tab: 'coverage', label: 'Coverage' },
  { tab: 'problems', label: 'Problems' },
  { tab: 'changes', label: 'Changes' },
  { tab: 'frames', label: 'Frames' },
  { tab: 'history', label: 'History' },
];
