import { realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { kindOf, modelKindOf } from '../../formats/identify/kind.ts';
import type { LoadedModel, ReadResource } from '../../formats/model/loaded.ts';
import { findIgnoringCase, isInside, readSource } from './disk.ts';
import { refuseForeign } from './identify.ts';

/** Finds each step of a path whatever its letter case, as a model made on Windows expects. */
async function findBelow(folder: string, path: string): Promise<string | null> {
  let found: string | null = folder;
  for (const name of path.split('/').filter((step) => step !== '' && step !== '.'))
    found = found && (await findIgnoringCase(join(found, name)));
  return found;
}

function resourcesBeside(modelPath: string): ReadResource {
  return async (path) => {
    const folder = await realpath(dirname(modelPath));
    const found = await findBelow(folder, path);
    const real = found && found !== folder && (await realpath(found).catch(() => null));
    if (!real) return 'missing';
    if (!isInside(folder, real)) return 'outside';
    return (await stat(real)).isFile()
      ? (await readSource(real, LIMITS.modelBytes)).bytes
      : 'missing';
  };
}

async function loadDraco(): Promise<unknown> {
  return (await import('draco3dgltf')).default.createDecoderModule();
}

export async function readModel(path: string): Promise<LoadedModel> {
  const file = await readSource(path, LIMITS.modelBytes);
  if (!kindOf(file)) await refuseForeign(file);
  if (modelKindOf(file) === 'bbmodel')
    return (await import('../../formats/bbmodel/read.ts')).readBbmodel(file);
  const { readGltf } = await import('../../formats/gltf/read.ts');
  return readGltf(file, resourcesBeside(path), loadDraco);
}

/** The files that a model reads, each under its path from the model's folder. */
export async function readResources(path: string): Promise<SourceFile[]> {
  const read = resourcesBeside(path);
  const files: SourceFile[] = [];
  for (const name of (await readModel(path)).resources) {
    const bytes = await read(name);
    if (typeof bytes !== 'string') files.push({ name, bytes });
  }
  return files;
}
