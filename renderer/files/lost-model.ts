import { listOf } from '../../engine/prose.ts';
import { MODEL_EXTENSIONS, baseName, sidecarNameOf } from '../../formats/project/file-names.ts';
import type { SentController } from '../../main/api/file-routes.ts';
import type { Hashes, Saved } from '../../main/files/save.ts';
import { ApiError, answer, api } from '../api.ts';
import { notify } from '../state/notices.ts';
import { ask } from '../ui/ask.tsx';
import { folderOf } from './file.ts';
import { pickPath, resolvePath } from './pick.tsx';

type Edits = Pick<SentController, 'base64' | 'project'>;

/** Writes the sidecar and the project, ready for the model to be put beside them. */
async function writeOut(name: string, { base64, project }: Edits): Promise<void> {
  const title = 'Write the clip settings and the project into this folder';
  const folder = await pickPath({ mode: 'folder', title, extensions: [] });
  if (!folder) return;
  const { path: modelPath } = await resolvePath(folder, name);
  const paths = { path: sidecarNameOf(modelPath), modelPath, projectPath: null };
  const json = { ...paths, base64, project, parentPath: null, framesPath: null };
  const write = (expected: Hashes | null): Promise<Saved> =>
    answer(api.files.save.$post({ json: { ...json, expected } }));
  const saved = await write({ controller: '', project: null }).catch(async (error: unknown) => {
    if (!(error instanceof ApiError) || error.failure.kind !== 'conflict') throw error;
    const question = `That folder has clip settings or a project for ${name}. If you replace them, they are kept in History.`;
    return (await ask('Replace the files there?', question, ['Replace Them'])) && write(null);
  });
  if (saved) notify(`Wrote ${listOf([saved.path, saved.projectPath].map(baseName))} to ${folder}.`);
}

/** Where the model is now. Null if it is gone and the user does not find it. */
export async function findModel(modelPath: string, edits: Edits): Promise<string | null> {
  const name = baseName(modelPath);
  if ((await resolvePath(folderOf(modelPath), name)).kind === 'file') return modelPath;
  const choice = await ask(
    `${name} was not found`,
    `It is no longer in ${folderOf(modelPath)}. Your edits can go with it to its new place, or be written out without it.`,
    ['Write Out My Edits…', 'Locate It…'],
  );
  if (choice === 'Locate It…')
    return pickPath({ mode: 'open', title: `Locate ${name}`, extensions: MODEL_EXTENSIONS });
  if (choice) await writeOut(name, edits);
  return null;
}
