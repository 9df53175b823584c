import { requireScp } from '../../documents/paths.ts';
import { isBreed } from '../../engine/controller/document.ts';
import { looksLikeSameSpecies } from '../../engine/controller/species.ts';
import { InputError } from '../../engine/errors.ts';
import { baseName } from '../../formats/file-names.ts';
import { GAME_EXTENSIONS } from '../../formats/pe/names.ts';
import { currentGraphs, edit, markSaved } from '../scope/document.ts';
import { currentFile, decodeSpecies, updateFile } from '../scope/file.ts';
import { loadFrames, useFrames } from '../scope/frames.ts';
import { resetGraph } from '../scope/graph-view.ts';
import { notify } from '../scope/notices.ts';
import { openPreview } from '../scope/preview.ts';
import { inThisScope } from '../scope/scope.ts';
import { fetchFiles } from './fetching.ts';
import { CONTROLLER_EXTENSIONS, pickPath } from './pick.tsx';
import { chooseResource } from './resources.tsx';

export async function adoptFrames(framesPath: string): Promise<void> {
  await loadFrames(framesPath);
  const { files, faults } = useFrames.getState();
  if (!files?.bdts.some(Boolean)) {
    await loadFrames(currentFile()?.framesPath ?? null);
    throw new Error(
      files ? `${baseName(framesPath)}: none of its .bdt files came with it` : faults[0],
    );
  }
  updateFile({ framesPath });
  // The project has to be saved for the frames to be found next time.
  markSaved(null);
}

export async function locateFrames(): Promise<void> {
  const picked = await pickPath({
    mode: 'open',
    title: 'Locate the frames (a game file, or a .bhd with its .bdt files beside it)',
    extensions: ['bhd', ...GAME_EXTENSIONS],
  });
  const path = await inThisScope(chooseResource(picked, 'bhd'));
  if (path) await adoptFrames(path);
}

export async function chooseSpecies(): Promise<void> {
  const picked = await pickPath({
    mode: 'open',
    title: 'Choose the species SCP',
    extensions: CONTROLLER_EXTENSIONS,
  });
  const path = await inThisScope(chooseResource(picked, 'scp'));
  if (!path) return;
  const opened = await inThisScope(fetchFiles(path, true));
  requireScp(opened.path, path, 'be a species');
  const parent = decodeSpecies(opened);
  if (opened.path === currentFile()?.path)
    throw new InputError(path, null, 'a file cannot be its own species');
  if (isBreed(parent.controller))
    throw new InputError(path, null, 'this is a breed too: it has no action 0');
  if (!looksLikeSameSpecies(parent.controller, currentGraphs().controller)) {
    notify(
      `${baseName(path)} has other neutral and wildcard states than this breed. It may be another species.`,
      'error',
    );
  }
  edit('Choose species', (document) => ({ ...document, parent }));
  openPreview(currentGraphs(), undefined);
  resetGraph();
  if (opened.framesPath && !useFrames.getState().frames) await adoptFrames(opened.framesPath);
}
