import { WouldLose } from '../../../engine/errors.ts';
import { encodeText, textOrNull } from '../../../formats/text.ts';
import { hashOf, hashOfText, readIfPresent } from '../disk.ts';
import { realPathOf, refuseOutside } from '../folder-bounds.ts';
import type { Contents, Obstacle, OpenLedger, Outcome, Plan, PlannedFile } from './plan.ts';
import { refuseImpossibleName } from './unwritable.ts';

export const CHANGED_ON_DISK = 'it has changed on disk since it was opened';

const CARRIAGE_RETURN = 13;

/** A planned file, the file that is there, and what is to become of it. */
export interface Reviewed {
  file: PlannedFile;
  /** The path with its links followed. */
  target: string;
  there: Uint8Array | null;
  bytes: Uint8Array;
  outcome: Outcome | Obstacle;
}

type Verdict = { fate: 'replaced' | 'merged'; contents: Contents } | { reason: string };

export function hashOfContents(contents: Contents): string {
  return typeof contents === 'string' ? hashOfText(contents) : hashOf(contents);
}

export function isSame(one: Uint8Array | null, other: Uint8Array | null): boolean {
  return one && other ? Buffer.compare(one, other) === 0 : one === other;
}

function bytesOf(contents: Contents, there: Uint8Array | null): Uint8Array {
  if (typeof contents !== 'string') return contents;
  return encodeText(
    there?.includes(CARRIAGE_RETURN) ? contents.replaceAll('\n', '\r\n') : contents,
  );
}

/** The one place that decides what may be replaced. docs/files.md gives its rules as a table. */
async function judge(
  { path, contents, readAs, isNamed, merge }: PlannedFile,
  there: Uint8Array,
  source: string | undefined,
  openLedger: OpenLedger,
): Promise<Verdict> {
  // Text counts as untouched though a program has changed its line ends or its encoding.
  const text = typeof contents === 'string' ? textOrNull({ name: path, bytes: there }) : null;
  const hashes = [hashOf(there), ...(text === null ? [] : [hashOfText(text)])];
  const replaced = { fate: 'replaced', contents } as const;
  if (text === contents) return replaced;
  if (readAs && !hashes.includes(readAs)) return { reason: CHANGED_ON_DISK };

  const last = readAs || !source ? undefined : (await openLedger()).lastWritten(realPathOf(path));
  const ours = last?.source === source ? last : undefined;
  if (ours && hashes.includes(ours.hash)) return replaced;
  try {
    const merged = await merge?.(there, readAs ? text : (ours?.text ?? null));
    if (merged === contents) return replaced;
    if (merged !== undefined) return { fate: 'merged', contents: merged };
  } catch (error) {
    if (!(error instanceof WouldLose)) throw error;
    return { reason: error.message };
  }
  if (readAs || isNamed) return replaced;
  if (ours) return { reason: 'it has been edited since Segue wrote it' };
  return {
    reason: last ? 'it was made from another source' : 'another file of this name is there',
  };
}

/** Decides what becomes of one file, given what is there. It writes nothing. */
export async function reviewFile(
  file: PlannedFile,
  there: Uint8Array | null,
  { source, agreed = {} }: Plan,
  openLedger: OpenLedger,
): Promise<Reviewed> {
  const { path, contents, within, ifGone } = file;
  const found = { file, target: realPathOf(path), there };
  const writing = (fate: Outcome['fate'], chosen = contents): Reviewed => {
    const bytes = bytesOf(chosen, there);
    return { ...found, bytes, outcome: { path, fate: isSame(there, bytes) ? 'unchanged' : fate } };
  };
  const plainly = writing(there ? 'replaced' : 'new');
  if (plainly.outcome.fate === 'unchanged') return plainly;
  if (within !== undefined) refuseOutside(within, path);

  const verdict = there ? await judge(file, there, source, openLedger) : { reason: ifGone };
  if ('fate' in verdict) return writing(verdict.fate, verdict.contents);
  if (verdict.reason === undefined) return plainly;
  const hash = there ? hashOf(there) : '';
  if (agreed === 'to everything' || agreed[path] === hash) return plainly;
  return { ...plainly, outcome: { path, fate: 'in the way', reason: verdict.reason, hash } };
}

/** What a plan would do, without doing it. */
export async function review(plan: Plan, openLedger: OpenLedger): Promise<Reviewed[]> {
  const reviewed: Reviewed[] = [];
  for (const file of plan.files) {
    refuseImpossibleName(file.path);
    reviewed.push(await reviewFile(file, await readIfPresent(file.path), plan, openLedger));
  }
  return reviewed;
}
