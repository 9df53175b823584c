import { MODEL_EXTENSIONS, baseName, sidecarNameOf } from '../../formats/file-names.ts';
import type { SentController } from '../../main/api/file-routes.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { answer, api } from '../scope/api.ts';
import { ask } from '../scope/ask.tsx';
import { folderOf } from '../scope/file.ts';
import { notify } from '../scope/notices.ts';
import { writeAsking } from './in-the-way.ts';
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
  // Nothing is expected there, so whatever is there is asked about.
  const expected = { controller: '', project: null };
  const saved = await writeAsking('Saving…', (agreed) =>
    answer(api.files.save.$post({ json: { ...json, expected, agreed } })),
  );
  if (saved?.written.length) notify(`Wrote ${listOf(saved.written.map(baseName))} to ${folder}.`);
  else if (saved) notify(`The files in ${folder} say this already.`);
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
