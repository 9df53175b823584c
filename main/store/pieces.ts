import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Database } from './sqlite.ts';

const SHORTEST_PIECE = 2 * 1024;
const LONGEST_PIECE = 64 * 1024;
/** One place in 2¹³ ends a piece, so pieces are about 10 KB long. */
const BITS_OF_A_CUT = 13;

/** A fixed, well-mixed number for each byte. With other numbers, new versions would share nothing with stored ones. */
const GEAR = Int32Array.from({ length: 256 }, (_, byte) =>
  createHash('sha256').update(Uint8Array.of(byte)).digest().readInt32LE(),
);

/**
 * Cuts bytes where the last 32 of them hash to a rare value (content-defined chunking). The cuts
 * move with the content, so an SCP that grows inside a game file leaves the other pieces as they were.
 */
function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length;) {
    const limit = Math.min(bytes.length, start + LONGEST_PIECE);
    let end = Math.min(limit, start + SHORTEST_PIECE);
    for (let hash = 0; end < limit;) {
      hash = ((hash << 1) + (GEAR[bytes[end++] ?? 0] ?? 0)) | 0;
      if (hash >>> (32 - BITS_OF_A_CUT) === 0) break;
    }
    yield bytes.subarray(start, end);
    start = end;
  }
}

/** Stores the pieces that the store lacks, and returns the ids of all, in order, as JSON. */
export function storePieces(database: Database, bytes: Uint8Array): string {
  const find = database.prepare<[Buffer], number>('SELECT id FROM pieces WHERE hash = ?').pluck();
  const insert = database.prepare('INSERT INTO pieces (hash, deflated) VALUES (?, ?)');
  const ids = Array.from(piecesOf(bytes), (piece) => {
    const hash = createHash('sha256').update(piece).digest();
    return find.get(hash) ?? Number(insert.run(hash, deflateRawSync(piece)).lastInsertRowid);
  });
  return JSON.stringify(ids);
}

export function joinPieces(database: Database, ids: string): Buffer {
  const sql = `SELECT deflated FROM json_each(?) AS listed JOIN pieces ON pieces.id = listed.value
    ORDER BY listed.key`;
  const pieces = database.prepare<[string], Buffer>(sql).pluck().all(ids);
  return Buffer.concat(pieces.map((piece) => inflateRawSync(piece)));
}
