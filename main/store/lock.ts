import { truncateSync } from 'node:fs';
import { codeOf } from '../files/disk.ts';
import { isDamage, openSqlite, type Database } from './sqlite.ts';

const WAIT_MILLISECONDS = 60_000;

function lock(path: string): () => void {
  const file = openSqlite(path, { timeout: WAIT_MILLISECONDS });
  try {
    file.pragma('journal_mode = MEMORY');
    file.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    file.close();
    throw error;
  }
  return () => file.close();
}

/**
 * Waits for the lock on an empty file, and returns what releases it. Node has no file locks, but
 * SQLite takes the system's, which end with their process however that ends.
 */
export function takeLock(path: string): () => void {
  try {
    return lock(path);
  } catch (error) {
    if (!isDamage(error)) throw error;
    truncateSync(path);
    return lock(path);
  }
}

export function isLocked(path: string): boolean {
  let file: Database | undefined;
  try {
    file = openSqlite(path, { readonly: true, timeout: 0 });
    file.pragma('schema_version');
    return false;
  } catch (error) {
    return codeOf(error) === 'SQLITE_BUSY';
  } finally {
    file?.close();
  }
}
