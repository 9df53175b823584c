import type { CallbackName, Control, PetBehavior, PetSensor } from './module.ts';
import { byPrecedence } from './program.ts';
import type { Caller } from './simulated-pet.ts';

export const MOST_CALLBACKS = 32;

export type StopReason =
  'completed' | 'preempted' | 'program_replaced' | 'entity_removed' | 'callback_failed';

/** A question's answer, `true` for any other callback that ran, or why there is neither. */
export type Outcome = boolean | 'failed' | 'skipped';

/** All that the mind needs from outside. It knows nothing of Lua. */
export interface MindHost {
  run(
    owner: PetBehavior | PetSensor,
    callback: CallbackName | 'sense',
    controls: Caller['controls'],
    reason?: StopReason,
  ): boolean | 'failed';
  started(behavior: PetBehavior, displaced: readonly PetBehavior[]): void;
  stopped(behavior: PetBehavior, reason: StopReason, by?: PetBehavior): void;
  answered(
    behavior: PetBehavior,
    answer: Exclude<Outcome, 'skipped'>,
    blocker: PetBehavior | undefined,
  ): void;
  skipped(id: string, callback: string): void;
}

/** Java's `String.hashCode`, mixed with the pet's seed: each pet has its own phase for each id. */
function phaseOf(id: string, seed: number): number {
  let hash = 0;
  for (let index = 0; index < id.length; index++)
    hash = (Math.imul(hash, 31) + id.charCodeAt(index)) | 0;
  const mixed = Math.imul(hash ^ Math.imul(seed, 0x9e3779b9), 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

/** Decides which behaviors run, as the plugin does: sensors, then starts, then ticks. */
export class Mind {
  readonly holders = new Map<Control, PetBehavior>();
  readonly running = new Set<PetBehavior>();
  /** In this tick. */
  callbacks = 0;
  private readonly behaviors: readonly PetBehavior[];
  private readonly dueAt = new Map<PetBehavior | PetSensor, number>();
  private tick = 0;

  constructor(
    behaviors: readonly PetBehavior[],
    private readonly sensors: readonly PetSensor[],
    private readonly host: MindHost,
    private readonly seed: number,
    firstTick: number,
  ) {
    this.behaviors = behaviors.toSorted(byPrecedence);
    for (const behavior of behaviors)
      this.dueAt.set(behavior, this.gridAfter(behavior.id, behavior.probeInterval, firstTick - 1));
  }

  advance(tick: number): void {
    this.tick = tick;
    this.callbacks = 0;
    for (const sensor of this.sensors) {
      if (!this.isDue(sensor) || this.call(sensor, 'sense', null) === 'skipped') continue;
      this.dueAt.set(sensor, this.gridAfter(sensor.id, sensor.interval, tick));
    }
    for (const behavior of this.behaviors)
      if (!this.running.has(behavior) && this.isDue(behavior)) this.probe(behavior);
    for (const behavior of this.behaviors) if (this.running.has(behavior)) this.carryOn(behavior);
  }

  stopAll(reason: StopReason): void {
    this.callbacks = 0;
    for (const behavior of this.behaviors)
      if (this.running.has(behavior)) this.stop(behavior, reason);
  }

  private probe(behavior: PetBehavior): void {
    const answer = this.call(behavior, 'can_start', null);
    if (answer === 'skipped') return;
    this.wait(behavior, answer === 'failed');
    const rivals = [
      ...new Set(behavior.controls.flatMap((control) => this.holders.get(control) ?? [])),
    ].sort(byPrecedence);
    const blocker = rivals.find((rival) => byPrecedence(rival, behavior) < 0);
    this.host.answered(behavior, answer, blocker);
    if (answer !== true || blocker) return;

    for (const rival of rivals) this.stop(rival, 'preempted', behavior);
    if (behavior.callbacks.start && this.callbacks >= MOST_CALLBACKS) {
      this.host.skipped(behavior.id, 'start');
      return this.wait(behavior, true);
    }
    for (const control of behavior.controls) this.holders.set(control, behavior);
    this.running.add(behavior);
    this.host.started(behavior, rivals);
    if (this.call(behavior, 'start', behavior.controls) === 'failed')
      this.stop(behavior, 'callback_failed');
  }

  private carryOn(behavior: PetBehavior): void {
    const goesOn = this.call(
      behavior,
      behavior.callbacks.can_continue ? 'can_continue' : 'can_start',
      null,
    );
    if (goesOn === false) return this.stop(behavior, 'completed');
    if (
      goesOn === 'failed' ||
      (goesOn === true && this.call(behavior, 'tick', behavior.controls) === 'failed')
    )
      this.stop(behavior, 'callback_failed');
  }

  /** Its `stop` still holds the controls. If that is skipped for the budget, it is lost. */
  private stop(behavior: PetBehavior, reason: StopReason, by?: PetBehavior): void {
    this.call(behavior, 'stop', behavior.controls, reason);
    for (const control of behavior.controls) this.holders.delete(control);
    this.running.delete(behavior);
    this.wait(behavior, reason === 'callback_failed');
    this.host.stopped(behavior, reason, by);
  }

  /** A callback that a behavior lacks costs nothing, and counts as a yes. */
  private call(
    owner: PetBehavior | PetSensor,
    callback: CallbackName | 'sense',
    controls: Caller['controls'],
    reason?: StopReason,
  ): Outcome {
    if (callback !== 'sense' && 'callbacks' in owner && !owner.callbacks[callback]) return true;
    if (this.callbacks >= MOST_CALLBACKS) {
      this.host.skipped(owner.id, callback);
      return 'skipped';
    }
    this.callbacks++;
    return this.host.run(owner, callback, controls, reason);
  }

  private wait(behavior: PetBehavior, retriesAtOnce: boolean): void {
    this.dueAt.set(
      behavior,
      retriesAtOnce
        ? this.tick + 1
        : this.gridAfter(behavior.id, behavior.probeInterval, this.tick),
    );
  }

  private isDue(owner: PetBehavior | PetSensor): boolean {
    return this.tick >= (this.dueAt.get(owner) ?? 0);
  }

  private gridAfter(id: string, interval: number, tick: number): number {
    if (interval === 1) return tick + 1;
    const behind = (((tick - phaseOf(id, this.seed)) % interval) + interval) % interval;
    return tick + interval - behind;
  }
}
