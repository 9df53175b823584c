import { liveStates } from '../../engine/controller/document.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import type { Behavior, BehaviorPart } from '../../runtime/behavior/model.ts';
import { nodesOf } from '../../runtime/behavior/nodes.ts';
import { findAction } from '../../runtime/controller/model.ts';
import { answer, api } from '../api.ts';
import { runBaseline } from '../changes/baseline.ts';
import { runBench } from '../clips/bench.ts';
import { runWorkspace } from '../clips/workspace.ts';
import { behaviorCommands } from '../commands/behavior-commands.ts';
import { clipCommands } from '../commands/clip-commands.ts';
import { editCommands } from '../commands/edit-commands.tsx';
import { fileCommands } from '../commands/file-commands.ts';
import { runMenus } from '../commands/menus.ts';
import { petCommands } from '../commands/pet-commands.ts';
import { previewCommands } from '../commands/preview-commands.ts';
import { registerCommands } from '../commands/registry.ts';
import { runShortcuts } from '../commands/shortcuts.ts';
import { viewCommands } from '../commands/view-commands.tsx';
import { runClipboard } from '../editing/clipboard.ts';
import { handOverSnapshots } from '../files/browser-store.ts';
import { runDropTarget } from '../files/drop.ts';
import { currentFile, isDirty, pathToReopen, useFile } from '../files/file.ts';
import { runHostEvents } from '../files/host-events.ts';
import { openPaths } from '../files/open.ts';
import { runRecovery } from '../files/recovery.ts';
import { runGraph } from '../graph/follow.ts';
import { helpCommands } from '../help/help-commands.tsx';
import { useTour } from '../help/tour.ts';
import { runPetModel } from '../pets/model.ts';
import { runLive } from '../run/run.ts';
import { soundCommands } from '../sound/sound-commands.ts';
import { runSoundList } from '../sound/sound-list.ts';
import { runSpeaker } from '../sound/speaker.ts';
import { lookCommands } from '../stage/look-commands.ts';
import { runPainting } from '../stage/model/painting.ts';
import { runAnalysis } from '../state/analysis.ts';
import { currentController, useDocumentStore } from '../state/document.ts';
import { runLook } from '../state/look.ts';
import { useMode } from '../state/mode.ts';
import { attempt } from '../state/notices.ts';
import { runPlayback } from '../state/playback.ts';
import { runPreview } from '../state/preview.ts';
import { select, selectedCount, useSelection } from '../state/selection.ts';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view.ts';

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
