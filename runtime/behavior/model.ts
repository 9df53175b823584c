import type { AnimalConfig } from '../animal/config.ts';
import type { ActionKind, Mode } from '../animal/model.ts';
import type { Movement, Point, Value } from './world.ts';

/** Gives a variable the value of an expression. */
export type Assignment = Readonly<{ variable: string; to: string }>;

/** As a choice's condition: when no other choice's condition holds. */
export const ELSE = 'else';

export type PushChoice = Readonly<{
  action: number;
  if?: string | undefined;
  /** 1 if absent. */
  weight?: number | undefined;
  /** An action to play beside it. */
  layered?: number | undefined;
}>;

/** Picks one of the choices whose conditions hold, by weight, and pushes it. */
export type PushRule = Readonly<{
  when: 'enter' | 'idle';
  /** Only on entry: cut short what is playing, instead of queueing behind it. */
  interrupt?: boolean | undefined;
  choices: readonly PushChoice[];
}>;

export type MachineState = Readonly<{
  name: string;
  /** The global machine runs above the local one, and each has one active state. */
  global?: boolean | undefined;
  /** The local state that a global one starts. */
  enters?: string | undefined;
  position: Point;
  pushes: readonly PushRule[];
  movement?: Movement | undefined;
  sets?: readonly Assignment[] | undefined;
}>;

export type Transition = Readonly<{
  /** Null is any state. */
  from: string | null;
  to: string;
  if: string;
}>;

/** The first global state and the first local one are where it starts. */
export type Machine = Readonly<{
  kind: 'machine';
  states: readonly MachineState[];
  transitions: readonly Transition[];
  anyPosition: Point;
}>;

export type Suggester = Readonly<{
  name: string;
  if: string;
  action: number;
  /** An expression: the seconds to wait before the action starts. */
  delay: string;
  movement?: Movement | undefined;
  sets?: readonly Assignment[] | undefined;
}>;

export type Chain = Readonly<{
  name: string;
  /** Takes that chain's entries. One of its own with the same name overrides; the others follow. */
  extends?: string | undefined;
  entries: readonly Suggester[];
  /** Entry names by priority, where that differs from the order above. */
  order?: readonly string[] | undefined;
}>;

export type PriorityChains = Readonly<{
  kind: 'chain';
  chains: readonly Chain[];
  /** The name of the chain that runs. */
  active: string;
  /** Plays while there is nothing else to, and gives way at once. */
  waitAction?: number | undefined;
}>;

export type Deed = Readonly<{
  action: number;
  /** The cue, or clip event, on which it counts. Without one, it counts when the action ends. */
  confirmOn?: number | string | undefined;
}>;

export type AnimalNeeds = Readonly<{
  kind: 'needs';
  preset: string;
  config: Readonly<Partial<AnimalConfig>>;
  modes: Readonly<Partial<Record<Mode, number>>>;
  deeds: Readonly<Partial<Record<ActionKind, Deed>>>;
}>;

export type BrainModel = Machine | PriorityChains | AnimalNeeds;

/** Sets a sense, need or variable; moves a thing or the creature; or with null takes a thing away. */
export type Change = Readonly<{
  tick: number;
  set: string;
  to: Value | Point | null;
  /** Among several creatures, the one that it is for. */
  of?: number | undefined;
}>;

/** Creatures of another document, by its file's name. */
export type Guests = Readonly<{ file: string; count: number; hunts?: boolean | undefined }>;

export type Scenario = Readonly<{
  name: string;
  seed: number;
  changes: readonly Change[];
  /** How many of the document's own creature there are, if more than one. */
  count?: number | undefined;
  guests?: readonly Guests[] | undefined;
}>;

export type Behavior = Readonly<{
  /** With their first values, which also give their types. */
  variables: Readonly<Record<string, Value>>;
  /** The switches that go back to false once a condition that reads them has been acted on. */
  triggers?: readonly string[] | undefined;
  brain: BrainModel;
  scenarios: readonly Scenario[];
}>;
