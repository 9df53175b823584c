import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { bonesOf } from '../../../runtime/clips/bones.ts';
import { sizeOf } from '../../../runtime/clips/model.ts';
import { originOf } from '../../../runtime/clips/pose.ts';
import { BLENDER, runInBlender } from '../../support/blender.ts';
import { segue } from '../../support/command-line.ts';
import { REAL_DATA } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { setOf } from '../../support/gltf.ts';
import { KETTLE } from '../../support/kettle.ts';
import { builtCopy } from '../../support/takes.ts';

/** How far any bone in Blender is from where Segue has it, as a share of the model's size. */
async function gapInBlender(path, name, frames) {
  const out = join(temporaryFolder(), 'poses.json');
  await runInBlender(
    join(import.meta.dirname, 'blender-poses.py'),
    path,
    name,
    JSON.stringify(frames),
    out,
  );
  const set = setOf(await readModel(path));
  const { skeleton } = set;
  const gaps = JSON.parse(readFileSync(out, 'utf8')).flatMap((places, index) => {
    const worlds = clipPose(set, set.find(name), frames[index] / 60).worldMatrices();
    return bonesOf(skeleton).map((bone) =>
      Math.hypot(
        ...originOf(worlds[bone]).map(
          (part, axis) => part - places[skeleton.nodes[bone].name][axis],
        ),
      ),
    );
  });
  return Math.max(...gaps) / sizeOf(skeleton);
}

for (const source of [KETTLE, join(REAL_DATA, 'characters', 'Fighter.glb')])
  it.skipIf(!BLENDER || !existsSync(source))(
    `Blender shows the take and a baked transition of ${basename(source)} as Segue does`,
    async () => {
      const folder = temporaryFolder();
      const path = await builtCopy(source, folder, segue);
      await segue(
        'export',
        'take',
        path,
        '--ticks',
        '60',
        '--set',
        'speed=2',
        'hit=true',
        '--out',
        folder,
      );
      await segue('export', 'baked', path, '--out', join(folder, 'baked'));
      // Blender shows Fighter's own run 0.3% away from where its keys put it.
      expect(
        await gapInBlender(path.replace('.glb', '_take.glb'), 'take', [5, 41, 170]),
      ).toBeLessThan(4e-3);
      expect(
        await gapInBlender(join(folder, 'baked', basename(path)), 'Walk_to_Run', [2, 9, 17]),
      ).toBeLessThan(4e-3);
    },
    180_000,
  );
