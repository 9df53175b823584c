import {
  animationAt,
  type Frame,
  type FrameIndex,
  type FrameSet,
} from '../../engine/ballz/frames.ts';
import { InputError } from '../../engine/errors.ts';
import { getOrCreate, memoize } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import { errorAt, requireBytes, streamOf, type SourceFile } from '../binary.ts';
import { BdtFrame } from './bdt-frame.ksy';
import { Bhd } from './bhd.ksy';
import {
  ANIMATION_SLOTS,
  BALL_BYTES,
  BHD_FIXED_BYTES,
  FRAME_HEADER_BYTES,
  bdtName,
} from './layout.ts';

export interface BhdFile extends FrameIndex {
  ballSizes: readonly number[];
  standingFrame: number;
  frameOffsets: readonly number[];
}

/** A BHD and, for each of its animations, the BDT or null if it was not found. */
export interface FrameFiles {
  bhd: SourceFile;
  bdts: readonly (SourceFile | null)[];
}

export function readBhd(file: SourceFile): BhdFile {
  requireBytes(file, 0, BHD_FIXED_BYTES, 'the header');
  const bhd = new Bhd(streamOf(file));
  if (bhd.numSlots < 1 || bhd.lenFrameHeader !== FRAME_HEADER_BYTES) {
    throw errorAt(file, 0, 'not a BHD file: its header and frame sizes are not those of one');
  }
  requireBytes(file, 0, bhd.lenHeader, 'the header');
  if (bhd.numBallSizes < 1 || bhd.numBallSizes > bhd.numSlots) {
    const reason = `${count(bhd.numBallSizes, 'ball')}, where 1 to ${bhd.numSlots} fit the header`;
    throw errorAt(file, 6, reason);
  }
  const frames = count(bhd.numFrameOffsets, 'frame');
  if (bhd.lenHeader + bhd.numFrameOffsets * 4 > file.bytes.length) {
    throw errorAt(file, 12, `${frames} do not fit a file of ${count(file.bytes.length, 'byte')}`);
  }
  const tableOffset = BHD_FIXED_BYTES + bhd.numSlots * 2;
  if (bhd.numAnimationEnds > ANIMATION_SLOTS) {
    const animations = count(bhd.numAnimationEnds, 'animation');
    throw errorAt(file, tableOffset, `${animations}, where at most ${ANIMATION_SLOTS} fit`);
  }
  bhd.animationEnds.forEach((end, animation, ends) => {
    if (end >= (ends[animation - 1] ?? 0) && end <= bhd.numFrameOffsets) return;
    const reason = `animation ${animation} ends at frame ${end}: out of order, or past the ${frames}`;
    throw errorAt(file, tableOffset + 2 + animation * 2, reason);
  });
  const { ballSizes, standingFrame, animationEnds, frameOffsets } = bhd;
  return { ballSizes, standingFrame, animationEnds, frameOffsets };
}

/** Throws unless a whole frame lies at each offset. Cheap, as nothing is decoded. */
function checkBdt(
  file: SourceFile,
  offsets: readonly number[],
  first: number,
  balls: number,
): void {
  requireBytes(file, 0, 6, 'the header');
  const view = new DataView(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
  const declared = view.getUint32(0, true);
  if (declared > file.bytes.length) {
    const sizes = `${count(declared, 'byte')} but the file has ${file.bytes.length}`;
    throw errorAt(file, 0, `the header gives ${sizes}: it is cut short, or not a BDT`);
  }
  offsets.forEach((offset, index) => {
    const countOffset = offset + FRAME_HEADER_BYTES + balls * BALL_BYTES;
    const { length } = file.bytes;
    if (countOffset + 2 > length) requireBytes(file, countOffset, 2, `frame ${first + index}`);
    const changes = view.getUint16(countOffset, true);
    if (changes === 0) return;
    requireBytes(file, countOffset + 2, changes * 4, `the size changes of frame ${first + index}`);
  });
}

export interface ReadFrames {
  frames: FrameSet;
  /** What is wrong with each BDT that is missing or broken, by the number of its animation. */
  faults: ReadonlyMap<number, string>;
}

/** A missing or broken BDT costs only its own frames. */
export function readFrames(files: FrameFiles): ReadFrames {
  const { frameOffsets, ...index } = readBhd(files.bhd);
  const balls = index.ballSizes.length;
  const faults = new Map<number, string>();

  const usable = index.animationEnds.map((end, animation) => {
    const file = files.bdts[animation];
    const first = index.animationEnds[animation - 1] ?? 0;
    try {
      if (!file) throw new InputError(bdtName(files.bhd.name, animation), null, 'not found');
      checkBdt(file, frameOffsets.slice(first, end), first, balls);
      return file;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (end > first)
        faults.set(animation, `${error.message}, so frames ${first} to ${end - 1} cannot be shown`);
      return null;
    }
  });

  const streamFor = memoize(streamOf);

  function decode(number: number): Frame | null {
    const file = usable[animationAt(index, number)?.animation ?? -1];
    if (!file) return null;
    const stream = streamFor(file);
    stream.seek(frameOffsets[number] ?? 0);
    const frame = new BdtFrame(stream, null, null, balls);
    return {
      flags: frame.flags,
      balls: frame.balls.map(({ x, y, z, tilt, turn, roll }) => ({ x, y, z, tilt, turn, roll })),
      sizeChanges: frame.sizeChanges.map(({ ball, change }) => ({ ball, change })),
    };
  }

  const decoded = new Map<number, Frame | null>();
  const frame = (number: number): Frame | null =>
    getOrCreate(decoded, number, () => decode(number));
  return { frames: { ...index, frame }, faults };
}
