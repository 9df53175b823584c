import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AnimationMixer, LoopOnce } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it } from 'vitest';
import { Animator } from '../../../engine/clips/animator.ts';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { sizeOf } from '../../../engine/clips/model.ts';
import { Pose } from '../../../engine/clips/pose.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { FACTS, PUP, pupSet, realModel, setOf } from '../../support/gltf.ts';

const TOLERANCE = 1e-4;

/** Without images or compressed meshes, which Node cannot decode, and with nodes named by index. */
async function loadInThree(path: string) {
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

/** Places count against the model's size, axes against their own length, and weights as they are. */
function difference(pose: Pose, { scene, nodes }): number {
  scene.updateMatrixWorld(true);
  const size = sizeOf(pose.skeleton);
  const gaps = pose.worldMatrices().flatMap((world, index) => {
    const { matrixWorld, morphTargetInfluences = [] } = nodes[index];
    const axis = matrixWorld.getMaxScaleOnAxis() || 1;
    return [
      ...matrixWorld.elements.map((value, at) => (value - world[at]) / (at < 12 ? axis : size)),
      ...morphTargetInfluences.map((weight, at) => weight - pose.nodes[index].weights[at]),
    ];
  });
  return Math.max(...gaps.map(Math.abs));
}

it.each([['the pup', PUP], ...Object.keys(FACTS).map((name) => [name, realModel(name)])])(
  'poses %s as three.js does',
  async (_, path) => {
    const set = setOf(await readModel(path));
    const three = await loadInThree(path);
    let worst = difference(new Pose(set.skeleton), three);
    expect(three.clips).toHaveLength(set.clips.length);
    for (const clip of set.clips) {
      const action = three.mixer.clipAction(three.clips[clip.index]).setLoop(LoopOnce, 1).play();
      const keys = [...(clip.animation.tracks[0]?.times.slice(0, 8) ?? [])];
      const spread = Array.from({ length: 38 }, (_, step) => (clip.seconds * step) / 37);
      for (const time of [...keys, ...spread].map(Math.fround)) {
        action.time = time;
        three.mixer.update(0);
        worst = Math.max(worst, difference(clipPose(set, clip, time), three));
      }
      action.stop();
    }
    expect(worst).toBeLessThan(TOLERANCE);
  },
);

it('cross-fades as three.js does', async () => {
  const [set, three] = [await pupSet(), await loadInThree(PUP)];
  const [walk, sit] = ['walk', 'sit'].map((key) =>
    three.mixer.clipAction(three.clips[set.find(key).index]),
  );
  const animator = new Animator(set);
  animator.play('walk', { fade: 0 });
  walk.play();
  for (let step = 0; step < 30; step++) {
    if (step === 5) {
      animator.play('sit', { fade: 0.8 });
      sit.play().crossFadeFrom(walk, 0.8, false);
    }
    animator.advance(0.07);
    three.mixer.update(0.07);
    expect(difference(animator.pose(), three)).toBeLessThan(TOLERANCE);
  }
});
