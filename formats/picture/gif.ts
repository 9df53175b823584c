import { GifWriter } from 'omggif';
import type { Picture } from '../../engine/ballz/look/look.ts';
import { CLEAR, type Palette } from '../../engine/ballz/look/palette.ts';
import { FRAMES_PER_SECOND } from '../../runtime/controller/player.ts';
import { ByteWriter } from '../binary.ts';

/** Both black and white fur show on it. Sites that turn a GIF into video make transparency black. */
export const BACKGROUND = 0xcfdde8;
const HUNDREDTHS_A_FRAME = 100 / FRAMES_PER_SECOND;
/** Room for the header and the colour table. */
const OVERHEAD = 2048;

/** Builds a looping GIF a picture at a time, so that a long film is never all in memory unpacked. */
export class GifFilm {
  private readonly out = new ByteWriter();
  private readonly scratch: Uint8Array;
  private readonly writer: GifWriter;

  constructor({ width, height }: Pick<Picture, 'width' | 'height'>, palette: Palette) {
    // LZW spends at most 12 bits on a pixel.
    this.scratch = new Uint8Array(width * height * 2 + OVERHEAD);
    const colours = palette.map((colour, index) => (index === CLEAR ? BACKGROUND : colour));
    this.writer = new GifWriter(this.scratch, width, height, { palette: colours, loop: 0 });
  }

  /** `palette` replaces the film's for this picture alone. */
  add({ width, height, pixels }: Picture, palette?: number[]): void {
    // Its types ask for an array, but it only indexes what it is given.
    const indices = pixels as unknown as number[];
    this.keep(
      this.writer.addFrame(0, 0, width, height, indices, {
        delay: HUNDREDTHS_A_FRAME,
        ...(palette && { palette }),
      }),
    );
  }

  finish(): Uint8Array {
    this.keep(this.writer.end());
    return this.out.finish();
  }

  private keep(length: number): void {
    this.out.bytes(this.scratch.subarray(0, length));
    this.writer.setOutputBufferPosition(0);
  }
}
