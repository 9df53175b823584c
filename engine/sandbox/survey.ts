import type { LogEntry } from '../../runtime/behavior/brain.ts';
import { Crowd } from './crowd.ts';
import { hitsBreakpoint, type Breakpoints } from './log.ts';
import type { RunSetup } from './simulation.ts';

/** The first breakpoint that is reached after tick `after` and no later than `until`. */
export function findBreak(
  setup: RunSetup,
  after: number,
  until: number,
  breakpoints: Breakpoints,
  watched = 0,
): LogEntry | null {
  const crowd = new Crowd(setup);
  let hit: LogEntry | undefined;
  while (!hit && crowd.tick <= until) {
    const report = crowd.step()[watched];
    hit = report?.log.find((entry) => entry.tick > after && hitsBreakpoint(entry, breakpoints));
  }
  crowd.close();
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

/** Of the first creature, among whatever others the scenario has. */
export function measureCoverage(setup: RunSetup, ticks: number): Coverage {
  const crowd = new Crowd(setup);
  const coverage: Coverage = { ticks, nodes: new Map(), states: new Map(), actions: new Map() };
  const [first] = crowd.members;
  while (first && crowd.tick < ticks) {
    for (const { type, action } of crowd.step()[0]?.log ?? []) {
      if (type === 'animation' && action !== undefined) tally(coverage.actions, action);
    }
    for (const name of first.simulation.brain?.report().active ?? []) tally(coverage.nodes, name);
    tally(coverage.states, first.simulation.player.state);
  }
  crowd.close();
  return coverage;
}
