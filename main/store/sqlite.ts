import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { messageOf } from '../../engine/errors.ts';
import { codeOf } from '../files/disk.ts';

export type Database = Sqlite.Database;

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

export function openSqlite(path: string, options?: Sqlite.Options): Database {
  return new (loadSqlite())(path, options);
}

export function isDamage(error: unknown): boolean {
  // One damaged field of the header has no code of its own.
  return (
    /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error)) || messageOf(error) === 'unsupported file format'
  );
}
