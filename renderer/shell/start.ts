import { shareFeature } from '../features/share/index.ts';
import { behaviorFeature } from '../features/behavior/index.ts';
import { blendFeature } from '../features/blend/index.ts';
import { changesFeature } from '../features/changes/index.ts';
import { clipsFeature } from '../features/clips/index.ts';
import { runExportOnSave } from '../features/export/export-commands.ts';
import { framesFeature } from '../features/frames/index.ts';
import { graphFeature } from '../features/graph/index.ts';
import { helpFeature } from '../features/help/index.ts';
import { useTour } from '../features/help/tour.ts';
import { historyFeature } from '../features/history/index.ts';
import { joinFeature } from '../features/join/index.ts';
import { petsFeature } from '../features/pets/index.ts';
import { problemsFeature } from '../features/problems/index.ts';
import { routeFeature } from '../features/route/index.ts';
import { soundFeature } from '../features/sound/index.ts';
import { stageFeature } from '../features/stage/index.ts';
import { timelineFeature } from '../features/timeline/index.ts';
import { handOverSnapshots } from '../files/browser-store.ts';
import { runDropTarget } from '../files/drop.ts';
import { runHostEvents } from '../files/host-events.ts';
import { openEach, openPaths } from '../files/open.ts';
import { guardWindow, runRecovery } from '../files/recovery.ts';
import { answerForWindow, api } from '../scope/api.ts';
import { attempt } from '../scope/notices.ts';
import { runPlayback } from '../scope/playback.ts';
import { runLive } from '../scope/run.ts';
import { runSelection } from '../scope/selection.ts';
import { useSession } from '../scope/session.ts';
import { startServices, useTabs } from '../scope/tabs.ts';
import { prepareWorker } from '../scope/workers/lane.ts';
import { runMenus } from '../views/commands/menus.ts';
import { registerCommands } from '../views/commands/registry.ts';
import { runShortcuts } from '../views/commands/shortcuts.ts';
import type { Feature } from '../views/feature.ts';
import { registerPanels, runDockTab } from '../views/panels/dock.ts';
import { runClipboard } from './clipboard.ts';
import { editCommands } from './edit-commands.tsx';
import { fileCommands } from './file-commands.ts';
import { viewCommands } from './view-commands.tsx';
import { runTheme, runTitle, tabsBeforeReload } from './window.ts';

/** In the order of their commands in the menus. */
const FEATURES: readonly Feature[] = [
  {
    commands: [fileCommands, editCommands, viewCommands],
    services: [
      { start: runTitle },
      { needs: 'controller', start: runSelection },
      { start: runPlayback },
      { start: runLive },
      { start: runDockTab },
      { start: runRecovery },
      { start: runMenus },
      { start: runHostEvents },
      { start: runExportOnSave },
    ],
  },
  timelineFeature,
  soundFeature,
  stageFeature,
  clipsFeature,
  behaviorFeature,
  petsFeature,
  routeFeature,
  joinFeature,
  blendFeature,
  problemsFeature,
  graphFeature,
  changesFeature,
  framesFeature,
  shareFeature,
  historyFeature,
  helpFeature,
];

export async function startEditor(): Promise<void> {
  const reloaded = tabsBeforeReload();
  registerCommands(...FEATURES.flatMap(({ commands = [] }) => commands));
  registerPanels(...FEATURES.flatMap(({ panels = [] }) => panels));
  useTabs.setState({ services: FEATURES.flatMap(({ services = [] }) => services) });
  prepareWorker();
  for (const start of [
    startServices,
    runTheme,
    guardWindow,
    runShortcuts,
    runClipboard,
    runDropTarget,
  ])
    start();

  await attempt(handOverSnapshots);
  await attempt(async () => {
    const { startFiles, isFirstLaunch, ...session } = await answerForWindow(api.host.start.$post());
    useSession.setState(session);
    useTour.setState({ isOffered: isFirstLaunch });
    const sample = isFirstLaunch ? session.samples.slice(0, 1).map(({ path }) => path) : [];
    if (reloaded) await openEach(reloaded.paths, reloaded.shown);
    else await openPaths(startFiles.length > 0 ? startFiles : sample);
  });
  useSession.setState({ isStarted: true });
}
