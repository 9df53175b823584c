import { readModel } from '../../main/files/model-files.ts';
import { Animator } from '../../runtime/clips/animator.ts';
import { FACTS, PUP, realModel, setOf } from '../support/gltf.ts';
import { loadInThree } from '../support/three.ts';
import { inTurns, milliseconds, reportRatio } from './measure.ts';

const POSES = 2000;
const STEP = 1 / 60;

const models = [['the pup', PUP]];
for (const name of Object.keys(FACTS).filter((one) => /Fox|Robot/.test(one)))
  models.push([name, realModel(name)]);

/** Per pose. */
const microseconds = (pose: () => unknown) => async () =>
  (await milliseconds(() => {
    for (let step = 0; step < POSES; step++) pose();
  })) *
  (1000 / POSES);

console.log('A pose of two layers, the upper at half weight, against three.js’s AnimationMixer');
for (const [name, path] of models) {
  const [set, three] = [setOf(await readModel(path)), await loadInThree(path)];
  const animator = new Animator(set);
  const busiest = set.clips.toSorted(
    (one, other) => other.animation.tracks.length - one.animation.tracks.length,
  );
  busiest.slice(0, 2).forEach(({ key, index }, layer) => {
    animator.play(key, { layer, loop: true, fade: 0, weight: layer === 0 ? 1 : 0.5 });
    three.mixer.clipAction(three.clips[index]).setEffectiveWeight(0.5).play();
  });
  const [ours, theirs] = await inTurns(
    21,
    microseconds(() => {
      animator.advance(STEP);
      animator.pose();
    }),
    microseconds(() => three.mixer.update(STEP)),
  );
  reportRatio(name, ours, theirs, 1, 'µs');
}
