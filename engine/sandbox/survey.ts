import type { LogEntry } from '../../runtime/behavior/brain.ts';
import { Simulation, type RunSetup } from './simulation.ts';

export interface Breakpoints {
  /** Behavior states, by name. */
  nodes: readonly string[];
  actions: readonly number[];
}

export function hitsBreakpoint(
  { type, name, action }: LogEntry,
  { nodes, actions }: Breakpoints,
): boolean {
  return type === 'enter'
    ? nodes.includes(name)
    : type === 'animation' && actions.includes(action ?? -1);
}

/** The first breakpoint that is reached after tick `after` and no later than `until`. */
export function findBreak(
  setup: RunSetup,
  after: number,
  until: number,
  breakpoints: Breakpoints,
): LogEntry | null {
  const simulation = new Simulation(setup);
  let hit: LogEntry | undefined;
  while (!hit && simulation.tick <= until)
    hit = simulation
      .step()
      .log.find((entry) => entry.tick > after && hitsBreakpoint(entry, breakpoints));
  simulation.close();
  return hit ?? null;
}

export interface Coverage {
  ticks: number;
  /** Ticks in each behavior state and animation state, and plays of each action. What never occurred is absent. */
  nodes: Map<string, number>;
  states: Map<number, number>;
  actions: Map<number, number>;
}

function tally<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

export function measureCoverage(setup: RunSetup, ticks: number): Coverage {
  const simulation = new Simulation(setup);
  const coverage: Coverage = { ticks, nodes: new Map(), states: new Map(), actions: new Map() };
  while (simulation.tick < ticks) {
    for (const { type, action } of simulation.step().log) {
      if (type === 'animation' && action !== undefined) tally(coverage.actions, action);
    }
    for (const name of simulation.brain?.report().active ?? []) tally(coverage.nodes, name);
    tally(coverage.states, simulation.player.state);
  }
  simulation.close();
  return coverage;
}
