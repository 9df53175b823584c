import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../files/disk.ts';
import { isLocked, takeLock } from './lock.ts';

/** A younger file may be one that another process is about to lock. */
const STALE_MILLISECONDS = 60_000;

const prefixOf = (id: string): string => hashOf(Buffer.from(id));

/** Which documents are open in a running editor, in any process: their unsaved edits are not lost ones. */
export class Claims {
  private readonly own = new Set<string>();

  constructor(private readonly folder: string) {}

  /** Holds until the returned function is called, or the process ends. */
  claim(id: string): () => void {
    const name = `${prefixOf(id)}.${randomUUID()}`;
    const path = join(this.folder, name);
    let unlock: (() => void) | undefined;
    this.own.add(name);
    try {
      mkdirSync(this.folder, { recursive: true });
      unlock = takeLock(path);
      this.removeStale();
    } catch {
      // On a full disk, editing goes on, and only other processes cannot tell.
    }
    return () => {
      this.own.delete(name);
      unlock?.();
      try {
        rmSync(path, { force: true });
      } catch {
        // Windows keeps a file that another process is looking at. It goes once it is stale.
      }
    };
  }

  holderOf(id: string): 'this process' | 'another process' | null {
    const prefix = prefixOf(id);
    if ([...this.own].some((name) => name.startsWith(prefix))) return 'this process';
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const isHeld = names.some(
      (name) => name.startsWith(prefix) && isLocked(join(this.folder, name)),
    );
    return isHeld ? 'another process' : null;
  }

  private removeStale(): void {
    for (const name of readdirSync(this.folder)) {
      const path = join(this.folder, name);
      const madeAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - madeAt > STALE_MILLISECONDS && !isLocked(path))
        rmSync(path, { force: true });
    }
  }
}
