import type { HostEvent } from '../../main/api/host.ts';
import { sameItems } from '../../runtime/common/collections.ts';
import { CONNECTION_LOST, api, useConnection } from '../scope/api.ts';
import { can } from '../scope/document.ts';
import { currentFile, fileIn, useFile, type OpenFile } from '../scope/file.ts';
import { jsonLines } from '../scope/json-lines.ts';
import { useModel } from '../scope/model.ts';
import { attempt, dismissWhere } from '../scope/notices.ts';
import { currentScope } from '../scope/scope.ts';
import { useTabs } from '../scope/tabs.ts';
import { useView } from '../scope/view.ts';
import { runNativeCommand } from '../views/commands/shortcuts.ts';
import { openPaths } from './open.ts';
import { noticeModelChange } from './reload-model.ts';
import { noticePetChange, petPathsToWatch } from './reload-pet.ts';

const RETRY_MILLISECONDS = 1000;
/** One that ends sooner has been refused, and asking again at once would only spin. */
const SHORTEST_STREAM_MILLISECONDS = 100;

function handle(event: HostEvent): void {
  if (event.type === 'command') runNativeCommand(event.id);
  if (event.type === 'open') void attempt(() => openPaths(event.paths), 'file.open');
  const file = currentFile();
  if (event.type === 'changed' && noticeModelChange(event.path, event.hash)) return;
  if (event.type === 'changed' && noticePetChange(event.path)) return;
  // Our own save changes the file too, and may be seen before its answer arrives.
  if (event.type !== 'changed' || !file || useView.getState().busy) return;
  const known = event.path === file.path ? file.hashes.controller : file.hashes.project;
  if (event.hash !== (known || null)) useFile.setState({ changedOnDisk: event.path });
  else if (useFile.getState().changedOnDisk === event.path)
    useFile.setState({ changedOnDisk: null });
}

async function listen(file: OpenFile | null, signal: AbortSignal): Promise<void> {
  const watch =
    file && !file.isCopy
      ? [
          file.path,
          file.projectPath,
          ...useModel.getState().hashes.keys(),
          ...(can('modules') ? petPathsToWatch(file) : []),
        ]
      : [];
  // Only the shown document is watched: a stream starts by saying what each file holds now.
  const editing = useTabs.getState().tabs.flatMap((tab) => fileIn(tab)?.id ?? []);
  const response = await api.host.events.$post({ json: { watch, editing } }, { init: { signal } });
  for await (const event of jsonLines<HostEvent>(response)) if (!signal.aborted) handle(event);
}

async function keepListening(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const started = Date.now();
    await listen(currentFile(), signal).catch(() => null);
    // When a stream ends, trying again at once is what tells that Segue has gone.
    const isWorthWaiting =
      useConnection.getState().isLost || Date.now() - started < SHORTEST_STREAM_MILLISECONDS;
    if (isWorthWaiting) await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/** Listens for native menu commands, files to open, and changes to the shown document's files on disk. */
export function runHostEvents(): void {
  currentScope().whileShown(() => {
    let connection = new AbortController();
    function connect(): void {
      connection.abort();
      connection = new AbortController();
      void keepListening(connection.signal);
    }
    // A module in a folder that had none is in no place that is watched.
    const lookForModules = (): void => void noticePetChange(currentFile()?.path ?? '');
    const dismissLoss = (): void => dismissWhere(({ text }) => text === CONNECTION_LOST);
    connect();
    if (!useConnection.getState().isLost) dismissLoss();
    addEventListener('focus', lookForModules);
    const stops = [
      useConnection.subscribe(({ isLost }) => isLost || dismissLoss()),
      useTabs.subscribe(({ tabs }, before) => tabs !== before.tabs && connect()),
      useFile.subscribe(({ file }, before) => file?.hashes !== before.file?.hashes && connect()),
      useModel.subscribe(
        ({ hashes }, before) =>
          sameItems([...hashes.keys()], [...before.hashes.keys()]) || connect(),
      ),
    ];
    return () => {
      for (const stop of stops) stop();
      removeEventListener('focus', lookForModules);
      connection.abort();
    };
  });
}
