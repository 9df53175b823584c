import { fromBase64 } from '@exodus/bytes/base64.js';
import { graphsOf, sandboxOf } from '../../documents/kinds.ts';
import { lacksSidecar, pathToReopen, type DocumentPaths } from '../../documents/paths.ts';
import type { Labels } from '../../engine/controller/document.ts';
import { baseName } from '../../formats/file-names.ts';
import type { OpenedFiles } from '../../main/api/file-routes.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { useAids } from '../scope/aids.ts';
import { can, startWith } from '../scope/document.ts';
import { fileIn, useFile, type OpenFile } from '../scope/file.ts';
import { loadFrames } from '../scope/frames.ts';
import { resetGraph, whenLaidOut } from '../scope/graph-view.ts';
import { useModel } from '../scope/model.ts';
import { notify } from '../scope/notices.ts';
import { showInCode } from '../scope/pet.ts';
import { usePlayback } from '../scope/playback.ts';
import { openPreview } from '../scope/preview.ts';
import { goLive } from '../scope/run.ts';
import { inThisScope, type Scope } from '../scope/scope.ts';
import { openTab, useTabs } from '../scope/tabs.ts';
import { showTab, showWorkspace, useView } from '../scope/view.ts';
import type { DecodedFiles } from './fetching.ts';

/** The tab that has these files open. Of two, as after Save As, the one that is shown. */
export function tabOf(files: DocumentPaths): Scope | undefined {
  const { tabs, shown } = useTabs.getState();
  return [shown, ...tabs].find((tab) => {
    const file = fileIn(tab);
    return file?.projectPath === files.projectPath && pathToReopen(file) === pathToReopen(files);
  });
}

function fileOf(opened: DecodedFiles, id: string): OpenFile {
  const { path, projectPath, framesPath, modelKind, pet, hashes, isCopy, project, document } =
    opened;
  return {
    id,
    path,
    projectPath,
    framesPath,
    modelPath: opened.modelPath ?? null,
    modelKind,
    pet,
    gameFile: opened.gameFile ?? null,
    hashes,
    isCopy,
    hasBrokenProject: opened.hasBrokenProject,
    encoding: opened.encoding,
    project,
    onDisk: lacksSidecar(opened) ? null : { bytes: fromBase64(opened.base64), document },
  };
}

/** Shows what the document is best seen doing: its clips, its behavior, or the route that it was saved on. */
function setTheScene({ document, project }: DecodedFiles): void {
  if (can('controller')) {
    openPreview(graphsOf(document), project?.preview);
    resetGraph();
  }
  if (can('clips') && graphsOf(document).controller.actions.length === 0) {
    showWorkspace('clips');
    usePlayback.setState({ isPlaying: true });
  } else if (sandboxOf(document) && (!project?.preview || project.preview.live)) {
    goLive();
  }
}

/** Opens these files in a new tab, or in the place of the one that has them. That one's edits have to be settled first. */
export function adopt(opened: DecodedFiles, id: string = crypto.randomUUID()): void {
  const { document, fetched, framesPath, pet } = opened;
  const replaced = tabOf(opened);
  const earlierView = replaced && useView.of(replaced).getState();
  openTab(() => {
    useFile.setState({ file: fileOf(opened, id) });
    startWith(document);
    useModel.setState({ ...fetched });
    // On a server the plugin sets a pet's speed, so its sliding feet are only a distraction.
    useAids.setState({ showsFootprints: !pet && opened.modelKind !== 'bbmodel' });
    // Megabytes of frames would hold up the graph, which is laid out below and needs none of them.
    void loadFrames(framesPath, () => inThisScope(Promise.resolve()).then(whenLaidOut));
  }, replaced);
  setTheScene(opened);
  if (earlierView?.workspace === useView.getState().workspace) showTab(earlierView.tab);
  if (pet?.openedModule) showInCode({ file: pet.openedModule });
  for (const warning of [...opened.warnings, ...renamingsByText(opened, graphsOf(document).labels)])
    notify(warning, 'error');
}

/** `x.scp` and `x.scp.txt` share a project, and a name given in one may be stale in the other. */
function renamingsByText({ path, project }: OpenedFiles, labels: Labels): string[] {
  const changes = (['states', 'actions'] as const).flatMap((kind) =>
    Object.entries(project?.[kind] ?? {}).flatMap(([number, { name }]) => {
      const inText = labels[kind][Number(number)]?.name;
      return name && inText && inText !== name ? [`“${inText}” for “${name}”`] : [];
    }),
  );
  if (changes.length === 0) return [];
  return [
    `${baseName(path)} has other names than its project: ${listOf(changes, 3)}. Saving keeps those of the text.`,
  ];
}
