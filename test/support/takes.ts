import { copyFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LoopRepeat, Vector3 } from 'three';
import { blendsOf } from '../../engine/clips/blend-edits.ts';
import { feetOf, solesOf } from '../../engine/clips/feet.ts';
import { plantedVelocities } from '../../engine/clips/strides.ts';
import { mean, numbersBetween } from '../../runtime/common/collections.ts';
import { blendOf } from '../../runtime/controller/playable.ts';
import { loadInThree } from './three.ts';

/** A copy of a model in a folder, with what `segue build` makes beside it. `run` runs a command. */
export async function builtCopy(source, folder, run) {
  const path = join(folder, basename(source));
  copyFileSync(source, path);
  await run('build', path);
  return path;
}

/** The clips of a built model's blend that go straight ahead, the idle first, each with its speed. */
export function gaitsIn({ document }) {
  return blendOf(blendsOf(document.controller)[0].step)
    .points.filter(({ at }) => at.at(-1) >= 0 && (at.length === 1 || at[0] === 0))
    .map(({ clip, at }) => ({ clip, speed: at.at(-1) }));
}

/** Each stretch of a tour lasts this many seconds. */
export const STRETCH = 2;

/** Writes a scenario that idles, goes through the gaits and stops, and returns the words that export its take. */
export function tourArguments(path, gaits, folder) {
  const changes = [...gaits, gaits[0]].map(({ speed }, index) => ({
    tick: 20 * STRETCH * index,
    set: 'speed',
    to: speed,
  }));
  const scenario = join(folder, 'tour.json');
  writeFileSync(scenario, JSON.stringify({ name: 'tour', seed: 1, changes }));
  return [
    'export',
    'take',
    path,
    '--ticks',
    String(20 * STRETCH * changes.length),
    '--scenario',
    scenario,
    '--out',
    folder,
  ];
}

/** Each node's world matrix on each sixtieth of a second, as three.js plays it. `direct` is called before each. */
export function filmed({ scene, nodes, mixer }, frames, direct = () => {}) {
  return Array.from({ length: frames }, (_, frame) => {
    direct(frame);
    mixer.update(frame === 0 ? 0 : 1 / 60);
    scene.updateMatrixWorld(true);
    return nodes.map((node) => Float64Array.from(node.matrixWorld.elements));
  });
}

export async function filmClip(path, name, seconds) {
  const three = await loadInThree(path);
  const clip = three.clips.find((one) => one.name === name);
  three.mixer.clipAction(clip).play();
  return filmed(three, Math.floor(60 * (seconds ?? clip.duration)));
}

/** The same tour by three.js's own `crossFadeTo`, with the body moved at the speed that the fade has got to. */
export async function filmPlainTour(path, gaits, fade, heading) {
  const three = await loadInThree(path);
  const tour = [...gaits, gaits[0]].map(({ clip, speed }) => ({
    speed,
    action: three.mixer
      .clipAction(three.clips.find(({ name }) => name === clip))
      .setLoop(LoopRepeat, Infinity),
  }));
  return filmed(three, 60 * STRETCH * tour.length, (frame) => {
    const index = Math.floor(frame / 60 / STRETCH);
    const [before, now, since] = [tour[index - 1], tour[index], frame / 60 - index * STRETCH];
    if (since === 0) now.action.reset().play();
    if (since === 0) before?.action.crossFadeTo(now.action, fade, false);
    const speed = now.speed + ((before ?? now).speed - now.speed) * Math.max(0, 1 - since / fade);
    three.scene.position.add(
      new Vector3(Math.sin(heading), 0, Math.cos(heading)).multiplyScalar(speed / 60),
    );
  });
}

/** The largest change of any bone's velocity from one frame to the next, in model units a second. */
export function worstJolt(film, bones) {
  let worst = 0;
  for (let frame = 2; frame < film.length; frame++)
    for (const bone of bones) {
      const [first, second, third] = [2, 1, 0].map((back) => film[frame - back][bone]);
      worst = Math.max(
        worst,
        60 * Math.hypot(...[12, 13, 14].map((at) => third[at] - 2 * second[at] + first[at])),
      );
    }
  return worst;
}

/** The mean ground speed of the planted feet, over the half second after each change. */
export function slideAtChanges(film, skeleton) {
  const paths = feetOf(skeleton).map((_, foot) =>
    film.map((worlds) => solesOf(skeleton, worlds)[foot]),
  );
  const changes = numbersBetween(1, Math.round(film.length / 60 / STRETCH) - 1).map(
    (index) => 60 * STRETCH * index,
  );
  return mean(
    changes
      .flatMap((start) =>
        plantedVelocities(
          paths.map((path) => path.slice(start, start + 30)),
          1 / 60,
        ),
      )
      .map((velocity) => Math.hypot(...velocity)),
  );
}
