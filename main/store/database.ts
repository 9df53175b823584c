import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { causeOf } from '../files/disk.ts';
import { takeLock } from './lock.ts';
import { isDamage, openSqlite, type Database } from './sqlite.ts';

export type { Database };

const FILE_NAME = 'segue.sqlite';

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

function connect(path: string): Database {
  const database = openSqlite(path);
  try {
    const version = database.pragma('user_version', { simple: true }) as number;
    if (version > MIGRATIONS.length)
      throw new Error(
        'it was made by a newer Segue; update Segue, or set SEGUE_HOME to another folder',
      );
    // Damage past the first page would otherwise show only later, and on every start.
    if (version < 0 || database.pragma('quick_check(1)', { simple: true }) !== 'ok')
      throw Object.assign(new Error('it is damaged'), { code: 'SQLITE_CORRUPT' });
    database.pragma('journal_mode = WAL');
    database.pragma('foreign_keys = ON');
    const migrate = database.transaction(() => {
      for (const migration of MIGRATIONS.slice(version)) database.exec(migration);
      database.pragma(`user_version = ${MIGRATIONS.length}`);
    });
    if (version < MIGRATIONS.length) migrate.immediate();
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Its log goes with it, as that holds the latest edits. */
function setAside(path: string): void {
  const aside = `${path}.corrupt-${Date.now()}`;
  for (const suffix of ['-wal', '-shm', ''])
    if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
}

/** Tells the store's file from one that later takes its name. */
export function identityOf(folder: string): bigint | undefined {
  return statSync(join(folder, FILE_NAME), { bigint: true, throwIfNoEntry: false })?.ino;
}

/**
 * Opens the store. One that is corrupt is set aside, since it holds no saved work.
 * `damaged` is the identity of a file that is known to be so, though it may pass the check.
 */
export function openDatabase(folder: string, damaged?: bigint): Database {
  const path = join(folder, FILE_NAME);
  let unlock: (() => void) | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    // Of two that start at once, the second must not set aside the store that the first has just made.
    unlock = takeLock(join(folder, 'opening.lock'));
    if (damaged !== undefined && damaged === identityOf(folder)) setAside(path);
    try {
      return connect(path);
    } catch (error) {
      if (!isDamage(error)) throw error;
      setAside(path);
      return connect(path);
    }
  } catch (error) {
    throw new InputError(path, null, `the store could not be opened: ${causeOf(error)}`);
  } finally {
    unlock?.();
  }
}

/**
 * For a command that only looks something up: it makes, checks and migrates nothing.
 * Null if there is no store of this version that can be read, which must not stop that command.
 */
export function peekAtDatabase(folder: string): Database | null {
  const path = join(folder, FILE_NAME);
  if (!existsSync(path)) return null;
  let database: Database | undefined;
  try {
    database = openSqlite(path, { readonly: true });
    if (database.pragma('user_version', { simple: true }) === MIGRATIONS.length) return database;
  } catch {
    // The next command that writes to the store says what is wrong with it, or sets it aside.
  }
  database?.close();
  return null;
}
