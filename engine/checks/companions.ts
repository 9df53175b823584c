import { problem, type Problem } from './problem.ts';

/** A cat has 493 BDT files, and if all are missing they must not bury the other problems. */
const MOST_LISTED = 20;

/** The problems for the files beside a controller that could not be read. Each fault starts with its file's name. */
export function unreadableCompanions(faults: readonly string[]): Problem[] {
  const messages =
    faults.length > MOST_LISTED + 1
      ? [
          ...faults.slice(0, MOST_LISTED),
          `${faults.length - MOST_LISTED} more files cannot be read.`,
        ]
      : faults;
  // `problem` would put a capital letter on the file's name.
  return messages.map((message) => ({ ...problem('unreadable-companion', '', {}), message }));
}
