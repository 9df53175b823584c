import { createContext, use } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import { getOrCreate } from '../../runtime/common/collections.ts';

type Stop = () => void;

/**
 * Owns all that belongs to one open document: its stores, undo history, workers and clock.
 * One scope is shown at a time, and only that one runs. The work of the others waits.
 */
export class Scope {
  readonly id: string = crypto.randomUUID();
  private readonly values = new Map<object, unknown>();
  /** Each with the function that stops it, while it runs. */
  private readonly activities = new Map<() => Stop, Stop | null>();
  private readonly cleanUps = new Set<Stop>();
  private waiting: (() => void)[] = [];

  /** The scope's own value for `create`, which is made when it is first asked for. */
  own<Value>(create: () => Value): Value {
    return getOrCreate(this.values, create, create) as Value;
  }

  /** Starts something now, stops it when the scope is hidden, and starts it again when it is shown. */
  whileShown(start: () => Stop): void {
    this.activities.set(start, start());
  }

  onDispose(cleanUp: Stop): void {
    this.cleanUps.add(cleanUp);
  }

  /** Never resolves for a scope that has been disposed. */
  async whenShown(): Promise<void> {
    while (current !== this) await new Promise<void>((resume) => this.waiting.push(resume));
  }

  /** Makes this the scope that all code sees. */
  show(): void {
    current.pause();
    setCurrent(this);
    for (const start of [...this.activities.keys()]) this.activities.set(start, start());
    // In a task of its own, since whoever shows this scope may be about to show another.
    setTimeout(() => {
      if (current === this) for (const resume of this.waiting.splice(0)) resume();
    });
  }

  /** For a scope that is no longer shown. */
  dispose(): void {
    for (const cleanUp of this.cleanUps) cleanUp();
    this.cleanUps.clear();
    this.activities.clear();
    this.values.clear();
    this.waiting = [];
  }

  private pause(): void {
    for (const [start, stop] of this.activities) {
      stop?.();
      this.activities.set(start, null);
    }
  }
}

let current = new Scope();

function setCurrent(scope: Scope): void {
  current = scope;
}

export function currentScope(): Scope {
  return current;
}

/** Reads something of a scope that may be hidden. `read` must change nothing, and wait for nothing. */
export function readIn<Value>(scope: Scope, read: () => Value): Value {
  const shown = current;
  current = scope;
  try {
    return read();
  } finally {
    current = shown;
  }
}

/**
 * Settles as `work` does, but only while the scope that is shown now is shown. Code that awaits this
 * therefore goes on in the document that it began in, and never in another tab's.
 */
export function inThisScope<Result>(work: Promise<Result>): Promise<Result> {
  const scope = current;
  return work.finally(() => scope.whenShown());
}

/** Waits, and goes on in the same scope. */
export function delay(milliseconds: number): Promise<void> {
  return inThisScope(new Promise((resume) => setTimeout(resume, milliseconds)));
}

/** A value of which each scope has its own. The returned function gives the current scope's. */
export function scoped<Value>(create: () => Value): () => Value {
  return () => current.own(create);
}

/** The scope that React is drawing. */
export const ScopeContext = createContext(current);

/** As a hook it reads the scope that is being drawn, and its methods reach the current one. */
export interface ScopedStore<State> extends StoreApi<State> {
  (): State;
  <Slice>(select: (state: State) => Slice): Slice;
  /** The store of one scope, whichever is shown. */
  of(scope: Scope): StoreApi<State>;
}

/** A store of which each scope has its own. A subscription is to one scope's, and ends with it. */
export function scopedStore<State>(initial: () => State): ScopedStore<State> {
  const create = (): StoreApi<State> => createStore(initial);
  const of = (scope: Scope): StoreApi<State> => scope.own(create);
  function useScopedStore(select: (state: State) => unknown = (state) => state): unknown {
    return useStore(of(use(ScopeContext)), select);
  }
  const methods: StoreApi<State> = {
    getState: () => of(current).getState(),
    getInitialState: () => of(current).getInitialState(),
    setState: (change, replaces) => of(current).setState(change as State, replaces as false),
    subscribe: (listener) => of(current).subscribe(listener),
  };
  return Object.assign(useScopedStore, methods, { of }) as ScopedStore<State>;
}

/** Gives a function that runs `work` once it has not been called for a while. Each scope waits on its own. */
export function whenSettled(milliseconds: number, work: () => unknown): () => void {
  const calls = scoped(() => ({ latest: 0 }));
  return () => {
    const call = ++calls().latest;
    void delay(milliseconds).then(() => call === calls().latest && work());
  };
}
