import { Connection } from './connection.ts';
import { GameFolders } from './game-folders.ts';

export interface RecoveryEntry {
  id: string;
  path: string;
  editedAt: number;
}

export interface Version {
  id: number;
  path: string;
  replacedAt: number;
  size: number;
}

const RECENT_FILES = 12;

/** What Segue remembers between runs: settings, recent files, unsaved edits and overwritten versions. */
export class Store {
  private readonly connection: Connection;
  readonly gameFolders: GameFolders;

  constructor(folder: string) {
    this.connection = new Connection(folder);
    this.gameFolders = new GameFolders(this.connection.use);
  }

  close(): void {
    this.connection.close();
  }

  settings(): Record<string, string> {
    const rows = this.all<{ key: string; value: string }>('SELECT key, value FROM settings');
    return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
  }

  setSetting(key: string, value: string): void {
    this.run('REPLACE INTO settings VALUES (?, ?)', key, value);
  }

  recentFiles(): string[] {
    const sql = 'SELECT path FROM recent ORDER BY rowid DESC LIMIT ?';
    return this.all<{ path: string }>(sql, RECENT_FILES).map(({ path }) => path);
  }

  addRecentFile(path: string): void {
    this.run('REPLACE INTO recent VALUES (?, ?)', path, Date.now());
  }

  recoveries(): RecoveryEntry[] {
    return this.all('SELECT id, path, edited_at AS editedAt FROM recovery ORDER BY edited_at DESC');
  }

  recovery(id: string): string | undefined {
    return this.all<{ snapshot: string }>('SELECT snapshot FROM recovery WHERE id = ?', id)[0]
      ?.snapshot;
  }

  keepRecovery(id: string, path: string, snapshot: string): void {
    this.run('REPLACE INTO recovery VALUES (?, ?, ?, ?)', id, path, Date.now(), snapshot);
  }

  dropRecovery(id: string): void {
    this.run('DELETE FROM recovery WHERE id = ?', id);
  }

  /** Newest first. */
  versions(path: string): Version[] {
    const columns = 'id, path, replaced_at AS replacedAt, length(bytes) AS size';
    return this.all(`SELECT ${columns} FROM history WHERE path = ? ORDER BY id DESC`, path);
  }

  version(id: number): Uint8Array | undefined {
    return this.all<{ bytes: Uint8Array }>('SELECT bytes FROM history WHERE id = ?', id)[0]?.bytes;
  }

  /** A version that the file has had before is not stored again, but becomes the newest. */
  keepVersion(path: string, bytes: Uint8Array): void {
    const version = { path, now: Date.now(), bytes: Buffer.from(bytes) };
    const renew = `UPDATE history SET id = (SELECT max(id) + 1 FROM history), replaced_at = :now
      WHERE id = (SELECT id FROM history
        WHERE path = :path AND length(bytes) = length(:bytes) AND bytes = :bytes ORDER BY id DESC)`;
    const insert = 'INSERT INTO history (path, replaced_at, bytes) VALUES (:path, :now, :bytes)';
    if (this.run(renew, version) === 0) this.run(insert, version);
  }

  private all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.connection.use((database) => database.prepare<unknown[], Row>(sql).all(...values));
  }

  /** Returns how many rows changed. */
  private run(sql: string, ...values: unknown[]): number {
    return this.connection.use((database) => database.prepare(sql).run(...values).changes);
  }
}
