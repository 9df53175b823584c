import type { Inputs } from '../../runtime/clips/blend.ts';
import { Player, type Push, type TimedEvent } from '../../runtime/controller/player.ts';

type Restore = () => void;

/** What is in an object now, and a way to put that back. */
function contentsOf(object: object): [unknown[], Restore] {
  if (
    object instanceof Float64Array ||
    object instanceof Float32Array ||
    object instanceof Int32Array
  ) {
    const numbers = object.slice();
    return [[], () => object.set(numbers)];
  }
  if (ArrayBuffer.isView(object)) return [[], () => {}];
  if (object instanceof Map) {
    const entries = [...(object as Map<unknown, unknown>)];
    return [
      entries.flat(),
      () => (object.clear(), entries.forEach(([key, value]) => object.set(key, value))),
    ];
  }
  if (object instanceof Set) {
    const items = [...(object as Set<unknown>)];
    return [items, () => (object.clear(), items.forEach((item) => object.add(item)))];
  }
  if (Array.isArray(object)) {
    const items = [...(object as unknown[])];
    return [
      items,
      () => (
        (object.length = items.length),
        items.forEach((item, index) => (object[index] = item))
      ),
    ];
  }
  const fields = { ...object };
  return [
    Object.values(fields),
    () => {
      for (const key of Object.keys(object))
        if (!Object.hasOwn(fields, key)) Reflect.deleteProperty(object, key);
      Object.assign(object, fields);
    },
  ];
}

const isObject = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

/** Every object that can be reached from `root`, with a way to make it as it is now. Frozen ones are taken never to change. */
function reachedFrom(root: object, skips: (object: object) => boolean): Map<object, Restore> {
  const reached = new Map<object, Restore>();
  for (const waiting = [root]; waiting.length > 0;) {
    const object = waiting.pop() as object;
    if (reached.has(object) || Object.isFrozen(object) || (object !== root && skips(object)))
      continue;
    const [children, restore] = contentsOf(object);
    reached.set(object, restore);
    for (const child of children) if (isObject(child)) waiting.push(child);
  }
  return reached;
}

export function partsOf(root: object): ReadonlySet<object> {
  return new Set(reachedFrom(root, () => false).keys());
}

/**
 * Notes the state of everything under `root`. Going back writes it into the same objects, so the
 * closures that hold them stay good. State that only a closure or a generator has is not reached.
 */
export function checkpoint(root: object, isConstant: (object: object) => boolean): Restore {
  const restores = [...reachedFrom(root, isConstant).values()];
  return () => restores.forEach((restore) => restore());
}

type Call = (player: Player) => unknown;

/**
 * A script runs as a generator, which cannot be noted or put back. So this notes a moment between two
 * scripts, and goes back by way of that and the calls that it has had since.
 */
export class RewindablePlayer extends Player {
  /** Frozen, so that a checkpoint of the player leaves it out. */
  private readonly tape = Object.freeze({
    twins: new Map<TimedEvent | undefined, TimedEvent>(),
    now: {
      base: null as Restore | null,
      calls: [] as Call[],
      isStale: true,
      isReplaying: false,
      isConstant: (_object: object): boolean => false,
    },
  });

  /** To be called before its first tick. */
  startTaping(isConstant: (object: object) => boolean): void {
    this.tape.now.isConstant = isConstant;
  }

  checkpoint(): Restore {
    const { now } = this.tape;
    this.rebase();
    const [{ base }, calls] = [now, [...now.calls]];
    now.isStale = true;
    return () => {
      base?.();
      this.tape.twins.clear();
      now.isReplaying = true;
      for (const call of calls) call(this);
      Object.assign(now, { base, calls: [...calls], isStale: true, isReplaying: false });
    };
  }

  /** Going back makes an event anew, and it is the new one that an interruption cuts short. */
  twinOf(event: TimedEvent): TimedEvent {
    return this.tape.twins.get(event) ?? event;
  }

  override push(push: Push): void {
    this.rebase();
    this.note((player) => player.push(push));
    super.push(push);
  }

  override interrupt(): void {
    this.note((player) => player.interrupt());
    super.interrupt();
  }

  override setInputs(inputs: Inputs): void {
    this.note((player) => player.setInputs(inputs));
    super.setInputs(inputs);
  }

  override advance(seconds: number): readonly TimedEvent[] {
    const events = super.advance(seconds);
    this.note((player) =>
      player.advance(seconds).forEach((twin, index) => this.tape.twins.set(events[index], twin)),
    );
    return events;
  }

  private note(call: Call): void {
    if (!this.tape.now.isReplaying) this.tape.now.calls.push(call);
  }

  private rebase(): void {
    const { now } = this.tape;
    if (now.isReplaying || !now.isStale || this.pushes.length > 0) return;
    Object.assign(now, { base: checkpoint(this, now.isConstant), calls: [], isStale: false });
  }
}
