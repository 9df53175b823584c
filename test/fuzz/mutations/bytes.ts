import type { Dice } from '../dice.ts';
import type { Mutation } from '../target.ts';

const EDGES = [7, 8, 15, 16, 24, 30, 31, 32].flatMap((bits) => [2 ** bits - 1, 2 ** bits]);
const FLOAT_BITS = { infinity: 0x7f800000, largest: 0x7f7fffff, nan: 0x7fc00000 };
const INTEGERS = [0, 1, 2, 3, 4, 64, 65, 1000, -1, -2, ...EDGES, ...Object.values(FLOAT_BITS)];

/** Headers come first and padding is zeros, so both are favoured over an even spread. */
function placeIn(bytes: Buffer, dice: Dice): number {
  let at = dice.below(dice.oneIn(4) ? Math.min(bytes.length, 128) : bytes.length);
  for (let tries = dice.below(40); tries > 0 && bytes[at] === 0; tries--)
    at = dice.below(bytes.length);
  return at;
}

export const changeInteger: Mutation = (bytes, dice) => {
  const width = dice.pick([1, 2, 4, 4]);
  if (bytes.length < width) return bytes;
  const place = (): number => Math.min(placeIn(bytes, dice), bytes.length - width);
  // Some formats put their words after a banner of any length.
  const at = dice.oneIn(2) ? place() : place() & -width;
  const value = dice.pick([
    () => dice.pick(INTEGERS),
    () => bytes.readUIntLE(at, width) + dice.below(17) - 8,
    () => bytes.readUIntLE(at, width) ^ (1 << dice.below(8 * width)),
    () => bytes.readUIntLE(place(), width),
    () => bytes.length - dice.below(9),
  ])();
  const changed = Buffer.from(bytes);
  changed.writeUIntLE((value >>> 0) % 256 ** width, at, width);
  return changed;
};

export const mutateBytes: Mutation = (bytes, dice) => {
  if (!dice.oneIn(5)) return changeInteger(bytes, dice);
  const [at, from, length] = [placeIn(bytes, dice), placeIn(bytes, dice), 1 + dice.below(32)];
  const [before, piece] = [bytes.subarray(0, at), bytes.subarray(from, from + length)];
  return Buffer.concat(
    dice.pick([
      [before],
      [before, bytes.subarray(at + length)],
      [before, piece, bytes.subarray(at)],
      [before, piece, bytes.subarray(at + piece.length)],
    ]),
  );
};
