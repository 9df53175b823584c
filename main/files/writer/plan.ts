import { listOf } from '../../../runtime/common/prose.ts';

/** One file of a plan, with what it is expected to replace. */
export interface PlannedFile {
  path: string;
  /** Text is written as UTF-8, with the line ends of the file that it replaces. */
  contents: Uint8Array | string;
  /** It is an open file, and had this hash when it was read. Text is hashed as `hashOfText` does. */
  readAs?: string | null | undefined;
  /** The user named this very file as the output. */
  isNamed?: boolean;
  /**
   * Makes the contents from the file that is there, so that what the user keeps in it stays, or
   * throws `WouldLose`. `earlier` is the text that this file started from, where that is known.
   */
  merge?: ((there: Uint8Array, earlier: string | null) => Contents | Promise<Contents>) | undefined;
  /** Why the file should not simply be made again if it is gone. */
  ifGone?: string | undefined;
  /** The folder that the user chose. No link may lead the file out of it, and folders below it are made. */
  within?: string | undefined;
}

export type Contents = PlannedFile['contents'];

/** By path, the hashes of files in the way that the user has seen and agreed to replace. */
export type Agreed = Readonly<Record<string, string>>;

/** Every save, export, conversion and picture is one of these, for `carryOut`. */
export interface Plan {
  files: readonly PlannedFile[];
  /** Open text files to take away once the others are written, with their hashes when they were read. History keeps them. */
  removals?: readonly { path: string; readAs: string }[] | undefined;
  /** What the files are made from. A later plan from the same source may replace them while they are untouched. */
  source?: string | undefined;
  agreed?: Agreed | 'to everything' | undefined;
}

/** What a plan does to one file. */
export interface Outcome {
  path: string;
  fate: 'new' | 'unchanged' | 'replaced' | 'merged';
}

/** A file that a plan would replace, and that holds something which would be lost. */
export interface Obstacle {
  path: string;
  fate: 'in the way';
  /** A clause that follows the file's name. */
  reason: string;
  /** What to give in `agreed`. */
  hash: string;
}

export class InTheWay extends Error {
  constructor(readonly obstacles: readonly Obstacle[]) {
    super(listOf(obstacles.map(({ path, reason }) => `${path}: ${reason}`)));
  }
}

/** What an export or a conversion made for a file, before any merging. */
export interface Written {
  source: string;
  hash: string;
  /** Kept only for a file that can be merged. */
  text: string | null;
}

/** What the writer needs of the store. */
export interface Ledger {
  keepVersion(path: string, bytes: Uint8Array): void;
  lastWritten(path: string): Written | undefined;
  noteWritten(path: string, written: Written | null): void;
}

/** Called only when there is something to keep or look up, since opening the store takes time. */
export type OpenLedger = () => Ledger | Promise<Ledger>;
