import { join } from 'node:path';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { clipRig } from '../../engine/clips/rig.ts';
import { actionIn } from '../../engine/controller/document.ts';
import { NO_NAMES_ON_MODEL, namesOf } from '../../engine/controller/names.ts';
import { graphRun } from '../../engine/sandbox/simulation.ts';
import { parseScript } from '../../formats/script/parse-script.ts';
import { readModel } from '../../main/files/model-files.ts';
import { transformed } from '../../runtime/clips/pose.ts';
import { REPOSITORY } from './data.ts';
import { builtFrom, setOf } from './gltf.ts';
import { Run, changes } from './sandbox.ts';

export const KETTLE = join(REPOSITORY, 'samples', 'kettle', 'kettle.glb');

/** A clip's key in the kettle. */
export const key = (name: string): string => `Armature|${name}`;

/** A model with all that Build Controller proposes. `clips` is its sidecar's. */
export async function character(path = KETTLE, clips = {}) {
  const bare = setOf(await readModel(path), clips);
  const document = builtFrom(bare, 'character');
  return { document, set: clipSetOf(bare.skeleton, document.model) };
}

export const actionNamed = (document, name) =>
  actionIn(document, namesOf(document).actions.numberOf(name));

export function scriptOf(text) {
  const { script, faults } = parseScript(text, NO_NAMES_ON_MODEL);
  if (faults.length > 0) throw new Error(faults[0].message);
  return script;
}

/** Its behavior, under changes such as [10, 'hit', true]. */
export function living({ document, set }, ...rows) {
  return new Run({
    ...graphRun(document, 'flagged', clipRig(set)),
    scenario: { seed: 1, changes: changes(...rows) },
  });
}

/** How far the surface is apart at the most, in model units. */
export function poseGap(one, other): number {
  const [first, second] = [one, other].map((pose) =>
    pose
      .worldMatrices()
      .flatMap((world, node) =>
        pose.skeleton.nodes[node].probes.flatMap((probe) => transformed(probe, world)),
      ),
  );
  return Math.max(...first.map((value, index) => Math.abs(value - second[index])));
}
