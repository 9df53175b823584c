import type KaitaiStream from 'kaitai-struct/KaitaiStream.js';

export class Bhd {
  constructor(stream: KaitaiStream);
  lenHeader: number;
  lenFrameHeader: number;
  numBallSizes: number;
  numFrameOffsets: number;
  standingFrame: number;
  numSlots: number;
  ballSizes: number[];
  numAnimationEnds: number;
  animationEnds: number[];
  frameOffsets: number[];
}
