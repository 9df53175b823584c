import { unlink, utimes, writeFile } from 'node:fs/promises';
import { InputError } from '../../../engine/errors.ts';
import { ABANDONED_MILLISECONDS, sweep, temporaryPathIn } from './temporary-files.ts';
import { folderFault } from './unwritable.ts';

const PATIENCE_MILLISECONDS = 60_000;
const LONGEST_PAUSE_MILLISECONDS = 60;

/** Leaves its mark in each folder, and returns the first that has another writer's mark too. */
async function markAll(marks: ReadonlyMap<string, string>): Promise<string | null> {
  for (const [folder, mark] of marks) {
    await writeFile(mark, '').catch((error: unknown) => {
      throw folderFault(folder, 'nothing was saved', error);
    });
    if ((await sweep(folder)).some((path) => path !== mark && path.endsWith('.lock')))
      return folder;
  }
  return null;
}

/**
 * Runs `work` while no other Segue writes into these folders. Each writer leaves a mark and then
 * looks for others' marks, so of two that arrive together at least one sees the other and steps
 * back. The marks lie with the files, so they hold between users, stores and computers; and since
 * no two have one name, clearing away a killed writer's can never remove a live one.
 */
export async function withFoldersLocked<Result>(
  folders: ReadonlySet<string>,
  work: () => Promise<Result>,
): Promise<Result> {
  const marks = new Map([...folders].map((folder) => [folder, temporaryPathIn(folder, 'lock')]));
  const forEachMark = (act: (mark: string) => Promise<void>): Promise<unknown> =>
    Promise.allSettled([...marks.values()].map(act));
  const touching = setInterval(
    () => void forEachMark((mark) => utimes(mark, new Date(), new Date())),
    ABANDONED_MILLISECONDS.lock / 10,
  );
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  try {
    for (let busy; (busy = await markAll(marks));) {
      await forEachMark(unlink);
      if (Date.now() > deadline)
        throw new InputError(busy, null, 'another Segue is still writing there. Try again');
      await new Promise((resume) => setTimeout(resume, Math.random() * LONGEST_PAUSE_MILLISECONDS));
    }
    return await work();
  } finally {
    clearInterval(touching);
    await forEachMark(unlink);
  }
}
