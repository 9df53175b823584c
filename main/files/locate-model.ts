import { basename, dirname } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { readSidecar } from '../../formats/clips/read.ts';
import { EMPTY_SIDECAR } from '../../formats/clips/write.ts';
import {
  MODEL_EXTENSIONS,
  PROJECT_EXTENSION,
  SIDECAR_SUFFIX,
  baseName,
  isBlockbenchName,
  isModelName,
  modelStemOf,
  stemOf,
} from '../../formats/project/file-names.ts';
import { readProject } from '../../formats/project/project.ts';
import { encodeText } from '../../formats/text.ts';
import { findIgnoringCase, namesIn, readSource } from './disk.ts';
import { readModel } from './model-files.ts';

/** The models in a folder that have this stem, in the order of `MODEL_EXTENSIONS`. */
async function modelsCalled(stem: string, names: readonly string[]): Promise<string[]> {
  const found = MODEL_EXTENSIONS.map((ending) => findIgnoringCase(`${stem}.${ending}`, names));
  return (await Promise.all(found)).filter((path) => path !== null);
}

/** Null where the file cannot be read. Opening it says why. */
function readOrNull<Value>(path: string, read: (file: SourceFile) => Value): Promise<Value | null> {
  return readSource(path, LIMITS.textBytes)
    .then(read)
    .catch(() => null);
}

/** The model that knows most of a sidecar's clips, with any that has the very same clips: itself in another format. */
async function ownersByClips(sidecarPath: string, models: readonly string[]): Promise<string[]> {
  const entries = (await readOrNull(sidecarPath, readSidecar))?.entries ?? [];
  const candidates = [];
  for (const path of models) {
    const model = await readModel(path).catch(() => null);
    const clips = model?.skeleton.animations.map(({ name }) => name).sort() ?? [];
    const known = entries.filter(({ name }) => clips.includes(name)).length;
    candidates.push({ path, known, clips: JSON.stringify(clips) });
  }
  const [best] = candidates.toSorted((one, other) => other.known - one.known);
  return candidates.filter(({ clips }) => clips === best?.clips).map(({ path }) => path);
}

/**
 * What the names of a model's sidecar and project start with: `dir/pup` for `dir/pup.glb`. Where two
 * models differ only in their extension, that belongs to one of them, and the other's is `dir/pup.bbmodel`.
 */
export async function stemOfCompanions(modelPath: string): Promise<string> {
  const [stem, names] = [stemOf(modelPath), await namesIn(dirname(modelPath))];
  const find = (path: string): Promise<string | null> => findIgnoringCase(path, names);
  const isThis = (path: string): boolean =>
    baseName(path).toLowerCase() === basename(modelPath).toLowerCase();

  if (await find(modelPath + SIDECAR_SUFFIX)) return modelPath;
  const [models, rivals]: [string[], string[]] = [[], []];
  for (const model of await modelsCalled(stem, names)) {
    if (!isThis(model) && (await find(model + SIDECAR_SUFFIX))) continue;
    models.push(model);
    if (!isThis(model)) rivals.push(model);
  }
  if (rivals.length === 0) return stem;

  const [projectPath, sidecarPath] = [
    await find(stem + PROJECT_EXTENSION),
    await find(stem + SIDECAR_SUFFIX),
  ];
  const named = projectPath && (await readOrNull(projectPath, readProject))?.model;
  const namedModel = named && (await find(`${dirname(modelPath)}/${baseName(named)}`));
  const isOwner =
    namedModel && models.includes(namedModel)
      ? isThis(namedModel)
      : sidecarPath
        ? (await ownersByClips(sidecarPath, models)).some(isThis)
        : // A game's runtime looks for a glTF's sidecar under the short name.
          !isBlockbenchName(modelPath) || rivals.every(isBlockbenchName);
  return isOwner ? stem : modelPath;
}

export async function sidecarPathFor(modelPath: string): Promise<string> {
  const wanted = (await stemOfCompanions(modelPath)) + SIDECAR_SUFFIX;
  return (await findIgnoringCase(wanted)) ?? wanted;
}

/** A model with no sidecar gets an empty one, which is not on disk until it is saved. */
export async function readSidecarOf(
  modelPath: string,
): Promise<{ file: SourceFile; isNew: boolean }> {
  const path = await sidecarPathFor(modelPath);
  return (await findIgnoringCase(path))
    ? { file: await readSource(path, LIMITS.textBytes), isNew: false }
    : { file: { name: path, bytes: encodeText(EMPTY_SIDECAR) }, isNew: true };
}

export async function modelOfSidecar(sidecarPath: string): Promise<string> {
  const [stem, names] = [modelStemOf(sidecarPath), await namesIn(dirname(sidecarPath))];
  const spelledOut = isModelName(stem) && (await findIgnoringCase(stem, names));
  if (spelledOut) return spelledOut;
  for (const model of await modelsCalled(stem, names))
    if ((await stemOfCompanions(model)) !== model) return model;
  await readSource(sidecarPath, LIMITS.textBytes);
  throw new InputError(
    sidecarPath,
    null,
    `its model was not found: there is no ${stem}.glb or .gltf`,
  );
}
