import { decode } from 'fast-png';
import { GifWriter } from 'omggif';

/** Pixels as 0xRRGGBB. */
interface Frame {
  width: number;
  height: number;
  pixels: number[];
}

/** The palette's last entry, for a pixel that is as it was in the frame before. */
const UNCHANGED = 255;
/** Colours that differ only in the other bits share an entry of the palette. */
const TELLING_BITS = 0xf8f8f8;
/** A smaller change, as a squared distance, is not stored. Much more would leave ghosts. */
const UNNOTICED = 100;
const KEEP_EARLIER_FRAME = 1;

function frameOf(png: Uint8Array): Frame {
  const { width, height, channels, data } = decode(png);
  const bytes = Buffer.from(data);
  const pixels = Array.from({ length: width * height }, (_, at) =>
    bytes.readUIntBE(at * channels, 3),
  );
  return { width, height, pixels };
}

function distance(one: number, other: number): number {
  return [0, 8, 16].reduce(
    (sum, shift) => sum + (((one >> shift) & 0xff) - ((other >> shift) & 0xff)) ** 2,
    0,
  );
}

/** The palette is the commonest colours, so that the editor's flat ones stay exact. */
function paletteOf(frames: readonly Frame[]): { colours: number[]; indices: Map<number, number> } {
  const counts = new Map<number, number>();
  for (const { pixels } of frames)
    for (const colour of pixels) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const byUse = [...counts].sort(([, one], [, other]) => other - one).map(([colour]) => colour);
  const distinct = new Map<number, number>();
  for (const colour of byUse)
    if (!distinct.has(colour & TELLING_BITS)) distinct.set(colour & TELLING_BITS, colour);
  const colours = [...distinct.values()].slice(0, UNCHANGED);
  const nearest = (colour: number): number => {
    const distances = colours.map((entry) => distance(entry, colour));
    return distances.indexOf(Math.min(...distances));
  };
  return { colours, indices: new Map(byUse.map((colour) => [colour, nearest(colour)])) };
}

/** A looping GIF of screenshots of one size. It rests on the last for a second. */
export function gifOfScreenshots(pngs: readonly Uint8Array[], framesPerSecond: number): Uint8Array {
  const frames = pngs.map(frameOf);
  const { width = 0, height = 0 } = frames[0] ?? {};
  const { colours, indices } = paletteOf(frames);
  const palette = Array.from({ length: UNCHANGED + 1 }, (_, index) => colours[index] ?? 0);
  const bytes = new Uint8Array(2 * width * height * frames.length);
  const writer = new GifWriter(bytes, width, height, { palette, loop: 0 });
  const shown: number[] = [];
  for (const frame of frames) {
    const changes = frame.pixels.map((colour, at) => {
      const earlier = shown[at];
      if (earlier !== undefined && distance(earlier, colour) < UNNOTICED) return UNCHANGED;
      shown[at] = colour;
      return indices.get(colour) ?? 0;
    });
    writer.addFrame(0, 0, width, height, changes, {
      delay: frame === frames.at(-1) ? 100 : 100 / framesPerSecond,
      transparent: UNCHANGED,
      disposal: KEEP_EARLIER_FRAME,
    });
  }
  return bytes.subarray(0, writer.end());
}
