import { readFileSync } from 'node:fs';
import type { Point } from '../../../engine/controller/document.ts';
import { moveStates } from '../../../engine/controller/edits/labels.ts';
import { bdtName } from '../../../formats/ballz/layout.ts';
import { writeFrames } from '../../../formats/ballz/write.ts';
import { EMPTY_PROJECT } from '../../../formats/project/empty-project.ts';
import { writeProject } from '../../../formats/project/project.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { parseController } from '../../../formats/script/parse-controller.ts';
import { buildMouseFrames } from './rig/index.ts';

const POSITIONS = new Map<number, Point>([
  [9, [0, 0]],
  [2, [-250, -120]],
  [4, [-290, 0]],
  [8, [-250, 120]],
  [1, [30, -150]],
  [10, [-10, 160]],
  [7, [260, 10]],
  [6, [230, -150]],
  [3, [430, -100]],
  [5, [260, 160]],
]);

/** Every file of the sample mouse, by name. */
export function buildMouse(): Map<string, Uint8Array> {
  const name = 'controller.scp.txt';
  const text = parseController({ name, bytes: readFileSync(new URL(name, import.meta.url)) });
  const { labels } = moveStates({ ...text, parent: null }, POSITIONS);
  const { bhd, bdts } = writeFrames(buildMouseFrames());
  const project = writeProject({
    ...EMPTY_PROJECT,
    controller: 'mouse.scp',
    frames: 'mouse.bhd',
    preview: { from: 7, push: 29 },
    ...labels,
  });
  return new Map([
    ['mouse.scp', writeScp(text)],
    ['mouse.segue.json', project],
    ['mouse.bhd', bhd],
    ...bdts.map((bytes, animation) => [bdtName('mouse.bhd', animation), bytes] as const),
  ]);
}
