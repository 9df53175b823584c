import { hashOf } from '../files/disk.ts';
import { storePieces } from './pieces.ts';
import type { Database } from './sqlite.ts';

/** Versions are read one at a time, since together they can be larger than memory. */
function cutHistoryIntoPieces(database: Database): void {
  database.exec(`CREATE TABLE pieces (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, deflated BLOB NOT NULL);
    CREATE TABLE versions (id INTEGER PRIMARY KEY, path TEXT NOT NULL, replaced_at INTEGER NOT NULL,
      size INTEGER NOT NULL, hash TEXT NOT NULL, pieces TEXT NOT NULL);
    CREATE INDEX versions_by_path ON versions (path, id);
    CREATE TABLE written (path TEXT PRIMARY KEY, source TEXT NOT NULL, hash TEXT NOT NULL, text TEXT);`);
  const read = database.prepare<[number], Buffer>('SELECT bytes FROM history WHERE id = ?').pluck();
  const copy = database.prepare(
    'INSERT INTO versions SELECT id, path, replaced_at, ?, ?, ? FROM history WHERE id = ?',
  );
  for (const id of database.prepare<[], number>('SELECT id FROM history').pluck().all()) {
    const bytes = read.get(id) ?? Buffer.of();
    copy.run(bytes.length, hashOf(bytes), storePieces(database, bytes), id);
  }
  database.exec('DROP TABLE history');
}

/** Each entry moves the store up one version. Add to the end; never change one that was released. */
export const MIGRATIONS: readonly ((database: Database) => unknown)[] = [
  (database) =>
    database.exec(`CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE recent (path TEXT PRIMARY KEY, opened_at INTEGER NOT NULL);
   CREATE TABLE recovery (id TEXT PRIMARY KEY, path TEXT NOT NULL, edited_at INTEGER NOT NULL, snapshot TEXT NOT NULL);
   CREATE TABLE history (id INTEGER PRIMARY KEY, path TEXT NOT NULL, replaced_at INTEGER NOT NULL, bytes BLOB NOT NULL);
   CREATE INDEX history_by_path ON history (path, id);`),
  (database) =>
    database.exec(`CREATE TABLE game_folders (path TEXT PRIMARY KEY, indexed_at INTEGER NOT NULL);
   CREATE TABLE game_entries (folder TEXT NOT NULL REFERENCES game_folders ON DELETE CASCADE,
     name TEXT NOT NULL, file TEXT NOT NULL, is_resource INTEGER NOT NULL, species_key TEXT);
   CREATE INDEX game_entries_by_name ON game_entries (name);
   CREATE INDEX game_entries_by_species ON game_entries (species_key) WHERE species_key IS NOT NULL;`),
  cutHistoryIntoPieces,
];
