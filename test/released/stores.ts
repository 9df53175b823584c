import { join } from 'node:path';
import { openSqlite } from '../../main/store/sqlite.ts';

/** The tables that each released version of the store added. Never edit these. */
const TABLES = [
  `CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE recent (path TEXT PRIMARY KEY, opened_at INTEGER NOT NULL);
   CREATE TABLE recovery (id TEXT PRIMARY KEY, path TEXT NOT NULL, edited_at INTEGER NOT NULL, snapshot TEXT NOT NULL);
   CREATE TABLE history (id INTEGER PRIMARY KEY, path TEXT NOT NULL, replaced_at INTEGER NOT NULL, bytes BLOB NOT NULL);
   CREATE INDEX history_by_path ON history (path, id);`,
  `CREATE TABLE game_folders (path TEXT PRIMARY KEY, indexed_at INTEGER NOT NULL);
   CREATE TABLE game_entries (folder TEXT NOT NULL REFERENCES game_folders ON DELETE CASCADE,
     name TEXT NOT NULL, file TEXT NOT NULL, is_resource INTEGER NOT NULL, species_key TEXT);
   CREATE INDEX game_entries_by_name ON game_entries (name);
   CREATE INDEX game_entries_by_species ON game_entries (species_key) WHERE species_key IS NOT NULL;`,
];

/** An open, empty store in `home`, as that version made it. */
export function releasedStore(home: string, version: 1 | 2) {
  const database = openSqlite(join(home, 'segue.sqlite'));
  database.pragma('journal_mode = WAL');
  return database.exec(`${TABLES.slice(0, version).join('')} PRAGMA user_version = ${version}`);
}
