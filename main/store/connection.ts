import { identityOf, openDatabase, type Database, type OpenOptions } from './database.ts';
import { isDamage } from './sqlite.ts';

export type UseDatabase = <Result>(work: (database: Database) => Result) => Result;

/** The store in a folder, even if its file is damaged, deleted or replaced while Segue runs. */
export class Connection {
  private database: Database;
  private identity: bigint | undefined;

  constructor(
    private readonly folder: string,
    options?: OpenOptions,
  ) {
    this.database = openDatabase(folder, options);
    this.identity = identityOf(folder);
  }

  /** `work` is one statement or one transaction, since it may be run a second time. */
  readonly use: UseDatabase = (work) => {
    if (identityOf(this.folder) !== this.identity) this.reopen();
    try {
      return work(this.database);
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.reopen(this.identity);
      return work(this.database);
    }
  };

  close(): void {
    this.database.close();
  }

  private reopen(damaged?: bigint): void {
    this.database.close();
    // No file has this identity, so if opening fails, the next use tries again.
    this.identity = -1n;
    this.database = openDatabase(this.folder, { damaged });
    this.identity = identityOf(this.folder);
  }
}
