import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readModel } from '../../main/files/model-files.ts';
import { REAL_DATA } from '../support/data.ts';
import { builtFrom, setOf } from '../support/gltf.ts';
import { KETTLE } from '../support/kettle.ts';
import { inTurns, milliseconds, report } from './measure.ts';

const FIGHTER = join(REAL_DATA, 'characters', 'Fighter.glb');
const path = existsSync(FIGHTER) ? FIGHTER : KETTLE;

console.log(`Building a controller for ${basename(path)}`);
// Each round reads the model anew, so that no measurement is remembered.
const [building] = await inTurns(5, async () => {
  const set = setOf(await readModel(path));
  return milliseconds(() => builtFrom(set, 'character'));
});
report('roles, strides, controller and behavior', building, 2000);
