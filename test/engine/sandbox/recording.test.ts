import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { FrameSet } from '../../../engine/ballz/frames.ts';
import { Placer, worldPoseAt, type Performance } from '../../../engine/ballz/glue.ts';
import { legAtTick } from '../../../engine/controller/scene.ts';
import { layersAt, momentAt, timelineOf } from '../../../engine/controller/timeline.ts';
import { LOG_ROWS, isDecision } from '../../../engine/sandbox/log.ts';
import { Recording } from '../../../engine/sandbox/recording.ts';
import { REEL_TICKS } from '../../../engine/sandbox/reel.ts';
import { Simulation, type RunSetup } from '../../../engine/sandbox/simulation.ts';
import type { TimedEvent } from '../../../runtime/controller/player.ts';
import { action, documentOf } from '../../support/controllers.ts';
import { SAMPLE, framesAt } from '../../support/creatures.ts';
import { frameSetOf, stick } from '../../support/frames.ts';
import { SAMPLES, machine, run, sampleSetup, setupOf, whenIdle } from '../../support/sandbox.ts';

function sightOf(performance: Performance, frames: FrameSet, tick: number) {
  const { timeline, placements } = performance;
  const { frame, state, span } = momentAt(timeline, tick / 20);
  return {
    frame,
    state,
    action: span?.play.action,
    layers: layersAt(timeline, tick / 20).map(({ play }) => play.action),
    route: legAtTick(timeline, tick)?.route,
    placement: placements[tick],
    pose: worldPoseAt(performance, frames, tick / 20),
  };
}

function expectReelsToEqualStraightRun(setup: RunSetup, frames: FrameSet, ticks: number): void {
  const [simulation, placer] = [new Simulation(setup), new Placer(frames)];
  const { world, player, brain } = simulation;
  const from = player.state;
  const events: TimedEvent[] = [];
  const steps = Array.from({ length: ticks }, (_, tick) => {
    const step = simulation.step();
    events.push(...step.events);
    const queue = player.pushes.map((push) => ('action' in push ? push.action : null));
    const { creature, heading, places, values } = world;
    return {
      log: step.log,
      snapshot: { ...brain?.report(), creature, heading, places, values, queue, isFallen: false },
      placement: placer.place(tick, step.events, world.hasMoved ? heading - Math.PI / 2 : null),
    };
  });
  const straight = {
    timeline: timelineOf(events, from, null),
    placements: steps.map(({ placement }) => placement),
  };

  const recording = new Recording(setup, [frames]);
  for (const [tick, { snapshot, log }] of steps.entries()) {
    const offset = tick % REEL_TICKS;
    if (offset > 25 && offset < REEL_TICKS - 3 && offset % 17 !== 0) continue;
    const reel = recording.reelAt(tick);
    expect([
      tick,
      sightOf(reel, frames, offset),
      reel.snapshots[offset],
      reel.log.filter((entry) => entry.tick === tick),
    ]).toEqual([tick, sightOf(straight, frames, tick), snapshot, log]);
  }
}

it.each(SAMPLES)('shows the %s as a straight run does, across the borders of reels', (name) => {
  expectReelsToEqualStraightRun(sampleSetup(name), framesAt(SAMPLE), 10 * REEL_TICKS);
});

it('replays a run as it was recorded, whatever the seed and the changes to the sandbox', () => {
  const tick = fc.nat(2 * REEL_TICKS);
  const coordinate = fc.integer({ min: -5, max: 5 });
  const change = fc.oneof(
    fc.record({
      tick,
      set: fc.constantFrom('threat', 'food', 'owner'),
      to: fc.option(fc.tuple(coordinate, coordinate)),
    }),
    fc.record({ tick, set: fc.constant('night'), to: fc.boolean() }),
  );
  const scenario = fc.record({ seed: fc.integer(), changes: fc.array(change) });
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), scenario, (name, made) => {
      const setup = { ...sampleSetup(name), scenario: made };
      expectReelsToEqualStraightRun(setup, framesAt(SAMPLE), 2 * REEL_TICKS);
    }),
    { seed: 1, numRuns: 12 },
  );
});

it.each([
  ['ends with its action', 'frames 0..22'],
  ['overlaps the next', 'frames 0..6'],
])('carries a layer that %s over a border', (_, main) => {
  const frames = frameSetOf(Array.from({ length: 50 }, (_, nod) => stick({ nod })));
  const document = documentOf([
    action(0, 1, 1, main),
    action(1, 1, 1, 'frames 25..27\nframes 28..42\nframes 43..44'),
  ]);
  expectReelsToEqualStraightRun(
    { ...setupOf(machine({ A: whenIdle({ action: 0, layered: 1 }) })), document },
    frames,
    5 * REEL_TICKS,
  );
});

it('forgets old reels, and makes them again as they were', () => {
  const recording = new Recording(sampleSetup('mouse'), [framesAt(SAMPLE)]);
  const first = recording.reelAt(450);
  expect(recording.reelAt(400)).toBe(first);
  for (let reel = 3; reel < 70; reel++) recording.reelAt(reel * REEL_TICKS);
  const again = recording.reelAt(450);
  expect(again).not.toBe(first);
  expect(again).toEqual(first);
});

it('gives the same reel whether or not those before it were asked for', () => {
  const [watched, skipped] = [1, 2].map(
    () => new Recording(sampleSetup('scavenger'), [framesAt(SAMPLE)]),
  );
  for (const tick of [0, 200, 400]) watched?.reelAt(tick);
  expect(skipped?.reelAt(600)).toEqual(watched?.reelAt(600));
});

it('records a creature that has no frames', () => {
  const reel = new Recording(setupOf(machine({ A: whenIdle(1) })), [null]).reelAt(201);
  expect([reel.start, reel.placements, momentAt(reel.timeline, 0.05).frame]).toEqual([200, [], 11]);
});

it('keeps the whole log of a run, and its decisions long after the rest', () => {
  // Action 0 lasts a tick, so every tick logs a push and a play.
  const brain = machine({ A: whenIdle(0), B: whenIdle(0) }, ['A', 'B', 'time > 15']);
  const recording = new Recording(setupOf(brain), [null]);
  expect(recording.reelAt(2 * REEL_TICKS).log).toEqual(run(3 * REEL_TICKS, brain).entries);

  const { log } = recording.reelAt(50 * REEL_TICKS);
  expect(log.filter(isDecision).map(({ name }) => name)).toEqual(['A', 'B']);
  expect(log.slice(-LOG_ROWS)).toEqual(run(51 * REEL_TICKS, brain).entries.slice(-LOG_ROWS));
  expect(log.length).toBeLessThan(2 * LOG_ROWS);
});
