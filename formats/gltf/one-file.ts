import * as z from 'zod';
import { ByteWriter, type SourceFile } from '../binary.ts';
import { dataUriBytes } from '../model/data-uri.ts';
import { writeGlb } from './add-animations.ts';
import { openContainer } from './container.ts';
import { resourcePathOf } from './resources.ts';

const linked = z
  .array(z.looseObject({ uri: z.string().optional(), mimeType: z.string().optional() }))
  .optional();
const view = z.looseObject({ buffer: z.number(), byteOffset: z.number().optional() });
export const packingSchema = z.looseObject({
  nodes: z
    .array(z.looseObject({ skin: z.number().optional(), children: z.array(z.number()).optional() }))
    .default([]),
  scenes: z.array(z.looseObject({ nodes: z.array(z.number()).optional() })).optional(),
  scene: z.number().optional(),
  bufferViews: z
    .array(view.extend({ extensions: z.record(z.string(), view.partial()).optional() }))
    .default([]),
  extensionsUsed: z.array(z.string()).optional(),
  buffers: linked,
  images: linked,
  textures: z
    .array(z.looseObject({ source: z.number().optional(), extensions: z.unknown().optional() }))
    .optional(),
});

const IMAGE_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  ktx2: 'image/ktx2',
};

const WHITE_PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==';

/** Moves each buffer and image that has a URI into the one binary chunk, which it returns. */
export function packedInto(
  gltf: z.infer<typeof packingSchema>,
  binary: Uint8Array | undefined,
  resources: readonly SourceFile[],
): Uint8Array {
  const chunk = new ByteWriter();
  const bytesAt = (uri: string): Uint8Array | undefined =>
    /^data:/i.test(uri)
      ? dataUriBytes(uri)
      : resources.find(({ name }) => name === resourcePathOf(uri))?.bytes;
  function append(bytes: Uint8Array): number {
    const offset = chunk.length;
    chunk.bytes(bytes);
    chunk.bytes(new Uint8Array(-bytes.length & 3));
    return offset;
  }
  // A buffer with no bytes is where compressed views are unpacked to, and has to stay.
  const kept: object[] = [];
  const moves = (gltf.buffers ?? []).map((buffer, index) => {
    const bytes =
      buffer.uri === undefined ? (index === 0 ? binary : undefined) : bytesAt(buffer.uri);
    return bytes ? { buffer: 0, by: append(bytes) } : { buffer: kept.push(buffer), by: 0 };
  });
  for (const part of gltf.bufferViews.flatMap((one) => [
    one,
    ...Object.values(one.extensions ?? {}),
  ])) {
    const move = moves[part.buffer ?? -1];
    if (move)
      Object.assign(part, { buffer: move.buffer, byteOffset: (part.byteOffset ?? 0) + move.by });
  }
  for (const image of gltf.images ?? []) {
    const { uri = '' } = image;
    const bytes = uri && bytesAt(uri);
    if (!bytes) continue;
    const kind = /^data:image\/(\w+)/i.exec(uri)?.[1] ?? uri.split('.').at(-1) ?? '';
    const bufferView =
      gltf.bufferViews.push({ buffer: 0, byteOffset: append(bytes), byteLength: bytes.length }) - 1;
    Object.assign(image, {
      uri: undefined,
      bufferView,
      mimeType: image.mimeType ?? IMAGE_TYPES[kind.toLowerCase()] ?? 'image/png',
    });
  }
  Object.assign(gltf, { buffers: [{ byteLength: chunk.length }, ...kept] });
  return chunk.finish();
}

/** A .glb or .gltf as one .glb that reads no other file. */
export function asOneGlb(file: SourceFile, resources: readonly SourceFile[]): Uint8Array {
  const { gltf, binary } = openContainer(file, packingSchema);
  // Blockbench can write a texture with no image, for which Godot refuses the whole model.
  for (const texture of gltf.textures ?? [])
    if (!texture.extensions) texture.source ??= (gltf.images ??= []).push({ uri: WHITE_PIXEL }) - 1;
  const packed = packedInto(gltf, binary, resources);
  return writeGlb(gltf, packed);
}

export function extensionsOf(file: SourceFile): string[] {
  return openContainer(file, packingSchema).gltf.extensionsUsed ?? [];
}

/** A .glb whose animations have other names. */
export function withAnimationNames(
  file: SourceFile,
  nameOf: (index: number, name: string) => string,
): Uint8Array {
  const { gltf, binary } = openContainer(
    file,
    z.looseObject({
      animations: z.array(z.looseObject({ name: z.string().optional() })).default([]),
    }),
  );
  return writeGlb(
    {
      ...gltf,
      animations: gltf.animations.map((one, index) => ({
        ...one,
        name: nameOf(index, one.name ?? ''),
      })),
    },
    binary,
  );
}
