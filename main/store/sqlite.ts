import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { messageOf } from '../../engine/errors.ts';
import { codeOf } from '../files/disk.ts';

export type Database = Sqlite.Database;

function loadSqlite(): typeof Sqlite {
  // Version 13 needs Node-API 10, and crashes Node 20 instead of failing to load.
  const name = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';
  try {
    const sqlite = createRequire(import.meta.url)(name) as typeof Sqlite;
    // The binary, which is missing if install scripts were not allowed, loads only now.
    new sqlite(':memory:').close();
    return sqlite;
  } catch {
    throw new Error(
      'SQLite is not installed for this Node. Use Node 22 or later, or install Segue again; on Node 20 that needs install scripts allowed, and may need a C++ compiler',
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
