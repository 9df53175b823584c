import type KaitaiStream from 'kaitai-struct/KaitaiStream.js';
import type { Ball } from '../../engine/ballz/frames.ts';

export class BdtFrame {
  constructor(stream: KaitaiStream, parent: null, root: null, numBalls: number);
  flags: number;
  balls: Ball[];
  sizeChanges: { ball: number; change: number }[];
}
