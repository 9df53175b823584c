import type * as z from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { errorAt, latin1Text, requireBytes, type SourceFile } from '../binary.ts';
import { readJson } from '../json.ts';

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

function chunksOf(file: SourceFile): Map<string, Uint8Array> {
  const { bytes } = file;
  requireBytes(file, 0, HEADER_BYTES, 'the header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2)
    throw errorAt(file, 4, `this is glTF version ${version}, and only 2.0 can be read`);
  requireBytes(file, 0, length, 'the length in its header');
  const chunks = new Map<string, Uint8Array>();
  for (let at = HEADER_BYTES; at < length && !chunks.has('BIN\0');) {
    requireBytes(file, at, CHUNK_HEADER_BYTES, 'a chunk’s header');
    const type = latin1Text(bytes.subarray(at + 4, at + CHUNK_HEADER_BYTES));
    const [start, size] = [at + CHUNK_HEADER_BYTES, view.getUint32(at, true)];
    requireBytes(file, start, size, 'a chunk');
    if (chunks.size === 0 && type !== 'JSON') break;
    if (type === 'BIN\0' || chunks.size === 0)
      chunks.set(type, bytes.subarray(start, start + size));
    at = start + size;
  }
  return chunks;
}

/** Opens a .glb or a .gltf, by its content. */
export function openContainer<Json>(
  file: SourceFile,
  schema: z.ZodType<Json>,
): { gltf: Json; binary?: Uint8Array | undefined; isBinary: boolean } {
  const start = latin1Text(file.bytes.subarray(0, 40));
  if (start.startsWith('version https://git-lfs'))
    throw errorAt(file, 0, 'this is a Git LFS pointer, not the model; run "git lfs pull"');
  if (!start.startsWith('glTF')) {
    requireBytes(file, 0, 1, 'a model');
    if (/\.glb$/i.test(file.name) && !start.includes('{'))
      throw errorAt(file, 0, 'this is not a binary glTF file: it does not start with "glTF"');
    return {
      gltf: readJson(file, schema, LIMITS.modelBytes, LIMITS.modelJsonValues),
      isBinary: false,
    };
  }
  const chunks = chunksOf(file);
  const json = chunks.get('JSON');
  if (!json) throw errorAt(file, HEADER_BYTES, 'the first chunk is not the JSON one');
  // Some writers pad it with zeros, where glTF asks for spaces.
  const bytes = json.subarray(0, json.findLastIndex((byte) => byte !== 0) + 1);
  return {
    gltf: readJson({ name: file.name, bytes }, schema, LIMITS.modelBytes, LIMITS.modelJsonValues),
    binary: chunks.get('BIN\0'),
    isBinary: true,
  };
}
