import { readResources } from '../../main/files/model-files.ts';
import { readFileSync } from 'node:fs';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { asInEditor, load } from '../../main/cli/load.ts';
import { CreatureModel } from '../../runtime/three/index.ts';
import { creatureFiles } from '../../targets/creature/files.ts';

/** What an engine's exporter needs, for a model on disk. */
export async function engineSource(path, change = (document) => document) {
  const loaded = asInEditor(await load(path));
  const document = change(loaded.document);
  return {
    document,
    clips: clipSetOf(loaded.model.skeleton, document.model),
    rule: 'flagged',
    subjectPath: path,
    modelFile: async () => ({ name: path, bytes: readFileSync(path) }),
    modelResources: () => readResources(path),
    surface: async () => loaded.model.surface,
  };
}

/** The model and the creature file that an engine's export holds. */
export async function shipped(path, change?) {
  const source = await engineSource(path, change);
  const { model, creature } = await creatureFiles(source, source.clips);
  const { document, clips: set } = source;
  return { document, set, glb: model.bytes.slice(), file: JSON.parse(creature.text) };
}

/** Without its textures, which Node cannot decode. */
export function parsedInThree(glb) {
  const loader = new GLTFLoader().register(() => ({
    name: 'no-textures',
    loadTexture: async () => null,
  }));
  return loader.parseAsync(glb.buffer, '');
}

export async function modelInThree({ file, glb }) {
  return CreatureModel.from(file, await parsedInThree(glb));
}
