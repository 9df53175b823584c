import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { AnimationMixer } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { readModel } from '../../main/files/model-files.ts';
import { mean } from '../../runtime/common/collections.ts';
import { REAL_DATA } from '../support/data.ts';
import { modelInThree, parsedInThree, shipped } from '../support/game.ts';
import { builtFrom } from '../support/gltf.ts';
import { KETTLE } from '../support/kettle.ts';
import { gaitsIn } from '../support/takes.ts';
import { inTurns, median, milliseconds, report, reportRatio } from './measure.ts';
import { crowdInPlayCanvas } from './playcanvas.ts';

const [CROWD, FRAMES] = [200, 120];

for (const path of [join(REAL_DATA, 'characters', 'Fighter.glb'), KETTLE].filter((one) =>
  existsSync(one),
)) {
  const { skeleton } = await readModel(path);
  const creature = await shipped(path, ({ model }) =>
    builtFrom(clipSetOf(skeleton, model), 'character'),
  );
  const [model, gltf] = [await modelInThree(creature), await parsedInThree(creature.glb)];
  const gaits = gaitsIn(creature).slice(-2);
  const speed = (gaits[0].speed + gaits[1].speed) / 2;
  const ours = Array.from({ length: CROWD }, (_, seed) => {
    const one = model.create({ seed });
    one.set('speed', speed);
    return one;
  });
  const bare = ours.map(() => {
    const mixer = new AnimationMixer(clone(gltf.scene));
    for (const { clip } of gaits)
      mixer
        .clipAction(
          gltf.animations[creature.file.clips.find(({ name }) => name === clip).animation],
        )
        .setEffectiveWeight(0.5)
        .play();
    return mixer;
  });
  const graphs = crowdInPlayCanvas(skeleton, gaits, speed, CROWD);
  // Each starts at another moment, as in a game.
  for (const crowd of [ours, bare, graphs])
    crowd.forEach((one, index) => one.update(index / CROWD));
  const play = (crowd, frames = FRAMES) => {
    for (let frame = 0; frame < frames; frame++) for (const one of crowd) one.update(1 / 60);
  };
  const [own, mixers, playCanvas] = await inTurns(
    9,
    ...[ours, bare, graphs].map(
      (crowd) => async () => (await milliseconds(() => play(crowd))) / FRAMES,
    ),
  );
  console.log(`${CROWD} of ${basename(path)}, between a walk and a run`);
  reportRatio('a frame, against bare AnimationMixers', own, mixers, 1);
  reportRatio('a frame, against PlayCanvas’s state graph', own, playCanvas, 1);
  // These start together, so that the frames in which an action starts can be told from the rest.
  const inStep = ours.map(() => model.create());
  for (const one of inStep) one.set('speed', speed);
  play(inStep, 5 * 60);
  const [bytes, bareBytes] = [inStep, bare].map((crowd) =>
    Array.from({ length: 60 }, () => {
      gc();
      const before = process.memoryUsage().heapUsed;
      play(crowd, 1);
      return (process.memoryUsage().heapUsed - before) / CROWD;
    }),
  );
  report('allocated by a creature in a steady frame', median(bytes), 0, ' bytes');
  report('  on average, with ticks, steps and actions', mean(bytes), undefined, ' bytes');
  report('  and by a bare AnimationMixer', median(bareBytes), undefined, ' bytes');
}
