const CHUNK_LENGTH = 8192;

/**
 * Collects a list that may get very long. An array that grows by `push` leaves behind copies of twice
 * its size and keeps room to spare, where this makes one copy, of the exact size.
 */
export class ListBuilder<Item> {
  private readonly fullChunks: Item[][] = [];
  private readonly chunk: Item[] = [];

  get length(): number {
    return this.fullChunks.length * CHUNK_LENGTH + this.chunk.length;
  }

  push(item: Item): void {
    if (this.chunk.push(item) < CHUNK_LENGTH) return;
    this.fullChunks.push(this.chunk.slice());
    this.chunk.length = 0;
  }

  finish(): Item[] {
    if (this.fullChunks.length === 0) return this.chunk.slice();
    return new Array<Item>().concat(...this.fullChunks, this.chunk);
  }
}
