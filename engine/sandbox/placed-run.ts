import { AT_ORIGIN, type Stance } from '../../runtime/clips/entity.ts';
import { FRAMES_PER_SECOND, type TimedEvent } from '../../runtime/controller/player.ts';
import { StancePlacer } from '../clips/placing.ts';
import type { PlacedRun } from '../clips/take.ts';
import { timelineOf } from '../controller/timeline.ts';
import { Simulation, type RunSetup } from './simulation.ts';

/** Runs a model's behavior from its start, and keeps all that it plays. */
export function placedRun(setup: RunSetup, ticks: number): PlacedRun & { faults: string[] } {
  const simulation = new Simulation(setup);
  const { performer, player, world } = simulation;
  const [from, opening] = [player.state, performer?.save()];
  const placer = performer && new StancePlacer(performer);
  const [events, stances, faults]: [TimedEvent[], Stance[], string[]] = [[], [], []];
  while (simulation.tick <= ticks) {
    const tick = simulation.step();
    events.push(...tick.events);
    faults.push(...tick.log.filter(({ type }) => type === 'error').map(({ name }) => name));
    stances.push(placer?.place(world) ?? AT_ORIGIN);
  }
  return {
    timeline: { ...timelineOf(events, from, null, ticks / FRAMES_PER_SECOND), opening },
    stances,
    faults,
  };
}
