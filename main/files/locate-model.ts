import { dirname } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { EMPTY_SIDECAR } from '../../formats/clips/write.ts';
import { MODEL_EXTENSIONS, modelStemOf, sidecarNameOf } from '../../formats/project/file-names.ts';
import { encodeText } from '../../formats/text.ts';
import { findIgnoringCase, namesIn, readSource } from './disk.ts';

export async function sidecarPathFor(modelPath: string): Promise<string> {
  const wanted = sidecarNameOf(modelPath);
  return (await findIgnoringCase(wanted)) ?? wanted;
}

/** A model with no sidecar gets an empty one, which is not on disk until it is saved. */
export async function readSidecarOf(
  modelPath: string,
): Promise<{ file: SourceFile; isNew: boolean }> {
  const found = await findIgnoringCase(sidecarNameOf(modelPath));
  return found
    ? { file: await readSource(found, LIMITS.textBytes), isNew: false }
    : { file: { name: sidecarNameOf(modelPath), bytes: encodeText(EMPTY_SIDECAR) }, isNew: true };
}

export async function modelOfSidecar(sidecarPath: string): Promise<string> {
  const names = await namesIn(dirname(sidecarPath));
  const candidates = MODEL_EXTENSIONS.map(
    (extension) => `${modelStemOf(sidecarPath)}.${extension}`,
  );
  for (const candidate of candidates) {
    const found = await findIgnoringCase(candidate, names);
    if (found) return found;
  }
  await readSource(sidecarPath, LIMITS.textBytes);
  throw new InputError(
    sidecarPath,
    null,
    `its model was not found: there is no ${candidates[0]} or .gltf`,
  );
}
