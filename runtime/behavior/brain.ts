import type { Push } from '../controller/player.ts';
import type { Expression } from './conditions/formula.ts';
import type { Senses, ValueType } from './conditions/vocabulary.ts';
import type { Assignment } from './model.ts';
import type { Movement, Value } from './world.ts';

export type LogType =
  | 'enter'
  | 'exit'
  | 'action'
  | 'animation'
  | 'event'
  | 'sound'
  | 'set'
  | 'deed'
  | 'error'
  | 'effect'
  | 'print'
  | 'warning'
  | 'note';

export interface LogEntry {
  tick: number;
  type: LogType;
  name: string;
  /** For an action or an animation. */
  action?: number;
  why?: string;
}

/** All that a brain can know and do. */
export interface Body {
  readonly senses: Senses;
  /** Nothing is playing or queued. */
  isIdle(): boolean;
  push(push: Extract<Push, { action: number }>, why: string): void;
  interrupt(): void;
  /** For this tick. It waits while the controller plays a hop. */
  move(movement: Movement | undefined): void;
  /** A faulty expression is logged once, and then counts as false or 0. */
  compile(text: string, type: ValueType): Expression;
  /** Resets the triggers that a condition reads, once the brain has acted on it. */
  consume(condition: Expression): void;
  assigner(assignments: readonly Assignment[] | undefined): () => void;
  log(type: LogType, name: string, why?: string): void;
}

/** Rounded, so that `time >= 2` holds on the tick where it should. */
export function secondsSince(start: number, { clock }: Senses): number {
  return Math.round((clock - start) * 1000) / 1000;
}

/** What a brain shows of itself at a tick. */
export interface BrainReport {
  active: readonly string[];
  /** Asked or weighed, but not chosen. */
  passedOver: readonly string[];
  /** The index of the transition that fired last. */
  fired: number | null;
  /** Why it is doing what it does. */
  why: string;
  /** How near a threat has to be to matter now, if the brain has a range of its own. */
  dangerRange?: number;
  /** How far it senses things and strays from home, for a brain that has such ranges. */
  ranges?: Readonly<{ sense: number; home: number }>;
  /** How high the body is and how large, if the brain decides that. */
  stance?: { y: number; size: number };
  /** What the body is showing, if the brain poses it itself. */
  showing?: unknown;
  /** Whatever else this kind of brain has to show. */
  details?: unknown;
}

/** Decides what to do, 20 times a second. How to get there is the controller's business. */
export interface Brain {
  tick(): void;
  report(): BrainReport;
  /** Told when the sandbox sets a sense, need or variable. */
  onSet?(name: string, value: Value): void;
  close?(): void;
}

/** How a creature gets its brain. */
export interface BrainPlan {
  /** What `in(…)` can ask about. */
  stateNames: readonly string[];
  /** Null for a brain that cannot run, once it has logged why. */
  create(body: Body, seed: number): Brain | null;
}
