import { expect, it } from 'vitest';
import { eventsOfKind, momentAt, timelineOf } from '../../../engine/controller/timeline.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { NO_CHOICES, NO_RIG } from '../../../runtime/controller/interpreter.ts';
import { Player, ticksIn, type Push, type TimedEvent } from '../../../runtime/controller/player.ts';
import { routerFor } from '../../../runtime/controller/routes.ts';
import { action, container, controllerOf, link } from '../../support/controllers.ts';

const CONTROLLER = controllerOf(
  action(0, 1, 1, 'frames 100..103'),
  link(1, 1, 2, 'frames 10..13'),
  link(2, 2, 1, 'frames 20..23'),
  action(3, 2, 2, 'frames 30..32\ncue 8\nframes 33..35'),
  container(4, 'play 3 2\nplay 5'),
  action(5, 1, 1, 'frame 50'),
  action(6, 1, 1, 'frame 50\nplay 3'),
  action(7, 1, 1, 'frame 50\nglueScripts\nframes 70..73'),
  action(8, 1, 1, 'layer 3 2 0\nframes 80..83'),
  action(9, 1, 1, 'loop 999\n  frames 90..190'),
);

function playerOf(pushes: Push[], endsAt?: number): Player {
  const player = new Player({
    endsAt,
    router: routerFor(CONTROLLER, 'flagged'),
    state: 1,
    random: seededRandom(1),
    rig: NO_RIG,
    choices: NO_CHOICES,
  });
  for (const push of pushes) player.push(push);
  return player;
}

/** Plays the pushes, interrupts them at a tick with action 0, and plays on to the end. */
function interrupted(pushes: Push[], tick: number): TimedEvent[] {
  const player = playerOf(pushes);
  const events = player.advance(0);
  for (let now = 0; now < tick; now++) events.push(...player.advance(0.05));
  player.interrupt();
  player.push({ action: 0 });
  return [...events, ...player.advance(0), ...player.advance(10)];
}

const CASES: [string, Push[]][] = [
  ['a route and a queue', [{ action: 3 }, { action: 5 }]],
  ['calls', [{ action: 4 }]],
  ['lone repeated frames', [{ action: 5 }, { action: 5 }, { action: 5 }, { action: 6 }]],
  ['a lone frame before a join', [{ action: 5 }, { action: 7 }]],
  ['layers', [{ action: 8 }, { action: 3, layered: 4 }]],
  ['an endless loop', [{ action: 9 }]],
];

it.each(CASES)('ends each play once, after its start, wherever it cuts %s', (_, pushes) => {
  for (let tick = 0; tick < 30; tick++) {
    const open = new Set<number>();
    for (const event of interrupted(pushes, tick)) {
      if (event.kind === 'start') open.add(event.play.index);
      if (event.kind === 'end') expect(open.delete(event.play.index)).toBe(true);
    }
    expect([tick, open.size]).toEqual([tick, 0]);
  }
});

it.each(CASES)('shows no more of %s after the cut', (_, pushes) => {
  for (let tick = 0; tick < 30; tick++) {
    const spans = eventsOfKind({ events: interrupted(pushes, tick) }, 'frames');
    const late = spans.filter(
      ({ play, at, seconds }) =>
        play.layer === null && ![0, 2].includes(play.action) && ticksIn(at + seconds) > tick,
    );
    expect([tick, late]).toEqual([tick, []]);
  }
});

it('routes on from where the cut action started, without its later cues', () => {
  const timeline = timelineOf(interrupted([{ action: 3 }], 5), 1, null);
  expect(
    timeline.plays.map((play) => [play.action, ticksIn(play.at), ticksIn(play.until)]),
  ).toEqual([
    [1, 0, 4],
    [3, 4, 5],
    [2, 5, 9],
    [0, 9, 13],
  ]);
  expect([4, 5].map((tick) => momentAt(timeline, tick / 20).frame)).toEqual([30, 20]);
  expect(eventsOfKind(timeline, 'cue')).toEqual([]);
});

it('keeps a layer’s events only as far as the time at which the run is given up', () => {
  const [whole, short] = [playerOf([{ action: 8 }]), playerOf([{ action: 8 }], 0.15)];
  expect(short.advance(0.15)).toEqual(whole.advance(0.15));
  expect(whole.advance(1).some((event) => event.kind === 'start')).toBe(true);
  expect(short.advance(1)).toEqual([]);
});

it('keeps nothing of an endless layer, once it is cut', () => {
  const player = playerOf([{ action: 0, layered: 9 }]);
  player.advance(0);
  expect([player.cut?.reason, player.advance(1).length]).toEqual(['steps', 0]);
});
