import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setJoin } from '../../engine/clips/join-edits.ts';
import { planMending } from '../../engine/clips/mend.ts';
import { load } from '../../main/cli/load.ts';
import { runCommandLine } from '../../main/cli/program.ts';
import { DEFAULT_DAMP } from '../../runtime/clips/blend.ts';
import { bonesOf } from '../../runtime/clips/bones.ts';
import { REAL_DATA } from '../support/data.ts';
import { KETTLE } from '../support/kettle.ts';
import {
  builtCopy,
  filmClip,
  filmPlainTour,
  gaitsIn,
  slideAtChanges,
  tourArguments,
  worstJolt,
} from '../support/takes.ts';
import { inTurns, milliseconds, report, reportRatio } from './measure.ts';
import { scratchFolder } from './subjects.ts';

process.env.SEGUE_HOME = scratchFolder();
const run = (...words) =>
  runCommandLine(words, { print: async () => {}, printError: console.error });
const real = [
  'characters/Fighter.glb',
  'characters/Rat.glb',
  'gltf/QuaterniusWolf.glb',
  'gltf/Fox.glb',
]
  .map((name) => join(REAL_DATA, name))
  .filter((path) => existsSync(path));

for (const source of [...real, KETTLE]) {
  const folder = scratchFolder();
  const path = await builtCopy(source, folder, run);
  const loaded = await load(path);
  const [gaits, { skeleton, entity }] = [gaitsIn(loaded), loaded.clips];
  await run(...tourArguments(path, gaits, folder));
  const ours = await filmClip(path.replace('.glb', '_take.glb'), 'take');
  const plain = await filmPlainTour(
    path,
    gaits,
    DEFAULT_DAMP,
    (-(entity.yaw_offset ?? 0) * Math.PI) / 180,
  );
  const jolt = (film) => worstJolt(film, bonesOf(skeleton));
  const own = Math.max(
    ...(await Promise.all(gaits.map(async ({ clip }) => jolt(await filmClip(path, clip))))),
  );
  console.log(`${basename(source)}: idle, each gait and a stop, played in three.js`);
  reportRatio('change of velocity, against the clips’ own', jolt(ours), own, 1.5, 'a second');
  reportRatio('the same with crossFadeTo', jolt(plain), own, undefined, 'a second');
  reportRatio(
    'foot slide at the changes, against crossFadeTo',
    slideAtChanges(ours, skeleton),
    slideAtChanges(plain, skeleton),
    undefined,
    'a second',
  );
  if (source !== (real[0] ?? KETTLE)) continue;
  // Each round reads the model anew, so that no measurement is remembered.
  const [mending] = await inTurns(5, async () => {
    const { document, clips } = await load(path);
    const cut = document.controller.actions.reduce(
      (edited, { id }) => setJoin(edited, { action: id, script: 0, path: [0] }, { fade: 0 }),
      document,
    );
    return milliseconds(() => planMending(cut, clips, 'flagged'));
  });
  report('Mend all, with every join a cut', mending, 2000);
}
