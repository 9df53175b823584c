import type { LogEntry } from '../../runtime/behavior/brain.ts';
import { TICKS_PER_SECOND } from '../../runtime/behavior/world.ts';
import { notify } from './notices.ts';
import { goToTick, runTick, sendRun, useRun } from './run.ts';
import { scoped } from './scope.ts';
import { useSelection } from './selection.ts';
import { whileBusy } from './view.ts';
import { laneOfScope } from './workers/lane.ts';

const MINUTE = 60 * TICKS_PER_SECOND;
const lane = scoped(() => laneOfScope());

function toggled<Item>(items: readonly Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

export function toggleBreakpoint(on: string | number): void {
  const { nodes, actions } = useRun.getState().breakpoints;
  useRun.setState({
    breakpoints:
      typeof on === 'string'
        ? { nodes: toggled(nodes, on), actions }
        : { nodes, actions: toggled(actions, on) },
  });
}

export function renameBreakpoint(old: string, name: string): void {
  const { nodes, actions } = useRun.getState().breakpoints;
  useRun.setState({
    breakpoints: { nodes: nodes.map((node) => (node === old ? name : node)), actions },
  });
}

/** The selected behavior state's name, or action's id. */
export function selectedBreakable(
  { part, actions, states } = useSelection.getState(),
): string | number | undefined {
  if (part?.kind === 'node') return part.name;
  return actions.length === 1 && states.length === 0 ? actions[0] : undefined;
}

export function hasBreakpoint(
  on: string | number | undefined,
  { breakpoints } = useRun.getState(),
): boolean {
  return typeof on === 'string'
    ? breakpoints.nodes.includes(on)
    : breakpoints.actions.includes(on ?? -1);
}

export function hasBreakpoints(): boolean {
  return Object.values(useRun.getState().breakpoints).flat().length > 0;
}

/** Goes to the first breakpoint in the next so many ticks. False if there is none. */
async function breakWithin(ticks: number): Promise<boolean> {
  const [from, { breakpoints, watched }] = [runTick(), useRun.getState()];
  const search = (): Promise<LogEntry | null> =>
    lane().run(async (jobs, send) =>
      jobs.findBreak(await sendRun(send), from, from + ticks, breakpoints, watched),
    );
  const hit = hasBreakpoints() ? await whileBusy('Running ahead…', search) : null;
  if (hit) goToTick(hit.tick, hit);
  return Boolean(hit);
}

export async function skipMinute(): Promise<void> {
  if (!(await breakWithin(MINUTE))) goToTick(runTick() + MINUTE);
}

export async function runToBreakpoint(): Promise<void> {
  if (!(await breakWithin(60 * MINUTE))) notify('No breakpoint is reached in the next hour.');
}
