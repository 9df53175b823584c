import { flushSync } from 'react-dom';
import { create } from 'zustand';
import type { Capability } from '../../documents/document.ts';
import { commitField } from '../ui/commit-field.ts';
import { closeDialog, useDialog } from './dialog.ts';
import { can } from './document.ts';
import { Scope, currentScope } from './scope.ts';

/** Keeps something in step with a document, for as long as that is open. */
export interface Service {
  /** Without one it runs in every scope, even the empty one of the welcome screen. */
  needs?: Capability;
  start(): void;
}

interface TabsState {
  /** A scope for each open document. */
  tabs: readonly Scope[];
  /** One of `tabs`, or with none an empty scope. */
  shown: Scope;
  /** True for the moment in which one document's panels are taken down, before another's are put up. */
  isSwitching: boolean;
  services: readonly Service[];
}

export const useTabs = create<TabsState>(() => ({
  tabs: [],
  shown: currentScope(),
  isSwitching: false,
  services: [],
}));

export function showScope(scope: Scope): void {
  if (scope === currentScope()) return;
  commitField();
  if (useDialog.getState().isOfDocument) closeDialog();
  // Whatever a panel does as it goes must reach its own document.
  flushSync(() => useTabs.setState({ isSwitching: true }));
  scope.show();
  useTabs.setState({ shown: scope, isSwitching: false });
}

/** Shows the next tab, or with -1 the previous one. */
export function showNeighbour(step: 1 | -1): void {
  const { tabs, shown } = useTabs.getState();
  showScope(tabs.at((tabs.indexOf(shown) + step) % tabs.length) ?? shown);
}

export function startServices(): void {
  for (const service of useTabs.getState().services)
    if (!service.needs || can(service.needs)) service.start();
}

/** Shows a new scope in a tab of its own, or in the place of `replaced`. `fill` gives it its document. */
export function openTab(fill: () => void, replaced?: Scope): void {
  const [scope, { tabs, shown }] = [new Scope(), useTabs.getState()];
  showScope(scope);
  fill();
  useTabs.setState({
    tabs: replaced ? tabs.map((tab) => (tab === replaced ? scope : tab)) : [...tabs, scope],
  });
  (tabs.length === 0 ? shown : replaced)?.dispose();
  startServices();
}

/** Asks nothing. The tab after it takes its place on screen. */
export function removeTab(scope: Scope): void {
  const { tabs, shown } = useTabs.getState();
  const others = tabs.filter((tab) => tab !== scope);
  if (scope === shown) showScope(others[tabs.indexOf(scope)] ?? others.at(-1) ?? new Scope());
  useTabs.setState({ tabs: others });
  scope.dispose();
  if (others.length === 0) startServices();
}
