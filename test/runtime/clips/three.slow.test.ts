import { LoopOnce } from 'three';
import { expect, it } from 'vitest';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { Animator } from '../../../runtime/clips/animator.ts';
import { sizeOf } from '../../../runtime/clips/model.ts';
import { Pose } from '../../../runtime/clips/pose.ts';
import { FACTS, PUP, pupSet, realModel, setOf } from '../../support/gltf.ts';
import { loadInThree } from '../../support/three.ts';

const TOLERANCE = 1e-4;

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
