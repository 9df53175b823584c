import { dataFolder } from '../install.ts';
import { carryOut } from '../files/writer/carry-out.ts';
import { InTheWay, type Outcome, type Plan } from '../files/writer/plan.ts';
import { Unwritable } from '../files/writer/unwritable.ts';
import type { Store } from '../store/store.ts';
import type { Report } from './report.ts';

/** For a command that rewrites its file unless it is given `--out`. */
export function offerCopy(error: unknown, { out }: { out?: string }): never {
  if (out !== undefined || !(error instanceof Unwritable)) throw error;
  throw new Error(`${error.message} To write a copy, add --out FILE.`, { cause: error });
}

export interface ForceOption {
  force?: boolean | undefined;
}

function linesOf({ path, fate }: Outcome): string[] {
  if (fate === 'unchanged') return [`Unchanged: ${path}`];
  if (fate === 'new') return [`Wrote ${path}`];
  const what =
    fate === 'merged' ? 'Merged with the file that was there' : 'Replaced the file that was there';
  return [`Wrote ${path}`, `  ${what}. To get that back: segue history "${path}" --restore 1`];
}

/** What a command reports in place of writing from a source that has errors. */
export function refusalOf(
  path: string,
  errors: readonly string[],
  notes: readonly string[] = [],
): Report {
  return {
    json: { files: [], notes: [...errors, ...notes], errors },
    lines: () => [...errors, `Nothing was written, as ${path} has errors.`],
    isFinding: true,
  };
}

/** Carries out a command's plan, and reports what is now true. `notes` say what could not be carried over. */
export async function writeAndReport(
  plan: Plan,
  { force }: ForceOption,
  notes: readonly string[] = [],
): Promise<Report & { json: object }> {
  let store: Store | undefined;
  try {
    const outcomes = await carryOut(
      { ...plan, agreed: force ? 'to everything' : undefined },
      async () => (store ??= new (await import('../store/store.ts')).Store(dataFolder())).history,
    );
    const pathsOf = (...fates: Outcome['fate'][]): string[] =>
      outcomes.filter(({ fate }) => fates.includes(fate)).map(({ path }) => path);
    const lists = { notes, replaced: pathsOf('replaced'), merged: pathsOf('merged') };
    return {
      json: {
        files: outcomes.map(({ path }) => path),
        ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
      },
      lines: () => [...notes, ...outcomes.flatMap(linesOf)],
    };
  } catch (error) {
    if (!(error instanceof InTheWay)) throw error;
    const advice =
      'Nothing was written. Choose another place, or give --force to replace it; History keeps it.';
    throw new Error(`${error.message}. ${advice}`, { cause: error });
  } finally {
    store?.close();
  }
}
