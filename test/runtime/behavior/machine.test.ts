import { describe, expect, it } from 'vitest';
import {
  CUE,
  behaviorOf,
  changes,
  interrupting,
  machine,
  onEntry,
  run,
  whenIdle,
} from '../../support/sandbox.ts';

describe('pushes', () => {
  it('pushes once on entry', () => {
    expect(run(20, machine({ A: onEntry(1) })).timed('action')).toEqual(['1@0']);
  });

  it('pushes whenever the queue is empty, with no gap', () => {
    expect(run(10, machine({ A: whenIdle(1) })).timed('animation')).toEqual(['1@0', '1@4', '1@8']);
  });

  it('leaves the route to the controller', () => {
    const result = run(30, machine({ A: onEntry(1), B: onEntry(7) }, ['A', 'B', 'done']));
    expect(result.timed('action')).toEqual(['1@0', '7@4']);
    expect(result.timed('animation')).toEqual(['1@0', '4@4', '7@9']);
  });

  it('chooses by weight', () => {
    const pushed = run(
      8000,
      machine({ A: whenIdle({ action: 1, weight: 3 }, 2, { action: 3, weight: 0 }) }),
    ).named('action');
    expect(new Set(pushed)).toEqual(new Set(['1', '2']));
    expect(pushed.filter((name) => name === '1').length / pushed.length).toBeCloseTo(0.75, 1);
  });

  it('takes "else" only when no condition holds', () => {
    const brain = machine({
      A: whenIdle({ action: 1, if: ' Else' }, { action: 2, if: 'night or rain' }),
    });
    expect(run(16, brain, changes([3, 'rain', true], [9, 'rain', false])).named('action')).toEqual([
      '1',
      '2',
      '2',
      '1',
    ]);
  });

  it('pushes nothing while no choice holds', () => {
    expect(
      run(
        8,
        machine({ A: whenIdle({ action: 1, if: 'night' }) }),
        changes([6, 'night', true]),
      ).timed('action'),
    ).toEqual(['1@6']);
  });

  it.each([
    ['queues', onEntry(2), '2@20'],
    ['interrupts', interrupting(2), '2@5'],
  ])('%s', (_, B, start) => {
    const brain = machine({ A: onEntry(3), B }, ['A', 'B', 'night']);
    expect(run(40, brain, changes([5, 'night', true])).timed('animation')).toEqual(['3@0', start]);
  });

  it('layers an action once the route is walked, without routing to it', () => {
    const brain = machine({ A: onEntry(1), B: onEntry({ action: 7, layered: 8 }) }, [
      'A',
      'B',
      'done',
    ]);
    const result = run(30, brain);
    expect(result.timed('animation').sort()).toEqual(['1@0', '4@4', '7@9', '8@9']);
    expect([result.player.state, result.named('error')]).toEqual([2, []]);
  });

  it('bounds a queue that fills faster than it plays', () => {
    const result = run(2000, machine({ A: onEntry(3) }, ['A', 'A', '']));
    expect(result.player.pushes.length).toBeLessThanOrEqual(64);
    expect(result.named('error')).toEqual([expect.stringContaining('queue is full')]);
  });
});

