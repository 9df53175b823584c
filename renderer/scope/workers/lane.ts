import { releaseProxy, wrap, type Remote } from 'comlink';
import type { GuestSource } from '../../../documents/guest.ts';
import type { FrameFiles } from '../../../formats/ballz/read.ts';
import type { Skeleton } from '../../../runtime/clips/model.ts';
import { sameItems } from '../../../runtime/common/collections.ts';
import { CONNECTION_LOST, useConnection } from '../api.ts';
import { useFrames } from '../frames.ts';
import { useModel } from '../model.ts';
import { currentScope, inThisScope } from '../scope.ts';
import type { Jobs } from './jobs.ts';
import { MirrorSender } from './mirror.ts';

/** Knows what its worker already holds. Whatever it packs has to be sent, in the order of packing. */
export class Sender extends MirrorSender {
  private sentBody: [FrameFiles | null, Skeleton | null] = [null, null];

  private sentGuests: readonly unknown[] = [];

  constructor(private readonly jobs: Remote<Jobs>) {
    super();
  }

  async guests(sources: readonly (GuestSource | null)[]): Promise<void> {
    const parts = sources.flatMap((source) => [source?.document, source?.files, source?.skeleton]);
    if (sameItems(parts, this.sentGuests)) return;
    this.sentGuests = parts;
    await this.jobs.setGuests(sources);
  }

  /** The frames or the model that is open now. */
  async body(): Promise<void> {
    const body: Sender['sentBody'] = [
      useFrames.getState().files,
      useModel.getState().model?.skeleton ?? null,
    ];
    if (sameItems(body, this.sentBody)) return;
    this.sentBody = body;
    await this.jobs.setBody(...body);
  }
}

export type Job<Result> = (jobs: Remote<Jobs>, send: Sender) => Promise<Result>;

/** How long a job that nobody wants any more may hold up the next, before its worker is ended. */
const PATIENCE_MILLISECONDS = 1500;
/** A worker keeps every action that it was sent, so it is replaced now and then. */
const MOST_MIRRORED_ACTIONS = 50_000;

interface Connection {
  worker: Worker;
  jobs: Remote<Jobs>;
  send: Sender;
}

/** A worker for one kind of work, where only the latest request matters. */
export class Lane {
  private connection: Connection | null = null;
  private running: { finished: Promise<unknown>; abandon: () => void } | null = null;
  private latest = 0;

  /** Resolves to null if a later job has taken this one's place. */
  async run<Result>(job: Job<Result>): Promise<Result | null> {
    const ticket = ++this.latest;
    if (this.running) {
      const timer = setTimeout(() => this.stop(), PATIENCE_MILLISECONDS);
      await inThisScope(this.running.finished.finally(() => clearTimeout(timer)));
    }
    if (ticket !== this.latest) return null;
    if ((this.connection?.send.sentCount ?? 0) > MOST_MIRRORED_ACTIONS) this.stop();

    const { worker, jobs, send } = (this.connection ??= takeSpare() ?? connect());
    let abandon = (): void => {};
    const result = new Promise<Result | null>((resolve, reject) => {
      abandon = () => resolve(null);
      worker.onerror = () => {
        const { isLost } = useConnection.getState();
        reject(
          new Error(
            isLost ? CONNECTION_LOST : 'A background task could not run. Reload the editor.',
          ),
        );
        // A worker that did not load would never answer the next job.
        this.stop();
      };
      job(jobs, send).then(resolve, reject);
    }).finally(() => (this.running = null));
    this.running = { finished: result.catch(() => null), abandon };
    const value = await inThisScope(result);
    return ticket === this.latest ? value : null;
  }

  /** Frees the worker's memory, unless it is at a job. */
  rest(): void {
    if (!this.running) this.stop();
  }

  /** Ends the worker, whatever it is doing. The next job starts another. */
  stop(): void {
    if (this.connection) {
      const { worker, jobs } = this.connection;
      // Comlink keeps a worker until its proxy is gone, and the worker's handlers keep the proxy.
      jobs[releaseProxy]();
      worker.onerror = null;
      worker.terminate();
    }
    this.connection = null;
    this.running?.abandon();
  }
}

function connect(): Connection {
  const worker = new Worker(new URL('./jobs.ts', import.meta.url), { type: 'module' });
  const jobs = wrap<Jobs>(worker);
  return { worker, jobs, send: new Sender(jobs) };
}

let spare: Connection | null = null;

/** Starts a worker now, so that it has loaded by the time that the first document needs one. */
export function prepareWorker(): void {
  spare = connect();
  // If it cannot load, the first job starts another and reports the failure.
  spare.worker.onerror = () => (spare = null);
}

function takeSpare(): Connection | null {
  const taken = spare;
  spare = null;
  return taken;
}

/** A lane that rests while the current scope is hidden, and ends with it. */
export function laneOfScope(): Lane {
  const [lane, scope] = [new Lane(), currentScope()];
  scope.whileShown(() => () => lane.rest());
  scope.onDispose(() => lane.stop());
  return lane;
}
