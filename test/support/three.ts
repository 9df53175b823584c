import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AnimationMixer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Without images or compressed meshes, which Node cannot decode, and with nodes named by index. */
export async function loadInThree(path: string) {
  const file = readFileSync(path);
  const end = path.endsWith('.glb') ? 20 + file.readUInt32LE(12) : 0;
  const json = JSON.parse((end ? file.subarray(20, end) : file).toString());
  const buffers = json.buffers.map(({ uri }) => {
    if (uri === undefined) return file.subarray(end + 8);
    return uri.startsWith('data:')
      ? Buffer.from(uri.split(',')[1], 'base64')
      : readFileSync(join(dirname(path), uri));
  });
  for (const mesh of json.meshes) {
    const targets = mesh.primitives[0].targets?.map(() => ({ POSITION: json.accessors.length }));
    mesh.primitives = [{ attributes: { POSITION: json.accessors.length }, targets }];
    delete mesh.name;
  }
  const origin = [0, 0, 0];
  json.accessors.push({ componentType: 5126, type: 'VEC3', count: 3, min: origin, max: origin });
  const children = new Set(json.nodes.flatMap((node) => node.children ?? []));
  const { asset, accessors, bufferViews, meshes, animations } = json;
  const bare = {
    ...{ asset, accessors, bufferViews, meshes, animations },
    nodes: json.nodes.map(({ children, mesh, matrix, translation, rotation, scale }, index) => ({
      ...{ children, mesh, matrix, translation, rotation, scale },
      name: `n${index}`,
    })),
    scenes: [{ nodes: [...json.nodes.keys()].filter((node) => !children.has(node)) }],
  };
  const loader = new GLTFLoader().register(() => ({
    name: 'buffers',
    async loadBufferView(index) {
      const { buffer, byteOffset = 0, byteLength } = bufferViews[index];
      return new Uint8Array(buffers[buffer].subarray(byteOffset, byteOffset + byteLength)).buffer;
    },
  }));
  const { scene, animations: clips } = await loader.parseAsync(JSON.stringify(bare), '');
  const nodes = bare.nodes.map(({ name }) => scene.getObjectByName(name));
  return { scene, clips, nodes, mixer: new AnimationMixer(scene) };
}
