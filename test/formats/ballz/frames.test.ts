import { describe, expect, it } from 'vitest';
import { frameCount } from '../../../engine/ballz/frames.ts';
import { bdtName } from '../../../formats/ballz/layout.ts';
import { readBhd, readFrames } from '../../../formats/ballz/read.ts';
import { writeFrames } from '../../../samples/mouse/source/write-frames.ts';
import { CAT, DOG_FRAMES, MOUSE, framesAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { libraryOf, stick } from '../../support/frames.ts';
import { patched } from '../../support/scp-bytes.ts';

const ANGLED = {
  flags: 3,
  balls: stick().balls.map((ball) => ({ ...ball, tilt: -128, turn: 127, roll: 5 })),
  sizeChanges: [{ ball: 1, change: -7 }],
};
const LIBRARY = libraryOf([stick(), stick({ z: -300 })], [ANGLED]);
const {
  bhd: BHD,
  bdts: [FIRST = new Uint8Array(), SECOND = new Uint8Array()],
} = writeFrames(LIBRARY);

const read = (...bdts: (Uint8Array | null)[]) =>
  readFrames({
    bhd: { name: 'a.bhd', bytes: BHD },
    bdts: bdts.map((bytes, index) => bytes && { name: `a${index}.bdt`, bytes }),
  });

it('reads back what it wrote, numbering frames across animations', () => {
  const { frames, faults } = read(FIRST, SECOND);
  expect([-1, 0, 1, 2, 3].map(frames.frame)).toEqual([null, ...LIBRARY.animations.flat(), null]);
  expect([frames.ballSizes, frames.animationEnds, faults.size]).toEqual([[40, 20, 10], [2, 3], 0]);
});

it('lays the files out as the game does', () => {
  const [index, data] = [Buffer.from(BHD), Buffer.from(FIRST)];
  expect([0, 2, 4, 6, 12, 38, 172, 174, 176, 3174].map((at) => index.readUInt16LE(at))).toEqual([
    3174, 14, 15, 3, 3, 40, 2, 2, 3, 84,
  ]);
  expect([index.length, data.length, data.readUInt32LE(0)]).toEqual([
    3174 + 12,
    84 + 2 * 46,
    data.length,
  ]);
  expect([0, 1, 2, 3, 4, 5].map((at) => data.readInt16LE(84 + at * 2))).toEqual([
    -20, -40, -110, 20, 0, 85,
  ]);
});

it('finds the tables behind a longer list of sizes', () => {
  const { bhd } = writeFrames({
    ballSizes: Array<number>(200).fill(1),
    standingFrame: 0,
    animations: [[]],
  });
  expect(Buffer.from(bhd).readUInt16LE(0)).toBe(3440);
  expect(readBhd({ name: 'a.bhd', bytes: bhd }).animationEnds).toEqual([0]);
});

it('names a BDT after its BHD', () => {
  expect(bdtName('pets/CAT.BHD', 12)).toBe('pets/CAT12.bdt');
});

it.each([
  ['is empty', new Uint8Array(), 0, 'empty'],
  ['is something else', new Uint8Array(4000).fill(65), 0, 'not a BHD'],
  ['ends in the header', BHD.slice(0, 500), 500, 'the header'],
  ['ends in the frame table', BHD.slice(0, -1), 12, 'do not fit'],
  ['claims billions of frames', patched(BHD, 12, 4_000_000_000), 12, '4,000,000,000 frames'],
  ['claims too many balls', patched(BHD, 6, 68, 2), 6, '68 balls'],
  ['claims too many animations', patched(BHD, 172, 1501, 2), 172, '1,501 animations'],
  ['has animations out of order', patched(BHD, 176, 1, 2), 176, 'out of order'],
  ['has an animation past its frames', patched(BHD, 176, 4, 2), 176, 'ends at frame 4'],
])('a BHD that %s is refused with the offset and the cause', (_, bytes, offset, cause) => {
  expect(() => readBhd({ name: 'a.bhd', bytes })).toThrow(
    new RegExp(`^a\\.bhd: byte ${offset} .*${cause}`),
  );
});

it.each([
  ['is missing', null, /not found/],
  ['is empty', new Uint8Array(), /byte 0 .*empty/],
  ['is something else', new Uint8Array(400).fill(65), /byte 0 .*not a BDT/],
  ['is cut short', FIRST.slice(0, -1), /byte 0 .*cut short/],
  ['is cut short and hides it', patched(FIRST.slice(0, 140), 0, 140), /byte 140 .*frame 1/],
  [
    'claims too many size changes',
    patched(FIRST, 84 + 44, 0xffff, 2),
    /byte 176 .*size changes of frame 0/,
  ],
])('a BDT that %s costs only its own frames', (_, bytes, cause) => {
  const { frames, faults } = read(bytes, SECOND);
  expect([...faults.values()]).toEqual([
    expect.stringMatching(new RegExp(`^a0\\.bdt: ${cause.source}`)),
  ]);
  expect([0, 2].map(frames.frame)).toEqual([null, ANGLED]);
});

describe.skipIf(!hasRealData)('the game’s frames', () => {
  it.each([
    ['cat', CAT, [67, 493, 16_040, 0]],
    ['dog', DOG_FRAMES, [67, 445, 13_457, 0]],
    ['mouse', MOUSE, [16, 14, 279, 31]],
  ])('have the known counts for the %s', (_, path, counts) => {
    const frames = framesAt(path);
    expect([
      frames.ballSizes.length,
      frames.animationEnds.length,
      frameCount(frames),
      frames.standingFrame,
    ]).toEqual(counts);
  });

  it('flag the first and last frame of each of the cat’s animations, and bake in its travel', () => {
    const { animationEnds, frame } = framesAt(CAT);
    const flags = (number: number) => frame(number)?.flags ?? 0;
    expect(
      animationEnds.filter(
        (end, index) => !(flags(animationEnds[index - 1] ?? 0) & 1 && flags(end - 1) & 2),
      ),
    ).toEqual([]);
    expect([680, 695].map((number) => frame(number)?.balls[6]?.z)).toEqual([-62, -635]);
  });
});
