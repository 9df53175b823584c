import { join } from 'node:path';
import { USUAL_VIEWPOINT } from '../../engine/ballz/camera.ts';
import { portrait } from '../../engine/ballz/film.ts';
import { frameCount } from '../../engine/ballz/frames.ts';
import { rgbaOf } from '../../engine/ballz/raster/rgba.ts';
import { viewOfFrame, type View } from '../../engine/ballz/view.ts';
import { loadLook } from '../../formats/lnz/load.ts';
import { findLookFiles } from '../../main/files/looks.ts';
import * as creatures from '../support/creatures.ts';
import { REAL_DATA, hasRealData } from '../support/data.ts';

const FRAMES = 100;
const PASSES = 7;
const FRAMING = { ...USUAL_VIEWPOINT, width: 400, height: 400 };
const rgba = new Uint8ClampedArray(FRAMING.width * FRAMING.height * 4);

/** Processor time, which leaves out the waits for other programs on the machine. */
function millisecondsEach(views: readonly View[], draw: (view: View) => unknown): string {
  const times = Array.from({ length: PASSES }, () => {
    const before = process.cpuUsage();
    for (const view of views) draw(view);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / views.length;
  });
  return (times.sort((one, other) => one - other)[PASSES >> 1] ?? NaN).toFixed(1);
}

const real = (name: string): string => join(REAL_DATA, 'petz', 'lnz', name);
const pets: [name: string, path: string, lnz: string | null][] = [
  ['sample mouse', creatures.SAMPLE, null],
];
if (hasRealData) {
  pets.push(
    ['calico cat', creatures.CAT, real('jester.lnz')],
    ['Persian cat', creatures.CAT, real('homebody.lnz')],
    ['Dalmatian', creatures.DOG_FRAMES, real('vanilla.lnz')],
  );
}

console.log(`Drawing at 400×400, the median of ${PASSES}`);
for (const [name, path, chosen] of pets) {
  const frames = creatures.framesAt(path);
  const files = await findLookFiles({ path, framesPath: null, chosen });
  const { look, faults } = loadLook(files, frames, { isYoung: false, variation: 1 });
  if (!look) throw new Error(faults[0]);
  const views = Array.from({ length: FRAMES }, (_, index) =>
    viewOfFrame(frames, Math.floor((index * frameCount(frames)) / FRAMES)),
  ).filter((view) => view !== null);
  const draw = (view: View) => portrait({ frames, look }, view, FRAMING);
  const drawn = millisecondsEach(views, draw);
  const shown = millisecondsEach(views, (view) => rgbaOf(draw(view), look.palette, rgba));
  console.log(`  ${name}: ${drawn} ms a frame posed, fitted and drawn; ${shown} ms with RGBA`);
}
