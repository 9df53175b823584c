import { readFileSync } from 'node:fs';
import { MOUSE_BEHAVIOR } from '../../../engine/behavior/templates/mouse.ts';
import { moveStates } from '../../../engine/controller/edits/labels.ts';
import { bdtName } from '../../../formats/ballz/layout.ts';
import { EMPTY_PROJECT } from '../../../formats/project/empty-project.ts';
import { writeProject } from '../../../formats/project/project.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { parseController } from '../../../formats/script/parse-controller.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import { forager, scavenger } from './behaviors.ts';
import { buildFur } from './look.ts';
import { buildMouseFrames } from './rig/index.ts';
import { writeFrames } from './write-frames.ts';

const POSITIONS = new Map<number, Point>([
  [9, [0, 0]],
  [2, [-270, -105]],
  [4, [-340, 0]],
  [8, [-270, 105]],
  [1, [20, -125]],
  [10, [-20, 125]],
  [7, [270, 0]],
  [6, [250, -125]],
  [3, [480, -70]],
  [5, [270, 125]],
]);

/** Every file of the sample mouse, by name. */
export function buildMouse(): Map<string, Uint8Array> {
  const name = 'controller.scp.txt';
  const text = parseController({ name, bytes: readFileSync(new URL(name, import.meta.url)) });
  const document = moveStates({ ...text, parent: null }, POSITIONS);
  const { bhd, bdts } = writeFrames(buildMouseFrames());
  const project = (behavior: Behavior): Uint8Array =>
    writeProject({
      ...EMPTY_PROJECT,
      controller: 'mouse.scp',
      frames: 'mouse.bhd',
      preview: { from: 7, push: 29, live: true },
      ...document.labels,
      behavior,
    });
  return new Map([
    ['mouse.scp', writeScp(text)],
    ['mouse.segue.json', project(MOUSE_BEHAVIOR)],
    ['scavenger.segue.json', project(scavenger(document))],
    ['forager.segue.json', project(forager(document))],
    ...['mouse.lnz', 'mousepup.lnz'].map(
      (lnz) => [lnz, readFileSync(new URL(lnz, import.meta.url))] as const,
    ),
    ['mousefur.bmp', buildFur()],
    ['mouse.bhd', bhd],
    ...bdts.map((bytes, animation) => [bdtName('mouse.bhd', animation), bytes] as const),
  ]);
}
