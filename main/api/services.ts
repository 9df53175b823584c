import { join } from 'node:path';
import { isInside } from '../files/disk.ts';
import { SAMPLES_FOLDER } from '../install.ts';
import { Store } from '../store/store.ts';
import { EventHub } from './events.ts';
import type { NativeHost } from './host.ts';

export interface Services {
  store: Store;
  events: EventHub;
  native: NativeHost | null;
  dropFolder: string;
  /** Files named on the command line. */
  startFiles: string[];
  isBorrowed(path: string): boolean;
}

export function createServices(
  dataFolder: string,
  startFiles: string[],
  native: NativeHost | null,
): Services {
  const dropFolder = join(dataFolder, 'dropped');
  return {
    store: new Store(dataFolder),
    events: new EventHub(),
    native,
    dropFolder,
    startFiles,
    isBorrowed: (path) => isInside(SAMPLES_FOLDER, path) || isInside(dropFolder, path),
  };
}
