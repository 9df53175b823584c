import { readFileSync } from 'node:fs';
import { MOUSE_BEHAVIOR } from '../../../engine/behavior/templates/mouse.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { EMPTY_PROJECT } from '../../../formats/project/empty-project.ts';
import { writeProject } from '../../../formats/project/project.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { parseController } from '../../../formats/script/parse-controller.ts';
import { buildFur } from '../../mouse/source/look.ts';
import { createContainer } from './game-file.ts';

function source(name: string): SourceFile {
  return { name, bytes: readFileSync(new URL(name, import.meta.url)) };
}

/** Every file of the sample breed, by name. */
export function buildDormouse(): Map<string, Uint8Array> {
  const text = parseController(source('controller.scp.txt'));
  const breed = createContainer(
    [
      { type: 'BMP', name: 'DORMOUSEFUR', bytes: buildFur() },
      { type: 'LNZ', name: 'DM', bytes: source('dormouse.lnz').bytes },
      { type: 'SCP', name: 'DM', bytes: writeScp(text) },
    ],
    ['\\ptzfiles\\mouse\\mouse.scp', '\\ptzfiles\\mouse\\dm\\dm.scp'],
  );
  const project = writeProject({
    ...EMPTY_PROJECT,
    controller: 'Dormouse.cat/DM.scp',
    parent: '../mouse/mouse.scp',
    frames: '../mouse/mouse.bhd',
    preview: { from: 7, push: 29 },
    ...text.labels,
    behavior: MOUSE_BEHAVIOR,
  });
  return new Map([
    ['Dormouse.cat', breed],
    ['Dormouse.cat.DM.segue.json', project],
  ]);
}
