import { Connection } from './connection.ts';
import type { OpenOptions } from './database.ts';
import { GameFolders } from './game-folders.ts';
import { History } from './history.ts';

export interface RecoveryEntry {
  id: string;
  path: string;
  editedAt: number;
}

const RECENT_FILES = 12;

/** What Segue remembers between runs: settings, recent files, unsaved edits and overwritten versions. */
export class Store {
  private readonly connection: Connection;
  readonly gameFolders: GameFolders;
  readonly history: History;

  constructor(folder: string, options?: OpenOptions) {
    this.connection = new Connection(folder, options);
    this.history = new History(this.connection.use);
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

  private all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.connection.use((database) => database.prepare<unknown[], Row>(sql).all(...values));
  }

  private run(sql: string, ...values: unknown[]): void {
    this.connection.use((database) => database.prepare(sql).run(...values));
  }
}
