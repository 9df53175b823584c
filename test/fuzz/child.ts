import { openSync, writeSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { TARGETS, caseOf, isAccepted } from './cases.ts';

export interface Job {
  parser: string;
  seed: number;
  first: number;
  cases: number;
  /** A file for the number of the running case and the count of accepted ones, which outlives a crash. */
  progress: string;
}

export interface Fault {
  index: number;
  kind: string;
  detail: string;
}

const MOST_MILLISECONDS = 1000;
const MOST_KILOBYTES = 1024 * 1024;

/** Processor time, which leaves out the waits for other programs on the machine. */
function milliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function report(fault: Fault): Promise<unknown> {
  return new Promise((resolve) => process.send?.(fault, resolve));
}

/** One fault is met with many numbers and names, but always at the same place. */
function kindOf(error: unknown): string {
  const [, place = ''] = /\n\s+at (\S+)/.exec((error as Error)?.stack ?? '') ?? [];
  return `${String(error)
    .split('\n')[0]
    .replace(/".*"|-?\d[\d.,e+]*/g, '_')
    .slice(0, 110)} in ${place}`;
}

async function work({ parser, seed, first, cases, progress }: Job): Promise<void> {
  const target = TARGETS[parser];
  const file = openSync(progress, 'r+');
  let accepted = 0;
  const note = (index: number) => writeSync(file, Uint32Array.of(index, accepted), 0, 8, 0);
  for (let index = first; index < cases; index++) {
    note(index);
    // A WeakRef keeps its target until the event loop turns, so all the cases would pile up.
    await setImmediate();
    const bytes = caseOf(target, seed, index);
    const start = milliseconds();
    try {
      if (await isAccepted(target, bytes)) accepted++;
    } catch (error) {
      await report({ index, kind: kindOf(error), detail: (error as Error)?.stack ?? '' });
    }
    const spent = milliseconds() - start;
    if (spent > MOST_MILLISECONDS)
      await report({ index, kind: 'over a second', detail: `${Math.round(spent)} ms` });
    // Buffers lie outside the heap and its cap. The peak never falls, so a new process takes over.
    if (process.resourceUsage().maxRSS > MOST_KILOBYTES) {
      await report({ index, kind: 'over 1 GB in all', detail: '' });
      return void note(index + 1);
    }
  }
  note(cases);
}

export { TARGETS, caseOf, isAccepted };

if (process.send) {
  await work(JSON.parse(process.argv[2]));
  process.disconnect();
}
