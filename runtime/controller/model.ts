import { memoize } from '../common/collections.ts';
import type { Script } from './steps.ts';

export interface Action {
  readonly id: number;
  readonly from: number;
  readonly to: number;
  /** The transition flag: routes may use this action as a hop. */
  readonly flagged: boolean;
  /** Alternatives. Each play picks one at random. */
  readonly scripts: readonly Script[];
  /** On a model: pushing it cuts short what is playing. If it ends in any state, that then goes on. */
  readonly interrupts?: boolean | undefined;
  /** On a model: nothing cuts it short for this many seconds, or until its clip has this event. */
  readonly protectedUntil?: number | string | undefined;
  /** Numbers that only the file format knows about, where they differ from its defaults. */
  readonly fields?: Readonly<Record<string, number>>;
}

export interface Controller {
  /** States are the numbers from 0 to one less than this. */
  readonly stateCount: number;
  /** Where a creature starts. No route is built to or from it. */
  readonly neutral: number | null;
  /** As a start it needs no route; as an end it leaves the state as it was. */
  readonly wildcard: number | null;
  /** On a model: the states, such as death, that only an action which starts there can leave. */
  readonly terminal?: readonly number[] | undefined;
  /** Where a model starts, if not in the state with the most ways out. */
  readonly start?: number | undefined;
  /** In file order, which decides between parallel actions. */
  readonly actions: readonly Action[];
}

/** Where an id is repeated, the first action has it. */
export const actionsById = memoize((controller: Controller): ReadonlyMap<number, Action> => {
  const byId = new Map<number, Action>();
  for (const action of controller.actions) if (!byId.has(action.id)) byId.set(action.id, action);
  return byId;
});

export function findAction(controller: Controller, id: number): Action | undefined {
  return actionsById(controller).get(id);
}

export function hasState(controller: Controller, state: number): boolean {
  return Number.isInteger(state) && state >= 0 && state < controller.stateCount;
}

export function isSpecialState(controller: Controller, state: number): boolean {
  return state === controller.neutral || state === controller.wildcard;
}

export function isTerminal({ terminal }: Controller, state: number | undefined): boolean {
  return state !== undefined && terminal?.includes(state) === true;
}

export function isOrdinaryState(controller: Controller, state: number): boolean {
  return hasState(controller, state) && !isSpecialState(controller, state);
}

export function allStates(controller: Controller): number[] {
  return Array.from({ length: controller.stateCount }, (_, state) => state);
}

export function ordinaryStates(controller: Controller): number[] {
  return allStates(controller).filter((state) => !isSpecialState(controller, state));
}

/** The states that some action starts or ends in. */
export const touchedStates = memoize(({ actions }: Controller): ReadonlySet<number> => {
  const touched = new Set<number>();
  for (const { from, to } of actions) touched.add(from).add(to);
  return touched;
});

export type ActionShape = 'link' | 'loop' | 'container';

export function shapeOf(controller: Controller, action: Action): ActionShape {
  if (action.from === controller.wildcard || action.to === controller.wildcard) return 'container';
  return action.from === action.to ? 'loop' : 'link';
}

export function countScripts(controller: Controller): number {
  return controller.actions.reduce((sum, action) => sum + action.scripts.length, 0);
}

/** True for an action that cuts in and ends in any state, after which the loop that it cut goes on. */
export function returnsToLoop({ wildcard }: Controller, { interrupts, to }: Action): boolean {
  return interrupts === true && to === wildcard;
}
