import { basename, dirname } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import {
  MODEL_EXTENSIONS,
  PROJECT_EXTENSION,
  SIDECAR_SUFFIX,
  baseName,
  isBlockbenchName,
  isModelName,
  modelStemOf,
  stemOf,
} from '../../formats/file-names.ts';
import { readProject } from '../../formats/project/project.ts';
import { readSidecar } from '../../formats/sidecar/read.ts';
import { EMPTY_SIDECAR } from '../../formats/sidecar/write.ts';
import { encodeText } from '../../formats/text.ts';
import { findIgnoringCase, namesIn, readSource } from './disk.ts';
import { modelKindAt } from './identify.ts';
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

/** The models that know most of a sidecar's clips, each with all of its own. */
async function bestByClips(
  sidecarPath: string,
  models: readonly string[],
): Promise<{ path: string; clips: string }[]> {
  const entries = (await readOrNull(sidecarPath, readSidecar))?.entries ?? [];
  const candidates = [];
  for (const path of models) {
    const model = await readModel(path).catch(() => null);
    const clips = model?.skeleton.animations.map(({ name }) => name).sort() ?? [];
    const known = entries.filter(({ name }) => clips.includes(name)).length;
    candidates.push({ path, known, clips: JSON.stringify(clips) });
  }
  const most = Math.max(...candidates.map(({ known }) => known));
  return candidates.filter(({ known }) => known === most);
}

/**
 * What the names of a model's sidecar and project start with: `dir/pup` for `dir/pup.glb`. Where two
 * models differ only in their extension, that belongs to one of them, and the other's is `dir/pup.bbmodel`.
 * A model under any other name, such as `dir/pup.bak`, keeps its whole name.
 */
export async function stemOfCompanions(
  modelPath: string,
  warnings: string[] = [],
): Promise<string> {
  if (!isModelName(modelPath)) return modelPath;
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
  // A model with the very same clips is the owner itself in another format, and shares them.
  async function ownsByClips(sidecar: string): Promise<boolean> {
    const [owner, ...others] = await bestByClips(sidecar, models);
    const rival = others.find(({ clips }) => clips !== owner?.clips);
    if (owner && rival)
      warnings.push(
        `${sidecar}: its clips fit both ${baseName(owner.path)} and ${baseName(rival.path)}, and it is taken as the first one's. If it is the other's, rename it ${baseName(rival.path)}${SIDECAR_SUFFIX}; if not, rename that model`,
      );
    return [owner, ...others].some((one) => one && one.clips === owner?.clips && isThis(one.path));
  }
  const isOwner =
    namedModel && models.includes(namedModel)
      ? isThis(namedModel)
      : sidecarPath
        ? await ownsByClips(sidecarPath)
        : // A game's runtime looks for a glTF's sidecar under the short name.
          !isBlockbenchName(modelPath) || rivals.every(isBlockbenchName);
  return isOwner ? stem : modelPath;
}

export async function sidecarPathFor(modelPath: string, warnings?: string[]): Promise<string> {
  const wanted = (await stemOfCompanions(modelPath, warnings)) + SIDECAR_SUFFIX;
  return (await findIgnoringCase(wanted)) ?? wanted;
}

/** A model with no sidecar gets an empty one, which is not on disk until it is saved. */
export async function readSidecarOf(
  modelPath: string,
  warnings?: string[],
): Promise<{ file: SourceFile; isNew: boolean }> {
  const path = await sidecarPathFor(modelPath, warnings);
  return (await findIgnoringCase(path))
    ? { file: await readSource(path, LIMITS.textBytes), isNew: false }
    : { file: { name: path, bytes: encodeText(EMPTY_SIDECAR) }, isNew: true };
}

export async function modelOfSidecar(sidecarPath: string): Promise<string> {
  const [stem, names] = [modelStemOf(sidecarPath), await namesIn(dirname(sidecarPath))];
  const spelledOut = await findIgnoringCase(stem, names);
  if (spelledOut && isModelName(spelledOut)) return spelledOut;
  for (const model of await modelsCalled(stem, names))
    if ((await stemOfCompanions(model)) !== model) return model;
  if (spelledOut && modelKindAt(spelledOut)) return spelledOut;
  await readSource(sidecarPath, LIMITS.textBytes);
  throw new InputError(
    sidecarPath,
    null,
    `its model was not found: there is no ${stem}.glb or .gltf`,
  );
}
