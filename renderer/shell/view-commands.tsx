import { sandboxOf } from '../../documents/kinds.ts';
import { showDialog } from '../scope/dialog.ts';
import { can, currentDocument, currentGraphs } from '../scope/document.ts';
import {
  centreOn,
  fitGraph,
  growFrom,
  isBigGraph,
  layOutAgain,
  toggleWholeGraph,
} from '../scope/graph-view.ts';
import { showWorld } from '../scope/run.ts';
import { useSelection } from '../scope/selection.ts';
import { saveSetting, useSession } from '../scope/session.ts';
import { showNeighbour, useTabs } from '../scope/tabs.ts';
import { focusField, showTab, showWorkspace, useView, type GraphName } from '../scope/view.ts';
import { always, type Command } from '../views/commands/command.ts';
import { dockPanels } from '../views/panels/dock.ts';
import { Palette } from './Palette.tsx';
import { focusPanel } from './panel-focus.ts';

function toggleEnlarged(graph: GraphName): void {
  showWorkspace('graphs');
  useView.setState(({ enlarged }) => ({
    enlarged: enlarged === graph ? null : graph,
    showsWorld: false,
  }));
}

function togglePage(page: 'overview' | 'gallery'): void {
  useView.setState(({ graphPage }) => ({ graphPage: graphPage === page ? 'graph' : page }));
}

const hasOtherTabs = (): boolean => useTabs.getState().tabs.length > 1;

export function viewCommands(): Command[] {
  const isLight = useSession.getState().settings.theme === 'light';
  const { states } = useSelection.getState();
  const hasStateOfBigGraph = (): boolean => states.length === 1 && isBigGraph(currentGraphs());
  const commands: Command[] = [
    {
      id: 'view.palette',
      label: 'All Commands…',
      shortcut: 'Mod+K',
      isAvailable: always,
      run: () => showDialog((close) => <Palette close={() => close(null)} />),
    },
    {
      id: 'view.search',
      label: 'Search',
      shortcut: 'Mod+F',
      run: () => focusField('outline-search'),
    },
    {
      id: 'view.nextPanel',
      label: 'Next Panel',
      shortcut: 'F6',
      isAvailable: always,
      run: () => focusPanel(1),
    },
    {
      id: 'view.previousPanel',
      label: 'Previous Panel',
      shortcut: 'Shift+F6',
      isAvailable: always,
      run: () => focusPanel(-1),
    },
    {
      id: 'view.nextFile',
      label: 'Next File',
      startsGroup: true,
      shortcut: 'Mod+F6',
      isAvailable: hasOtherTabs,
      run: () => showNeighbour(1),
    },
    {
      id: 'view.previousFile',
      label: 'Previous File',
      shortcut: 'Mod+Shift+F6',
      isAvailable: hasOtherTabs,
      run: () => showNeighbour(-1),
    },
    {
      id: 'view.play',
      label: useView.getState().showsWorld ? 'Leave Play' : 'Play',
      startsGroup: true,
      shortcut: 'Shift+P',
      isAvailable: () => sandboxOf(currentDocument()) !== undefined,
      run: () =>
        useView.getState().showsWorld ? useView.setState({ showsWorld: false }) : showWorld(),
    },
    {
      id: 'view.fit',
      needs: 'controller',
      label: 'Fit Graph',
      startsGroup: true,
      shortcut: 'F',
      run: fitGraph,
    },
    {
      id: 'view.overview',
      label: 'Toggle Overview',
      shortcut: 'O',
      isAvailable: () => can('frames') || isBigGraph(currentGraphs()),
      run: () => (can('frames') ? togglePage('overview') : toggleWholeGraph()),
    },
    {
      id: 'view.gallery',
      needs: 'frames',
      label: 'Toggle Gallery',
      shortcut: 'Shift+O',
      run: () => togglePage('gallery'),
    },
    {
      id: 'view.grow',
      label: 'Show More Neighbours',
      shortcut: 'X',
      isAvailable: hasStateOfBigGraph,
      run: () => states.forEach(growFrom),
    },
    {
      id: 'view.centre',
      label: 'Centre on State',
      shortcut: 'Shift+X',
      isAvailable: hasStateOfBigGraph,
      run: () => states.forEach(centreOn),
    },
    { id: 'view.layout', needs: 'controller', label: 'Lay Out Graph', run: layOutAgain },
    {
      id: 'view.enlarge.behavior',
      label: 'Enlarge Behavior Graph',
      shortcut: 'Shift+G',
      isAvailable: () => sandboxOf(currentDocument()) !== undefined,
      run: () => toggleEnlarged('behavior'),
    },
    {
      id: 'view.enlarge.animation',
      needs: 'controller',
      label: 'Enlarge Animation Graph',
      shortcut: 'Shift+F',
      run: () => toggleEnlarged('animation'),
    },
    ...dockPanels(currentDocument(), useView.getState().workspace).map(({ tab, label }, index) => ({
      id: `view.${tab}`,
      label,
      startsGroup: index === 0,
      shortcut: String(index + 1),
      run: () => showTab(tab),
    })),
    {
      id: 'view.theme',
      label: isLight ? 'Dark Theme' : 'Light Theme',
      startsGroup: true,
      isAvailable: always,
      run: () => saveSetting('theme', isLight ? 'dark' : 'light'),
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'View' }));
}
