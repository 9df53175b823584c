import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import type { Fault, Job } from './child.ts';

const HEAP_MEGABYTES = 512;
/** By the clock on the wall, so it is generous. The child holds each case that ends to a second. */
const HANG_MILLISECONDS = 15_000;

function progressOf({ progress }: Job): { index: number; accepted: number } {
  const bytes = readFileSync(progress);
  return { index: bytes.readUInt32LE(0), accepted: bytes.readUInt32LE(4) };
}

/** Runs a job in as many processes as it takes: a hang or a crash costs only its own case. */
export async function supervise(
  program: string,
  job: Job,
  onFault: (fault: Fault) => void,
): Promise<{ accepted: number }> {
  let accepted = 0;
  for (let { first } = job; first < job.cases;) {
    writeFileSync(job.progress, Uint32Array.of(first, 0));
    const child = fork(program, [JSON.stringify({ ...job, first })], {
      // With the collector on one thread, processor time is the time that a user would wait.
      execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`, '--single-threaded-gc'],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let [errors, lastSeen] = ['', -1];
    child.stderr?.on('data', (chunk) => (errors += chunk));
    child.on('message', onFault);
    const watchdog = setInterval(() => {
      const { index } = progressOf(job);
      if (index === lastSeen) child.kill('SIGKILL');
      lastSeen = index;
    }, HANG_MILLISECONDS);
    const [code] = await once(child, 'close');
    clearInterval(watchdog);

    const reached = progressOf(job);
    accepted += reached.accepted;
    first = reached.index;
    if (code === 0) continue;
    const kind = child.killed ? 'hang' : /out of memory/.test(errors) ? 'out of memory' : 'crash';
    onFault({ index: first++, kind, detail: errors.slice(0, 1000) });
  }
  return { accepted };
}
