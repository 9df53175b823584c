import { describe, expect, it } from 'vitest';
import { performerFor, stancesOf } from '../../../engine/clips/placing.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import {
  eventsOfKind,
  type PlayRequest,
  type Timeline,
} from '../../../engine/controller/timeline.ts';
import { Recording } from '../../../engine/sandbox/recording.ts';
import { REEL_TICKS } from '../../../engine/sandbox/reel.ts';
import { Simulation, type RunSetup } from '../../../engine/sandbox/simulation.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { NO_CHOICES } from '../../../runtime/controller/interpreter.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import type { Performer } from '../../../runtime/controller/performer.ts';
import { Player, ticksIn, type TimedEvent } from '../../../runtime/controller/player.ts';
import { routerFor } from '../../../runtime/controller/routes.ts';
import { controllerOf, play } from '../../support/controllers.ts';
import { interrupting, machine, setupOf, whenIdle } from '../../support/sandbox.ts';
import { clipAction as act, clipDocument, tinyClips } from '../../support/tiny-rig.ts';

const SET = tinyClips({
  idle: { seconds: 1, loop: true, events: { first: 0, last: 1 } },
  walk: { seconds: 0.33, loop: true, walks: 0.66, events: { step: 0.1 } },
  sit: { seconds: 0.5, events: { bend: 0, land: 0.5 } },
  nod: { seconds: 0.125 },
});
const rig = clipRig(SET);
const [IDLE, WALK, SIT, NOD] = [0, 1, 2, 3];

function playScript(text: string, request: Partial<PlayRequest> = {}): Timeline {
  return play(controllerOf(act(0, 1, 1, text)), 1, [0], { rig, ...request });
}

/** The time in the clip that shows, and the clip's index; a mix of them during a fade. */
function headOf(performer: Performer): number[] {
  const [time = NaN, clip = NaN] = performer.animator.pose().nodes[1]?.translation ?? [];
  return [time, clip].map((value) => Number(value.toFixed(4)) || 0);
}

function headAt(timeline: Timeline, time: number): number[] {
  const performer = performerFor(timeline, SET);
  performer.runTo(time);
  return headOf(performer);
}

function markers(events: TimedEvent[]): string[] {
  return eventsOfKind({ events }, 'marker').map(({ name, at }) => `${name}@${ticksIn(at)}`);
}

function setupFor(actions: Action[], brain: Behavior['brain']): RunSetup {
  return { ...setupOf(brain), document: clipDocument(actions), rig };
}

describe('a repeated loop', () => {
  it('keeps its phase, with no gap or restart, when pushed on idle ticks', () => {
    const setup = setupFor([act(0, 1, 1, 'clip walk fade 0')], machine({ on: whenIdle(0) }));
    const simulation = new Simulation(setup);
    const events: TimedEvent[] = [];
    for (let tick = 0; tick < 2000; tick++) {
      events.push(...simulation.step().events);
      const phase = ((tick * 5) % 33) / 100;
      if (simulation.performer && phase > 0)
        expect(headOf(simulation.performer)).toEqual([phase, WALK]);
    }
    const spans = eventsOfKind({ events }, 'clip');
    spans.forEach(({ at, continues }, pass) => {
      expect([at, continues]).toEqual([expect.closeTo(pass * 0.33, 9), pass > 0]);
    });
    expect([spans.length, markers(events).length]).toEqual([304, 303]);
  });

  it('finishes the pass that a cross-fade began', () => {
    const timeline = playScript('clip idle for 0.3\nclip idle\nclip idle');
    expect(timeline.mainSpans).toMatchObject([{ to: 0.3 }, { from: 0.3, to: 1 }, { from: 0 }]);
    expect([timeline.seconds, headAt(timeline, 1.25)]).toEqual([2, [0.25, IDLE]]);
  });

  it('restarts where the step gives a start', () => {
    const timeline = playScript('clip idle for 0.3\nclip idle start 0 fade 0');
    expect(headAt(timeline, 0.4)).toEqual([0.1, IDLE]);
  });

  it('is cut in good time if it never ends', () => {
    expect(playScript('loop 999\n  clip nod').cut?.reason).toBe('steps');
    expect(playScript('loop 999\n  clip walk', { mostSeconds: 2 })).toMatchObject({ seconds: 2 });
  });
});

