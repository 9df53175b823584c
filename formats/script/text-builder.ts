import { EditError } from '../../engine/errors.ts';
import { LIMITS, megabytes } from '../../engine/limits.ts';

const LINES_IN_CHUNK = 256;

/** Where printed lines go. The last one can be taken back, to add a comment to it. */
export interface LineSink {
  push(line: string): void;
  pop(): string | undefined;
}

/**
 * Joins a file's lines as they come, since a short line takes many times its length while it is a
 * string of its own. It refuses a text with more characters than could be opened again.
 */
export class TextBuilder implements LineSink {
  private readonly chunks: string[] = [];
  private readonly lines: string[] = [];
  private length = 0;

  push(line: string): void {
    this.length += line.length + 1;
    if (this.length > LIMITS.textBytes)
      throw new EditError(
        `As text this controller would pass the limit of ${megabytes(LIMITS.textBytes)}, and could not be opened again. Write it as an .scp file.`,
      );
    if (this.lines.length >= LINES_IN_CHUNK) this.chunks.push(this.lines.splice(0).join('\n'));
    this.lines.push(line);
  }

  pop(): string | undefined {
    const line = this.lines.pop();
    if (line !== undefined) this.length -= line.length + 1;
    return line;
  }

  /** Every line ends with a line end. */
  finish(): string {
    return [...this.chunks, ...this.lines, ''].join('\n');
  }
}
