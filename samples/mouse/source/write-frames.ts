import type { Frame } from '../../../engine/ballz/frames.ts';
import {
  ANIMATION_SLOTS,
  BHD_FIXED_BYTES,
  FRAME_HEADER_BYTES,
} from '../../../formats/ballz/layout.ts';
import { ByteWriter, latin1Bytes } from '../../../formats/binary.ts';

const VERSION = 15;
const BALL_SLOTS = 67;
const BDT_TEXT = latin1Bytes('Animation frames written with Segue.'.padEnd(77) + '\0');
const BDT_HEADER_BYTES = 6 + BDT_TEXT.length;

/** Writes a BHD and one BDT for each animation, laid out as Petz 4 has them. */
export function writeFrames(library: FrameLibrary): { bhd: Uint8Array; bdts: Uint8Array[] } {
  const { ballSizes, animations } = library;
  const frameOffsets: number[] = [];
  const animationEnds: number[] = [];

  const bdts = animations.map((frames) => {
    const body = new ByteWriter();
    for (const frame of frames) {
      frameOffsets.push(BDT_HEADER_BYTES + body.length);
      body.int16(...boundsOf([frame], ballSizes), frame.flags);
      for (const { x, y, z, tilt, turn, roll } of frame.balls) {
        body.int16(x, y, z);
        body.int8(tilt, turn, roll, 0);
      }
      body.int16(frame.sizeChanges.length);
      for (const { ball, change } of frame.sizeChanges) body.int16(ball, change);
    }
    animationEnds.push(frameOffsets.length);
    const bdt = new ByteWriter();
    bdt.int32(BDT_HEADER_BYTES + body.length);
    bdt.int16(VERSION);
    bdt.bytes(BDT_TEXT);
    bdt.bytes(body.finish());
    return bdt.finish();
  });

  const slots = Math.max(BALL_SLOTS, ballSizes.length);
  const bhd = new ByteWriter();
  bhd.int16(BHD_FIXED_BYTES + (slots + 1 + ANIMATION_SLOTS) * 2);
  bhd.int16(FRAME_HEADER_BYTES, VERSION, ballSizes.length);
  bhd.int32(0, frameOffsets.length, library.standingFrame);
  bhd.int16(...boundsOf(animations.flat(), ballSizes), 0, 0, 0);
  bhd.int16(...padded(ballSizes, slots), animations.length);
  bhd.int16(...padded(animationEnds, ANIMATION_SLOTS));
  bhd.int32(...frameOffsets);
  return { bhd: bhd.finish(), bdts };
}

function padded(values: readonly number[], length: number): number[] {
  return Array.from({ length }, (_, index) => values[index] ?? 0);
}

function boundsOf(frames: readonly Frame[], ballSizes: readonly number[]): number[] {
  const extreme = (side: -1 | 1, axis: 'x' | 'y' | 'z'): number => {
    const reaches = frames.flatMap((frame) =>
      frame.balls.map((ball, index) => side * ball[axis] + Math.floor((ballSizes[index] ?? 0) / 2)),
    );
    return side * reaches.reduce((one, other) => Math.max(one, other), -Infinity);
  };
  return ([-1, 1] as const).flatMap((side) => [
    extreme(side, 'x'),
    extreme(side, 'y'),
    extreme(side, 'z'),
  ]);
}

/** Every frame of a creature, held in memory. */
export interface FrameLibrary {
  ballSizes: readonly number[];
  standingFrame: number;
  animations: readonly (readonly Frame[])[];
}