describe('a part of a clip', () => {
  it('plays from its start, and holds its end', () => {
    const timeline = playScript('clip sit start 0.1 end 0.3 speed 0.5 fade 0');
    expect(timeline.seconds).toBe(0.4);
    expect([0, 0.2, 0.4, 1].map((time) => headAt(timeline, time)[0])).toEqual([0.1, 0.2, 0.3, 0.3]);
  });

  it('holds its end under the next fade, however the times round', () => {
    for (let lead = 1; lead < 40; lead++) {
      const timeline = playScript(
        `clip nod for ${lead / 100}\nclip sit end 0.3 fade 0\nclip idle speed 0 for 1 fade 0.2`,
      );
      expect(headAt(timeline, lead / 100 + 0.4)).toEqual([0.15, (SIT + IDLE) / 2]);
    }
  });

  it('shows only what played before an interrupt', () => {
    const router = routerFor(controllerOf(act(0, 1, 1, 'clip idle speed 2')), 'flagged');
    const player = new Player({
      router,
      state: 1,
      random: seededRandom(1),
      rig,
      choices: NO_CHOICES,
    });
    player.push({ action: 0 });
    const events = player.advance(0.2);
    player.interrupt();
    expect(eventsOfKind({ events }, 'clip')).toMatchObject([{ seconds: 0.2, to: 0.4 }]);
    expect(player.isIdle).toBe(true);
  });
});

describe('layers', () => {
  it('play beside the script unless it waits', () => {
    const timeline = playScript('clip nod layer 1 fade 0\nclip sit fade 0\nclip nod layer 1 wait');
    expect(timeline.mainSpans).toMatchObject([
      { clip: 'sit', at: 0 },
      { clip: 'nod', at: 0.5 },
    ]);
    expect([headAt(timeline, 0.1), headAt(timeline, 0.3)]).toEqual([
      [0.1, NOD],
      [0.3, SIT],
    ]);
  });

  it('end after the time given, or at a stop', () => {
    for (const text of [
      'for 0.2\nclip sit fade 0',
      '\nclip sit fade 0 for 0.2\nstop layer 1 fade 0',
    ]) {
      const timeline = playScript(`clip walk layer 1 fade 0 ${text}`);
      expect([headAt(timeline, 0.1)[1], headAt(timeline, 0.3)[1]]).toEqual([WALK, SIT]);
    }
  });

  it('take a layered action, once, above the body', () => {
    const actions = [act(0, 1, 1, 'layer 1 1 0\nclip idle'), act(1, 2, 2, 'clip walk')];
    const timeline = play(controllerOf(...actions), 1, [0], { rig });
    expect(timeline.layerSpans).toMatchObject([{ at: 0, options: { layer: 1, loop: false } }]);
    expect([timeline.state, headAt(timeline, 0.9)]).toEqual([1, [0.9, IDLE]]);
  });
});

describe('markers fire once a pass', () => {
  it.each([
    ['clip idle\nclip idle\nclip nod', 'first@0 last@20 first@20 last@40'],
    ['clip idle\nclip nod layer 1\nclip nod', 'first@0 last@20'],
    ['clip idle\nstop\nclip nod', 'first@0 last@20'],
    ['clip idle speed -1\nclip nod', 'last@0 first@20'],
    ['clip idle layer 1 for 1', 'first@0 last@20'],
    ['clip sit\nclip sit', 'bend@0 land@10 bend@10 land@20'],
    ['clip sit speed -1\nclip nod', 'land@0 bend@10'],
    ['loop 3\n  clip walk', 'step@2 step@9 step@16'],
  ])('%j', (text, expected) => {
    expect(markers(playScript(text).events).join(' ')).toBe(expected);
  });

  it('in a simulation, whose first push follows the state’s own loop', () => {
    const simulation = new Simulation({
      ...setupOf(machine({ on: whenIdle(0) })),
      document: {
        ...clipDocument([]),
        controller: { ...controllerOf(act(0, 1, 1, 'clip idle')), neutral: null },
      },
      rig,
    });
    const events = Array.from({ length: 30 }, () => simulation.step().events).flat();
    expect(markers(events)).toEqual(['first@0', 'last@20', 'first@20']);
  });
});

