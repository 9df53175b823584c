import { unwatchFile, watchFile } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { isHeld } from '../files/disk.ts';
import { hashOfFileOrResource, pathOnDisk } from '../files/game/resource-paths.ts';
import type { Claims } from '../store/claims.ts';
import type { HostEvent } from './host.ts';

/** Polling also sees a file that was replaced by renaming, or lives on a network drive. */
const POLL_MILLISECONDS = 500;

/** Streams events to each open editor, a line of JSON each. */
export class EventHub {
  private readonly listeners = new Set<(event: HostEvent) => void>();

  constructor(private readonly claims: Claims) {}

  send(event: HostEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  /** Edits that another tab or process is still making are not lost ones. */
  isBeingEdited(id: string): boolean {
    return this.claims.holderOf(id) !== null;
  }

  /** For as long as the stream is read, it reports changes to `paths` and claims the documents in `editing`. */
  stream(paths: readonly string[], editing: readonly string[]): ReadableStream<Uint8Array> {
    let stop = (): void => {};
    return new ReadableStream({
      start: (controller) => {
        const send = (event: HostEvent): void => {
          if (this.listeners.has(send))
            controller.enqueue(Buffer.from(`${JSON.stringify(event)}\n`));
        };
        this.listeners.add(send);
        const releases = editing.map((id) => this.claims.claim(id));
        send({ type: 'ready' });
        const watchers = paths.map((path) => {
          const watched = pathOnDisk(path);
          const reportOnceFree = async (): Promise<void> => {
            // Letting go of a file changes nothing that can be watched.
            while (this.listeners.has(send) && (await isHeld(watched)))
              await pause(POLL_MILLISECONDS);
            send({ type: 'changed', path, hash: await hashOfFileOrResource(path) });
          };
          const report = (): void => void reportOnceFree();
          watchFile(watched, { interval: POLL_MILLISECONDS, persistent: false }, report);
          // The file may have changed between being read and being watched.
          report();
          return () => unwatchFile(watched, report);
        });
        stop = () => {
          this.listeners.delete(send);
          for (const release of releases) release();
          for (const unwatch of watchers) unwatch();
        };
      },
      cancel: () => stop(),
    });
  }
}
