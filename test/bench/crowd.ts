import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { AnimationMixer } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { readModel } from '../../main/files/model-files.ts';
import { REAL_DATA } from '../support/data.ts';
import { modelInThree, parsedInThree, shipped } from '../support/game.ts';
import { builtFrom } from '../support/gltf.ts';
import { KETTLE } from '../support/kettle.ts';
import { gaitsIn } from '../support/takes.ts';
import { inTurns, milliseconds, report, reportRatio } from './measure.ts';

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
  const ours = Array.from({ length: CROWD }, (_, seed) => {
    const one = model.create({ seed });
    one.set('speed', (gaits[0].speed + gaits[1].speed) / 2);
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
  // Each starts at another moment, as in a game.
  for (const crowd of [ours, bare]) crowd.forEach((one, index) => one.update(index / CROWD));
  const play = (crowd, frames = FRAMES) => {
    for (let frame = 0; frame < frames; frame++) for (const one of crowd) one.update(1 / 60);
  };
  const [own, mixers] = await inTurns(
    9,
    ...[ours, bare].map((crowd) => async () => (await milliseconds(() => play(crowd))) / FRAMES),
  );
  console.log(`${CROWD} of ${basename(path)}, between a walk and a run`);
  reportRatio('a frame, against bare AnimationMixers', own, mixers, 1);
  gc();
  const before = process.memoryUsage().heapUsed;
  play(ours, 3);
  report(
    'allocated by a creature in a frame',
    (process.memoryUsage().heapUsed - before) / CROWD / 3,
    0,
    ' bytes',
  );
}