describe('the opening', () => {
  it.each([0.5, 0.52])('ends a pass of the state’s loop as a margin of %d s ends', (margin) => {
    const controller = controllerOf(act(0, 1, 1, 'clip idle'), act(1, 1, 2, 'clip sit'));
    const timeline = play(controller, 1, [1], { rig, margin });
    expect([timeline.seconds, headAt(timeline, 0.45)]).toEqual([1.5, [0.95, IDLE]]);
    expect(markers(timeline.events)).toEqual(['last@10', 'bend@10', 'land@20']);
  });

  it.each([
    ['clip sit', 0, 0.5],
    ['clip sit speed -1', 0.5, 0],
  ])('holds an end of %j in a state with no loop', (text, first, last) => {
    const controller = controllerOf(act(0, 1, 2, text));
    const heads = [1, 2].map((state) => headAt(play(controller, state, [], { rig }), 0));
    expect(heads).toEqual([
      [first, SIT],
      [last, SIT],
    ]);
  });
});

describe('root motion', () => {
  it('moves the entity evenly across wraps, and leaves the root in place', () => {
    const timeline = playScript('loop 5\n  clip walk root_motion');
    const stances = stancesOf(timeline, SET);
    expect(stances).toHaveLength(33);
    stances.forEach(({ x, z }, tick) => expect([x, z]).toEqual([0, expect.closeTo(tick / 10, 5)]));
    const performer = performerFor(timeline, SET);
    performer.runTo(1);
    expect(performer.animator.pose().nodes[0]?.translation[2]).toBeCloseTo(0);
  });

  it('moves nothing unless the step asks for it', () => {
    expect(stancesOf(playScript('clip walk'), SET).at(-1)?.z).toBe(0);
  });
});

// The odd numbers keep wraps off the ticks: there the head jumps back, and rounding picks the side.
it('gives the same poses and places in reels as in one continuous run', () => {
  const setup = setupFor(
    [
      act(0, 1, 1, 'clip walk root_motion speed 0.937', 'layer 3 2 1\nclip idle for 0.47'),
      act(1, 1, 1, 'clip idle start 0.113 end 0.9'),
      act(2, 1, 1, 'clip nod layer 1 weight 0.5 for 0.7\nclip sit layer 3 weight 0.3 wait'),
      act(3, 1, 1, 'clip nod weight 0.4\nclip sit end 0.2 weight 0.6'),
    ],
    machine(
      { roam: whenIdle(0), part: interrupting(1), nod: interrupting(2) },
      ['roam', 'part', 'time > 1.3'],
      ['part', 'nod', 'time > 0.2'],
      ['nod', 'roam', 'time > 0.4'],
    ),
  );
  const [simulation, recording] = [new Simulation(setup), new Recording(setup, [null])];
  const { performer: live } = simulation;
  if (!live) throw new Error('A model has a performer');
  for (let start = 0; start < 12 * REEL_TICKS; start += REEL_TICKS) {
    const { timeline, placements } = structuredClone(recording.reelAt(start));
    const replay = performerFor(timeline, SET);
    for (let tick = 0; tick < REEL_TICKS; tick++) {
      expect(simulation.step().log.filter(({ type }) => type === 'error')).toEqual([]);
      replay.runTo(tick / 20);
      expect(headOf(replay)).toEqual(headOf(live).map((value) => expect.closeTo(value, 3)));
      expect(placements[tick]?.z).toBeCloseTo(live.travel[2]);
    }
  }
  expect(live.travel[2]).toBeGreaterThan(20);
});
