import type { GameEntry } from '../files/game/scan.ts';
import { shareOf } from '../files/references.ts';
import type { UseDatabase } from './connection.ts';
import type { Database } from './database.ts';

export interface GameFolder {
  path: string;
  indexedAt: number;
  /** The files on disk that hold something of use. */
  files: number;
  /** The loose files and the resources that can be found by name. */
  entries: number;
}

export interface StoredEntry extends Omit<GameEntry, 'speciesKey'> {
  folder: string;
}

const REMOVE_FOLDER = 'DELETE FROM game_folders WHERE path = ?';

/** The index of the user's installs: which file holds what. */
export class GameFolders {
  private readonly use: UseDatabase;

  constructor(database: Database | UseDatabase) {
    this.use = typeof database === 'function' ? database : (work) => work(database);
  }

  list(): GameFolder[] {
    const sql = `SELECT path, indexed_at AS indexedAt, count(DISTINCT file) AS files, count(name) AS entries
      FROM game_folders LEFT JOIN game_entries ON folder = path GROUP BY path ORDER BY path`;
    return this.use((database) => database.prepare<[], GameFolder>(sql).all());
  }

  /** All at once, so that a scan that fails or is cancelled leaves the old index. */
  replace(folder: string, entries: readonly GameEntry[]): void {
    this.use((database) => {
      const insert = database.prepare('INSERT INTO game_entries VALUES (?, ?, ?, ?, ?)');
      database
        .transaction(() => {
          database.prepare(REMOVE_FOLDER).run(folder);
          database.prepare('INSERT INTO game_folders VALUES (?, ?)').run(folder, Date.now());
          for (const { name, file, isResource, speciesKey } of entries)
            insert.run(folder, name, file, Number(isResource), speciesKey);
        })
        .immediate();
    });
  }

  /** False if it was not there. Its entries go with it. */
  remove(folder: string): boolean {
    return this.use((database) => database.prepare(REMOVE_FOLDER).run(folder)).changes > 0;
  }

  entriesNamed(name: string): StoredEntry[] {
    const sql =
      'SELECT folder, name, file, is_resource AS isResource FROM game_entries WHERE name = ?';
    return this.use((database) =>
      database
        .prepare<[string], Omit<StoredEntry, 'isResource'> & { isResource: number }>(sql)
        .all(name.toLowerCase()),
    ).map((row) => ({ ...row, isResource: row.isResource === 1 }));
  }

  speciesNames(key: string): string[] {
    const sql = 'SELECT DISTINCT name FROM game_entries WHERE species_key = ? ORDER BY name';
    return this.use((database) => database.prepare<[string], string>(sql).pluck().all(key));
  }

  /** Notes a network share from which the user has chosen a file, as `shareOf` spells it. */
  chooseShare(share: string): void {
    const sql = "REPLACE INTO settings VALUES ('share ' || ?, 'chosen')";
    this.use((database) => database.prepare(sql).run(share));
  }

  /** The share of a game folder has been chosen too. */
  isChosenShare(share: string): boolean {
    const sql = "SELECT 1 FROM settings WHERE key = 'share ' || ?";
    return (
      this.use((database) => database.prepare(sql).get(share)) !== undefined ||
      this.list().some(({ path }) => shareOf(path) === share)
    );
  }

  hasSpecies(): boolean {
    const sql = 'SELECT 1 FROM game_entries WHERE species_key IS NOT NULL';
    return this.use((database) => database.prepare(sql).get()) !== undefined;
  }
}
