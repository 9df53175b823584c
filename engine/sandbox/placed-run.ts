import { AT_ORIGIN, type Stance } from '../../runtime/clips/entity.ts';
import { FRAMES_PER_SECOND, type TimedEvent } from '../../runtime/controller/player.ts';
import type { PlacedRun } from '../clips/take.ts';
import { timelineOf } from '../controller/timeline.ts';
import { Crowd } from './crowd.ts';
import type { RunSetup } from './simulation.ts';

/** Runs a model's behavior from its start, and keeps all that its first creature plays. */
export function placedRun(setup: RunSetup, ticks: number): PlacedRun & { faults: string[] } {
  const crowd = new Crowd(setup);
  const own = crowd.members[0]?.simulation;
  const [from, opening] = [own?.player.state ?? 0, own?.performer?.save()];
  const [events, stances, faults]: [TimedEvent[], Stance[], string[]] = [[], [], []];
  while (crowd.tick <= ticks) {
    const [tick = { events: [], log: [], stance: AT_ORIGIN }] = crowd.step();
    events.push(...tick.events);
    faults.push(...tick.log.filter(({ type }) => type === 'error').map(({ name }) => name));
    stances.push(tick.stance ?? AT_ORIGIN);
  }
  return {
    timeline: { ...timelineOf(events, from, null, ticks / FRAMES_PER_SECOND), opening },
    stances,
    faults,
  };
}
