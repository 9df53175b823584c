import { toBase64 } from '@exodus/bytes/base64.js';
import { baseName, isBlockbenchName, stemOf } from '../../../formats/file-names.ts';
import { encodeText } from '../../../formats/text.ts';
import { DEFAULT_MODULES, modelId } from '../../../targets/fmm/simulation/species.ts';
import { newSpecies } from '../../../targets/fmm/species/write.ts';
import { adopt } from '../../files/adopt.ts';
import { settleTabOf } from '../../files/close.ts';
import { decodeFiles } from '../../files/fetching.ts';
import { openPath } from '../../files/open.ts';
import { pickPath } from '../../files/pick.tsx';
import { answer, api } from '../../scope/api.ts';
import { markSaved } from '../../scope/document.ts';
import { currentFile } from '../../scope/file.ts';
import { askPetOptions } from './PetOptions.tsx';

export async function openPluginFolder(): Promise<void> {
  const folder = await pickPath({
    mode: 'folder',
    title: 'Open the folder that holds models and pet_behaviors',
    extensions: [],
  });
  if (folder) await openPath(folder);
}

/** From the open Blockbench model, or else one that the user picks. */
export async function newPetFromModel(): Promise<void> {
  const open = currentFile()?.modelPath;
  const modelPath =
    open && isBlockbenchName(open)
      ? open
      : await pickPath({
          mode: 'open',
          title: 'Choose the pet’s Blockbench model',
          extensions: ['bbmodel', 'fmmodel'],
        });
  if (!modelPath) return;
  const stem = stemOf(baseName(modelPath));
  const options = await askPetOptions(modelPath);
  if (!options) return;
  const { name, locomotion } = options;
  const draft = await answer(api.pets.draft.$post({ json: { modelPath, name } }));
  const modules = DEFAULT_MODULES[locomotion].map((module) => ({ name: module }));
  const text = newSpecies({ model: modelId(stem), name, locomotion, modules });
  const opened = await decodeFiles({ ...draft, base64: toBase64(encodeText(text)) });
  if (!(await settleTabOf(opened))) return;
  adopt(opened);
  markSaved(null);
}
