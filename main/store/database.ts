import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { InputError } from '../../engine/errors.ts';
import { causeOf, codeOf } from '../files/disk.ts';

export type Database = Sqlite.Database;

/** Each entry moves the store up one version. Add to the end; never change one that was released. */
const MIGRATIONS = [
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

function loadSqlite(): typeof Sqlite {
  // Version 13 needs Node-API 10, and crashes Node 20 instead of failing to load.
  const name = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';
  try {
    return createRequire(import.meta.url)(name) as typeof Sqlite;
  } catch {
    throw new Error(
      'SQLite is not installed. Run "npm install" again; on Node 20 it may need a C++ compiler, on Node 22 or later it does not',
    );
  }
}

function connect(path: string): Database {
  const database = new (loadSqlite())(path);
  try {
    database.pragma('journal_mode = WAL');
    database.pragma('foreign_keys = ON');
    // Damage past the first page would otherwise show only later, and on every start.
    if (database.pragma('quick_check(1)', { simple: true }) !== 'ok')
      throw Object.assign(new Error('it is damaged'), { code: 'SQLITE_CORRUPT' });
    const migrate = database.transaction(() => {
      const version = database.pragma('user_version', { simple: true }) as number;
      if (version > MIGRATIONS.length)
        throw new Error(
          'it was made by a newer Segue; update Segue, or set SEGUE_HOME to another folder',
        );
      for (const migration of MIGRATIONS.slice(version)) database.exec(migration);
      database.pragma(`user_version = ${MIGRATIONS.length}`);
    });
    migrate.immediate();
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Opens the store. One that is corrupt is set aside, since it holds no saved work. */
export function openDatabase(folder: string): Database {
  const path = join(folder, 'segue.sqlite');
  try {
    mkdirSync(folder, { recursive: true });
    try {
      return connect(path);
    } catch (error) {
      if (!/^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error))) throw error;
      renameSync(path, `${path}.corrupt-${Date.now()}`);
      for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
      return connect(path);
    }
  } catch (error) {
    throw new InputError(path, null, `the store could not be opened: ${causeOf(error)}`);
  }
}

/**
 * For a command that only looks something up: it makes, checks and migrates nothing.
 * Null if there is no store of this version that can be read, which must not stop that command.
 */
export function peekAtDatabase(folder: string): Database | null {
  const path = join(folder, 'segue.sqlite');
  if (!existsSync(path)) return null;
  let database: Database | undefined;
  try {
    database = new (loadSqlite())(path, { readonly: true });
    if (database.pragma('user_version', { simple: true }) === MIGRATIONS.length) return database;
  } catch {
    // The next command that writes to the store says what is wrong with it, or sets it aside.
  }
  database?.close();
  return null;
}
