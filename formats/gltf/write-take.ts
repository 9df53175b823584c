import { toBase64 } from '@exodus/bytes/base64.js';
import * as z from 'zod';
import type { RecordedTake } from '../../engine/clips/take.ts';
import type { Track } from '../../runtime/clips/model.ts';
import type { SourceFile } from '../binary.ts';
import { addGltfAnimations, writeGlb } from './add-animations.ts';
import { openContainer } from './container.ts';
import { resourcePathOf } from './resources.ts';

const linked = z
  .array(z.looseObject({ uri: z.string().optional(), mimeType: z.string().optional() }))
  .optional();
const schema = z.looseObject({
  nodes: z
    .array(z.looseObject({ skin: z.number().optional(), children: z.array(z.number()).optional() }))
    .default([]),
  scenes: z.array(z.looseObject({ nodes: z.array(z.number()).optional() })).optional(),
  scene: z.number().optional(),
  buffers: linked,
  images: linked,
});

const IMAGE_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  ktx2: 'image/ktx2',
};

/**
 * A model as one self-contained .glb, with the take in place of its clips. A new node above the scene
 * carries the travel, so that every bone keeps its index and its own keys.
 */
export function writeTake(
  file: SourceFile,
  { animation, travel }: RecordedTake,
  resources: readonly SourceFile[],
): Uint8Array {
  const { gltf, binary } = openContainer(file, schema);
  const { nodes } = gltf;
  for (const part of [...(gltf.buffers ?? []), ...(gltf.images ?? [])]) {
    const found = resources.find(
      ({ name }) => part.uri !== undefined && name === resourcePathOf(part.uri),
    );
    const type =
      IMAGE_TYPES[found?.name.split('.').at(-1)?.toLowerCase() ?? ''] ?? 'application/octet-stream';
    if (found) part.uri = `data:${type};base64,${toBase64(found.bytes)}`;
  }
  const inner = new Set(nodes.flatMap(({ children = [] }) => children));
  const tops =
    gltf.scenes?.[gltf.scene ?? 0]?.nodes ?? [...nodes.keys()].filter((node) => !inner.has(node));
  // A skinned mesh follows its bones, and is meant to have no parent.
  const skinned = tops.filter((node) => nodes[node]?.skin !== undefined && !nodes[node].children);
  const node =
    nodes.push({ name: 'travel', children: tops.filter((top) => !skinned.includes(top)) }) - 1;
  const { times, translations, rotations } = travel;
  const tracks: Track[] = [
    { node, path: 'translation', interpolation: 'LINEAR', times, values: translations },
    { node, path: 'rotation', interpolation: 'LINEAR', times, values: rotations },
    ...animation.tracks,
  ];
  const bare = writeGlb(
    { ...gltf, animations: undefined, scene: 0, scenes: [{ nodes: [node, ...skinned] }] },
    binary,
  );
  return addGltfAnimations({ name: file.name, bytes: bare }, [{ ...animation, tracks }]);
}
