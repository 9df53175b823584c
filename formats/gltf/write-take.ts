import type { RecordedTake } from '../../engine/clips/take.ts';
import type { Track } from '../../runtime/clips/model.ts';
import type { SourceFile } from '../binary.ts';
import { addGltfAnimations, writeGlb } from './add-animations.ts';
import { openContainer } from './container.ts';
import { packedInto, packingSchema } from './one-file.ts';

/**
 * A model as one self-contained .glb, with the take in place of its clips. A new node above the scene
 * carries the travel, so that every bone keeps its index and its own keys.
 */
export function writeTake(
  file: SourceFile,
  { animation, travel }: RecordedTake,
  resources: readonly SourceFile[],
): Uint8Array {
  const { gltf, binary } = openContainer(file, packingSchema);
  const { nodes } = gltf;
  const packed = packedInto(gltf, binary, resources);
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
    packed,
  );
  return addGltfAnimations({ name: file.name, bytes: bare }, [{ ...animation, tracks }]);
}
