import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { causeOf } from '../files/disk.ts';
import { takeLock } from './lock.ts';
import { MIGRATIONS } from './migrations.ts';
import { isDamage, openSqlite, type Database } from './sqlite.ts';

export type { Database };

const FILE_NAME = 'segue.sqlite';

/** The first version with the index of game folders. */
const INDEX_VERSION = 2;
/** SQLite's log is cut back to this once its contents are in the store. */
const KEPT_LOG_BYTES = 1024 * 1024;

export interface OpenOptions {
  /** Looks for damage now, which reads the whole store. Otherwise damage is dealt with when it is met. */
  checksWhole?: boolean;
  /** The identity of a file that is known to be damaged, though it may pass the check. */
  damaged?: bigint | undefined;
}

function connect(path: string, checksWhole: boolean): Database {
  const database = openSqlite(path);
  try {
    const version = database.pragma('user_version', { simple: true }) as number;
    if (version > MIGRATIONS.length)
      throw new Error(
        'it was made by a newer Segue; update Segue, or set SEGUE_HOME to another folder',
      );
    const isOld = version < MIGRATIONS.length;
    const isWhole = (): boolean => database.pragma('quick_check(1)', { simple: true }) === 'ok';
    if (version < 0 || ((checksWhole || isOld) && !isWhole()))
      throw Object.assign(new Error('it is damaged'), { code: 'SQLITE_CORRUPT' });
    database.pragma('journal_mode = WAL');
    database.pragma(`journal_size_limit = ${KEPT_LOG_BYTES}`);
    database.pragma('foreign_keys = ON');
    const migrate = database.transaction(() => {
      for (const migration of MIGRATIONS.slice(version)) migration(database);
      database.pragma(`user_version = ${MIGRATIONS.length}`);
    });
    if (isOld) migrate.immediate();
    // Gives the disk back the room of the tables that a migration has dropped.
    if (isOld && version > 0) database.exec('VACUUM').pragma('wal_checkpoint(TRUNCATE)');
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

/** Opens the store. One that is corrupt is set aside, since it holds no saved work. */
export function openDatabase(
  folder: string,
  { checksWhole = false, damaged }: OpenOptions = {},
): Database {
  const path = join(folder, FILE_NAME);
  let unlock: (() => void) | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    // Of two that start at once, the second must not set aside the store that the first has just made.
    unlock = takeLock(join(folder, 'opening.lock'));
    if (damaged !== undefined && damaged === identityOf(folder)) setAside(path);
    try {
      return connect(path, checksWhole);
    } catch (error) {
      if (!isDamage(error)) throw error;
      setAside(path);
      return connect(path, checksWhole);
    }
  } catch (error) {
    throw new InputError(path, null, `the store could not be opened: ${causeOf(error)}`);
  } finally {
    unlock?.();
  }
}

/**
 * For a command that only looks something up: it makes, checks and migrates nothing.
 * Null if there is no store with an index that can be read, which must not stop that command.
 */
export function peekAtDatabase(folder: string): Database | null {
  const path = join(folder, FILE_NAME);
  if (!existsSync(path)) return null;
  let database: Database | undefined;
  try {
    database = openSqlite(path, { readonly: true });
    const version = database.pragma('user_version', { simple: true }) as number;
    if (version >= INDEX_VERSION && version <= MIGRATIONS.length) return database;
  } catch {
    // The next command that writes to the store says what is wrong with it, or sets it aside.
  }
  database?.close();
  return null;
}
