import type { Stats } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { textOrNull } from '../../../formats/text.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { hashOfText, isFolder, readIfPresent } from '../disk.ts';
import { realPathOf } from '../folder-bounds.ts';
import { withFoldersLocked } from './folder-lock.ts';
import { InTheWay, type OpenLedger, type Outcome, type Plan } from './plan.ts';
import { hashOfContents, isSame, review, reviewFile, type Reviewed } from './review.ts';
import { checkReplaceable, moveIntoPlace, stage, whenLetGo } from './staging.ts';
import { temporaryPathIn } from './temporary-files.ts';
import { fileFault, folderFault } from './unwritable.ts';

function outcomesOf(reviewed: readonly Reviewed[]): Outcome[] {
  const outcomes = reviewed.map(({ outcome }) => outcome);
  const obstacles = outcomes.filter((outcome) => outcome.fate === 'in the way');
  if (obstacles.length > 0) throw new InTheWay(obstacles);
  return outcomes.filter((outcome) => outcome.fate !== 'in the way');
}

function isChange({ outcome }: Reviewed): boolean {
  return outcome.fate !== 'unchanged';
}

/** Does one step of writing a file. If it fails, the error says what is now true. */
async function saving<Result>(
  { file, there }: Reviewed,
  step: () => Promise<Result>,
  alreadyWritten: readonly string[] = [],
): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    const own = there ? 'The file on disk is as it was.' : 'Nothing was written there.';
    const others = alreadyWritten.length > 0 ? ` Already written: ${listOf(alreadyWritten)}.` : '';
    throw fileFault(file.path, error, own + others);
  }
}

/** All are staged, and the old versions kept, before the first is renamed into place. */
async function replaceAll(
  changes: readonly (Reviewed & { old: Stats | null })[],
  openLedger: OpenLedger,
): Promise<void> {
  const staged = changes.map((change) => ({
    ...change,
    temporary: temporaryPathIn(dirname(change.target), 'tmp'),
  }));
  const written: string[] = [];
  try {
    for (const one of staged) await saving(one, () => stage(one.temporary, one.bytes, one.old));
    for (const one of staged) {
      const { target, there } = one;
      if (there) await saving(one, async () => (await openLedger()).keepVersion(target, there));
    }
    for (const one of staged) {
      await saving(one, () => moveIntoPlace(one.temporary, one.target, one.old), written);
      written.push(one.file.path);
    }
  } catch (error) {
    await Promise.allSettled(staged.map(({ temporary }) => rm(temporary, { force: true })));
    throw error;
  }
}

/** Throws if one has changed since it was read. Gives the function that takes them away. */
async function prepareRemovals(
  { removals = [] }: Plan,
  openLedger: OpenLedger,
): Promise<() => Promise<void>> {
  const present: { path: string; bytes: Uint8Array }[] = [];
  for (const { path, readAs } of removals) {
    const bytes = await readIfPresent(path);
    if (!bytes) continue;
    if (hashOfText(textOrNull({ name: path, bytes }) ?? '') !== readAs)
      throw new InputError(
        path,
        null,
        'it has changed on disk since you deleted it, so nothing was saved. Undo the deletion to see the change',
      );
    present.push({ path, bytes });
  }
  return async () => {
    for (const { path, bytes } of present) {
      (await openLedger()).keepVersion(realPathOf(path), bytes);
      await whenLetGo(() => rm(path)).catch((error: unknown) => {
        throw fileFault(path, error, 'The other files are saved.', 'deleted');
      });
    }
  };
}

/** Notes whose the files are now. One that merely had the right contents already stays whose it was. */
async function noteSource(
  reviewed: readonly Reviewed[],
  { source, agreed }: Plan,
  openLedger: OpenLedger,
): Promise<void> {
  for (const one of reviewed) {
    const { contents, merge } = one.file;
    if (source === undefined) {
      if (one.there && isChange(one)) (await openLedger()).noteWritten(one.target, null);
      continue;
    }
    const ledger = await openLedger();
    const isOurs =
      isChange(one) ||
      agreed === 'to everything' ||
      ledger.lastWritten(one.target)?.source === source;
    const text = merge && typeof contents === 'string' ? contents : null;
    if (isOurs) ledger.noteWritten(one.target, { source, hash: hashOfContents(contents), text });
  }
}

/**
 * The one way in which Segue writes a user's files: lock, compare, stage, read back, keep the old
 * version, rename. Each file ends up whole and new, or whole and old, and one that would not change
 * is not touched. If anything is in the way it throws `InTheWay`, and not even a folder is made.
 *
 * @example
 * await carryOut({ files: [{ path, contents, readAs: hashOf(opened) }] }, () => store.history);
 */
export async function carryOut(plan: Plan, openLedger: OpenLedger): Promise<Outcome[]> {
  const foreseen = await review(plan, openLedger);
  outcomesOf(foreseen);
  const remove = await prepareRemovals(plan, openLedger);
  const changes = foreseen.filter(isChange);
  for (const change of changes) {
    const folder = dirname(change.target);
    // Windows refuses to make the top of a drive, though it is there.
    if (change.file.within !== undefined && !(await isFolder(folder)))
      await mkdir(folder, { recursive: true }).catch((error: unknown) => {
        throw folderFault(folder, 'could not be made', error);
      });
    await saving(change, () => checkReplaceable(change.target));
  }
  return withFoldersLocked(new Set(changes.map(({ target }) => dirname(target))), async () => {
    const certain: (Reviewed & { old: Stats | null })[] = [];
    for (const first of changes) {
      const old = await saving(first, () => checkReplaceable(first.target));
      // Another Segue may have written the file while this one waited for the lock.
      const there = await readIfPresent(first.file.path);
      const isAsForeseen = isSame(there, first.there);
      const now = isAsForeseen ? first : await reviewFile(first.file, there, plan, openLedger);
      certain.push({ ...now, old });
    }
    const all = foreseen.map((one) => certain[changes.indexOf(one)] ?? one);
    const outcomes = outcomesOf(all);
    await replaceAll(certain.filter(isChange), openLedger);
    await remove();
    // The files are written. Without the note, the next export merely asks before it replaces them.
    await noteSource(all, plan, openLedger).catch(() => null);
    return outcomes;
  });
}
