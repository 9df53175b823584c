import { toBase64 } from '@exodus/bytes/base64.js';
import { addBbmodelAnimations } from '../formats/bbmodel/add-animations.ts';
import type { SourceFile } from '../formats/binary.ts';
import { addGltfAnimations } from '../formats/gltf/add-animations.ts';
import { modelKindOf } from '../formats/identify/kind.ts';
import { encodeText } from '../formats/text.ts';
import type { Animation, Skeleton } from '../runtime/clips/model.ts';
import type { ExportFile, ExportSource } from './exporter.ts';

export function binaryFile({ name, bytes }: SourceFile): ExportFile {
  return { name, text: toBase64(bytes), isBase64: true };
}

/** The model's file, in its own format, with further clips. All else in it stays as it is. */
export function withAnimations(
  file: SourceFile,
  skeleton: Skeleton,
  animations: readonly Animation[],
): Uint8Array {
  return modelKindOf(file) === 'bbmodel'
    ? encodeText(addBbmodelAnimations(file, skeleton, animations))
    : addGltfAnimations(file, animations);
}

/** That model under a name, with the files that it reads. */
export async function modelCopy(
  source: ExportSource,
  skeleton: Skeleton,
  animations: readonly Animation[],
  name: string,
): Promise<ExportFile[]> {
  const bytes = withAnimations(await source.modelFile(), skeleton, animations);
  return [{ name, bytes }, ...(await source.modelResources())].map(binaryFile);
}