describe('transitions', () => {
  it.each([
    ['done', 6],
    ['time >= 0.5', 10],
    [`event(${CUE})`, 3],
    ['', 1],
  ])('fires on %j at tick %i', (condition, tick) => {
    const result = run(30, machine({ A: onEntry(6), B: {} }, ['A', 'B', condition]));
    expect([result.timed('exit'), result.timed('enter')]).toEqual([
      [`A@${tick}`],
      ['A@0', `B@${tick}`],
    ]);
  });

  it('counts time from each entry', () => {
    expect(run(13, machine({ A: {} }, ['A', 'A', 'time >= 0.3'])).timed('enter')).toEqual([
      'A@0',
      'A@6',
      'A@12',
    ]);
  });

  it('is not done until its own push has played', () => {
    const brain = machine(
      { A: onEntry(3), B: whenIdle(1), C: {} },
      ['A', 'B', ''],
      ['B', 'C', 'done'],
    );
    expect(run(40, brain).timed('enter')).toEqual(['A@0', 'B@1', 'C@24']);
  });

  it('sees an event for one tick only', () => {
    const brain = machine(
      { A: onEntry(6), B: {}, C: {} },
      ['A', 'B', `event(${CUE})`],
      ['B', 'C', `event(${CUE})`],
    );
    expect(run(30, brain).named('enter')).toEqual(['A', 'B']);
  });

  it('takes the first that holds, and says why', () => {
    const brain = machine(
      { A: {}, B: {}, C: {} },
      ['A', 'B', 'rain'],
      ['A', 'C', 'hunger > 0.5'],
      ['A', 'B', ''],
    );
    const report = run(3, brain, changes([0, 'hunger', 0.75])).brain?.report();
    expect(report).toMatchObject({ active: ['C'], fired: 1 });
    expect(report?.why).toContain('hunger is 0.75');
  });

  it('puts one from any state first, and does not re-enter its target', () => {
    const brain = machine(
      { A: {}, B: {}, Held: {} },
      ['A', 'B', 'pickedUp'],
      [null, 'Held', 'pickedUp'],
    );
    expect(run(20, brain, changes([4, 'pickedUp', true])).timed('enter')).toEqual([
      'A@0',
      'Held@4',
    ]);
  });

  it('runs the global machine before the local one', () => {
    const brain = machine(
      { Day: { global: true }, Night: { global: true, enters: 'Sleep' }, A: {}, B: {}, Sleep: {} },
      ['A', 'B', 'night'],
      ['Day', 'Night', 'night'],
    );
    const result = run(9, brain, changes([4, 'night', true]));
    expect(result.timed('enter')).toEqual(['Day@0', 'A@0', 'Night@4', 'Sleep@4']);
    expect(result.timed('exit')).toEqual(['Day@4', 'A@4']);
    expect(result.brain?.report().active).toEqual(['Night', 'Sleep']);
  });

  it('sets variables on entry, in order', () => {
    const sets = [
      { variable: 'laps', to: 'laps + 1' },
      { variable: 'tired', to: 'laps >= 3' },
    ];
    const brain = machine({ A: { sets }, B: {} }, ['A', 'B', 'tired'], ['A', 'A', '']);
    const result = run(20, behaviorOf(brain, { laps: 0, tired: false }));
    expect([result.world.values.laps, result.timed('enter').at(-1)]).toEqual([3, 'B@3']);
  });
});

describe('movement', () => {
  const field = changes([0, 'creature', [0, 0]], [0, 'food', [10, 0]]);
  const toFood = { kind: 'goTo', thing: 'food', speed: 2 } as const;

  it.each([
    [undefined, 0],
    [toFood, 2],
    [{ ...toFood, kind: 'fleeFrom' } as const, -2],
  ])('%j moves it by %i in a second', (movement, x) => {
    expect(run(20, machine({ A: { movement } }), field).world.creature[0]).toBeCloseTo(x);
  });

  it('lets the global state steer', () => {
    const brain = machine({
      G: { global: true, movement: toFood },
      A: { movement: { kind: 'wander', speed: 9 } },
    });
    expect(run(20, brain, field).world.creature).toEqual([expect.closeTo(2), 0]);
  });

  it('waits for a hop to end', () => {
    const result = run(
      9,
      machine({ A: onEntry(1), B: { ...whenIdle(7), movement: toFood } }, ['A', 'B', 'done']),
      field,
    );
    expect(result.world.creature).toEqual([0, 0]);
    expect(result.to(19).world.creature[0]).toBeCloseTo(1);
  });
});

it.each([
  ['a missing action', machine({ A: whenIdle(99) }), /no action 99/],
  ['a bad condition', machine({ A: {}, B: {} }, ['A', 'B', 'nihgt']), /nihgt/],
  ['a jump', machine({ A: onEntry(1), B: onEntry(8) }, ['A', 'B', 'done']), /No route/],
])('logs %s once', (_, brain, message) => {
  expect(run(50, brain).named('error')).toEqual([expect.stringMatching(message)]);
});
