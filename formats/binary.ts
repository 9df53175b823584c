import KaitaiStream from 'kaitai-struct/KaitaiStream.js';
import { InputError } from '../engine/errors.ts';

export interface SourceFile {
  /** The name or path that error messages give. */
  name: string;
  bytes: Uint8Array;
}

export function errorAt(file: SourceFile, offset: number, reason: string): InputError {
  return new InputError(file.name, `byte ${offset} (0x${offset.toString(16)})`, reason);
}

/** Throws unless the file holds `length` bytes of `what` from `offset` on. */
export function requireBytes(file: SourceFile, offset: number, length: number, what: string): void {
  const size = file.bytes.length;
  if (offset + length <= size) return;
  const reason =
    size === 0
      ? 'the file is empty'
      : `the file ends here, but ${what} would run to byte ${offset + length}`;
  throw errorAt(file, size, reason);
}

export function streamOf({ bytes }: SourceFile): KaitaiStream {
  // The runtime counts from the start of the buffer, and Node packs small files into a shared one.
  const isWholeBuffer = bytes.byteLength === bytes.buffer.byteLength;
  return new KaitaiStream((isWholeBuffer ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer);
}

export {
  isomorphicDecode as latin1Text,
  isomorphicEncode as latin1Bytes,
} from '@exodus/bytes/encoding-lite.js';

/** Appends little-endian numbers to a buffer that grows as needed. */
export class ByteWriter {
  private view = new DataView(new ArrayBuffer(4096));
  length = 0;

  readonly int8 = this.writerOf('setInt8', 1);
  readonly int16 = this.writerOf('setInt16', 2);
  readonly int32 = this.writerOf('setInt32', 4);

  bytes(bytes: Uint8Array): void {
    const offset = this.grow(bytes.length);
    new Uint8Array(this.view.buffer).set(bytes, offset);
  }

  finish(): Uint8Array {
    return new Uint8Array(this.view.buffer.slice(0, this.length));
  }

  private writerOf(set: `setInt${8 | 16 | 32}`, size: number): (...values: number[]) => void {
    return (...values) => {
      const start = this.grow(values.length * size);
      values.forEach((value, index) => this.view[set](start + index * size, value, true));
    };
  }

  /** Makes room, and returns where it starts. */
  private grow(size: number): number {
    if (this.length + size > this.view.byteLength) {
      const grown = new Uint8Array((this.length + size) * 2);
      grown.set(new Uint8Array(this.view.buffer));
      this.view = new DataView(grown.buffer);
    }
    this.length += size;
    return this.length - size;
  }
}
