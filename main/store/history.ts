import { InputError } from '../../engine/errors.ts';
import { hashOf } from '../files/disk.ts';
import type { Ledger, Written } from '../files/writer/plan.ts';
import type { UseDatabase } from './connection.ts';
import { joinPieces, storePieces } from './pieces.ts';

export interface Version {
  id: number;
  path: string;
  replacedAt: number;
  size: number;
}

/** Every version that Segue has replaced, and what its exports last wrote. Paths have their links followed. */
export class History implements Ledger {
  constructor(private readonly use: UseDatabase) {}

  /** Newest first. */
  versions(path: string): Version[] {
    const sql =
      'SELECT id, path, replaced_at AS replacedAt, size FROM versions WHERE path = ? ORDER BY id DESC';
    return this.use((database) => database.prepare<[string], Version>(sql).all(path));
  }

  version(id: number): Uint8Array {
    const sql = 'SELECT hash, pieces FROM versions WHERE id = ?';
    const bytes = this.use((database) => {
      const row = database.prepare<[number], { hash: string; pieces: string }>(sql).get(id);
      const joined = row && joinPieces(database, row.pieces);
      return joined && hashOf(joined) === row.hash ? joined : null;
    });
    if (!bytes) throw new InputError('The store', null, 'it no longer holds that version');
    return bytes;
  }

  /** A version that the file has had before is not listed again, but becomes the newest. */
  keepVersion(path: string, bytes: Uint8Array): void {
    const version = { path, now: Date.now(), size: bytes.length, hash: hashOf(bytes) };
    const renew = `UPDATE versions SET id = (SELECT max(id) + 1 FROM versions), replaced_at = :now
      WHERE id = (SELECT max(id) FROM versions WHERE path = :path AND hash = :hash)`;
    const insert = 'INSERT INTO versions VALUES (NULL, :path, :now, :size, :hash, :pieces)';
    this.use((database) =>
      database
        .transaction(() => {
          if (database.prepare(renew).run(version).changes > 0) return;
          database.prepare(insert).run({ ...version, pieces: storePieces(database, bytes) });
        })
        .immediate(),
    );
  }

  lastWritten(path: string): Written | undefined {
    const sql = 'SELECT source, hash, text FROM written WHERE path = ?';
    return this.use((database) => database.prepare<[string], Written>(sql).get(path));
  }

  noteWritten(path: string, written: Written | null): void {
    const sql = written
      ? 'REPLACE INTO written VALUES (:path, :source, :hash, :text)'
      : 'DELETE FROM written WHERE path = :path';
    this.use((database) => database.prepare(sql).run({ path, ...written }));
  }
}
