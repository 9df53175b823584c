import type { BehaviorPart } from '../../engine/behavior/part.ts';
import { liveStates } from '../../engine/controller/document.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import type { Behavior } from '../../runtime/behavior/model.ts';
import { nodesOf } from '../../runtime/behavior/nodes.ts';
import { findAction } from '../../runtime/controller/model.ts';
import { behaviorCommands } from '../features/behavior/behavior-commands.ts';
import { clipCommands } from '../features/clips/clip-commands.ts';
import { runWorkspace } from '../features/clips/workspace.ts';
import { helpCommands } from '../features/help/help-commands.tsx';
import { useTour } from '../features/help/tour.ts';
import { petCommands } from '../features/pets/pet-commands.ts';
import { soundCommands } from '../features/sound/sound-commands.ts';
import { runSpeaker } from '../features/sound/speaker.ts';
import { lookCommands } from '../features/stage/look-commands.ts';
import { previewCommands } from '../features/timeline/preview-commands.ts';
import { handOverSnapshots } from '../files/browser-store.ts';
import { runDropTarget } from '../files/drop.ts';
import { runHostEvents } from '../files/host-events.ts';
import { openPaths } from '../files/open.ts';
import { runRecovery } from '../files/recovery.ts';
import { runAnalysis } from '../scope/analysis.ts';
import { answer, api } from '../scope/api.ts';
import { runBaseline } from '../scope/baseline.ts';
import { runBench } from '../scope/bench.ts';
import { currentController, useDocumentStore } from '../scope/document.ts';
import { currentFile, isDirty, pathToReopen, useFile } from '../scope/file.ts';
import { runGraph } from '../scope/graph-following.ts';
import { runLook } from '../scope/look.ts';
import { useMode } from '../scope/mode.ts';
import { attempt } from '../scope/notices.ts';
import { runPetModel } from '../scope/pet-model.ts';
import { runPlayback } from '../scope/playback.ts';
import { runPreview } from '../scope/preview.ts';
import { runLive } from '../scope/run.ts';
import { select, selectedCount, useSelection } from '../scope/selection.ts';
import { useSession } from '../scope/session.ts';
import { runSoundList } from '../scope/sound-list.ts';
import { useView } from '../scope/view.ts';
import { runMenus } from '../views/commands/menus.ts';
import { registerCommands } from '../views/commands/registry.ts';
import { runShortcuts } from '../views/commands/shortcuts.ts';
import { runPainting } from '../views/stage/model/painting.ts';
import { runClipboard } from './clipboard.ts';
import { editCommands } from './edit-commands.tsx';
import { fileCommands } from './file-commands.ts';
import { viewCommands } from './view-commands.tsx';

/** Per tab, so that reloading the page opens the same file. */
const OPEN_FILE_KEY = 'openFile';

function runWindow(): void {
  const showTitle = (): void => {
    const file = currentFile();
    document.title = file
      ? `${isDirty() ? '• ' : ''}${labelOfPath(file.modelPath ?? file.path)} – Segue`
      : 'Segue';
  };
  useDocumentStore.subscribe(showTitle);
  useFile.subscribe(({ file }) => {
    showTitle();
    if (!file) useView.setState({ enlarged: null });
    sessionStorage.setItem(OPEN_FILE_KEY, file ? pathToReopen(file) : '');
  });
  useSession.subscribe(
    ({ settings }) => (document.documentElement.dataset.theme = settings.theme ?? 'dark'),
  );
}

/** An undo or a deletion can take away what is selected. */
function runSelection(): void {
  useDocumentStore.subscribe(({ document }) => {
    const selection = useSelection.getState();
    const live = new Set(selection.states.length > 0 ? liveStates(document) : []);
    const kept = {
      states: selection.states.filter((state) => live.has(state)),
      actions: selection.actions.filter((id) => findAction(currentController(), id)),
    };
    if (selectedCount(kept) < selectedCount(selection)) select(kept);
    if (selection.part && !hasPart(document.behavior, selection.part)) select({});
  });
}

function hasPart(behavior: Behavior | undefined, part: BehaviorPart): boolean {
  if (part.kind === 'node') return nodesOf(behavior).some(({ name }) => name === part.name);
  if (part.kind === 'brain') return behavior !== undefined;
  if (part.kind === 'module') return behavior?.brain.kind === 'pet';
  if (behavior?.brain.kind !== 'machine') return false;
  return part.kind === 'any' || part.index < behavior.brain.transitions.length;
}

/** The timeline suits a route and the debugger a run, so the dock changes between those two by itself. */
function runDockTab(): void {
  useMode.subscribe(({ isLive }) => {
    if (useView.getState().tab === (isLive ? 'timeline' : 'debugger'))
      useView.setState({ tab: isLive ? 'debugger' : 'timeline' });
  });
}

export async function startEditor(): Promise<void> {
  const reloaded = sessionStorage.getItem(OPEN_FILE_KEY);
  registerCommands(
    fileCommands,
    editCommands,
    viewCommands,
    previewCommands,
    soundCommands,
    lookCommands,
    clipCommands,
    behaviorCommands,
    petCommands,
    helpCommands,
  );
  const services = [
    runWindow,
    runSelection,
    runPlayback,
    runLive,
    runBench,
    runPainting,
    runPetModel,
    runLook,
    runSoundList,
    runSpeaker,
    runWorkspace,
    runPreview,
    runDockTab,
    runAnalysis,
    runGraph,
    runBaseline,
    runRecovery,
    runMenus,
    runShortcuts,
    runClipboard,
    runDropTarget,
    runHostEvents,
  ];
  for (const run of services) run();

  await attempt(handOverSnapshots);
  await attempt(async () => {
    const { startFiles, isFirstLaunch, ...session } = await answer(api.host.start.$post());
    useSession.setState(session);
    useTour.setState({ isOffered: isFirstLaunch });
    const sample = isFirstLaunch ? session.samples.slice(0, 1).map(({ path }) => path) : [];
    const paths =
      reloaded === null
        ? startFiles.length > 0
          ? startFiles
          : sample
        : [reloaded].filter(Boolean);
    if (paths.length > 0) await openPaths(paths);
  });
  useSession.setState({ isStarted: true });
}
