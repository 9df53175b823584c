import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Animator } from '../../../runtime/clips/animator.ts';
import { expectNear } from '../../support/near.ts';
import { BONES, animatorOf, firedIn, puppet, xAfter, xs } from './puppet.ts';

const over = (animator, ...steps) => steps.map((step) => xAfter(animator, step));

describe('play', () => {
  it('defaults to layer 0, speed 1, weight 1, the clip’s own loop and a 0.2 s fade', async () => {
    const animator = await animatorOf();
    expect(animator.play('ten')).toBe(true);
    expectNear(over(animator, 0, 0.1, 0.1, 1.05), [0, 5, 10, 10]);
    expect(animator.clipOn(0)).toBe('ten');
    expect(animator.layerState(0)).toEqual({
      playing: true,
      time: expect.closeTo(0.25),
      length: 1,
      weight: 1,
      speed: 1,
      loop: true,
      additive: false,
    });
  });

  it('takes layers 0 to 7 and exact names, and nothing else', async () => {
    const animator = await animatorOf();
    const taken = [-1, 0.5, 7, 8].map((layer) => animator.play('ten', { layer }));
    expect([...taken, animator.play('Ten')]).toEqual([false, false, true, false, false]);
    expect([animator.clipOn(0), animator.layerState(0)]).toEqual(['', null]);
  });

  it('cross-fades from a clip that plays on meanwhile', async () => {
    const animator = await animatorOf();
    animator.play('clock', { fade: 0 });
    animator.play('ten', { fade: 0.8 });
    expectNear(over(animator, 0.4, 0.4), [(0.4 + 10) / 2, 10]);
  });

  it.each([
    ['faster', { speed: 2 }, [0, 0.5, 1]],
    ['frozen', { speed: 0, start: 0.3 }, [0.3, 0.3, 0.3]],
    ['backwards from its end', { speed: -1 }, [1, 0.75, 0.5]],
    ['backwards round a loop', { speed: -1, start: 0.1, loop: true }, [0.1, 0.85, 0.6]],
    ['round a loop from a start', { start: 0.6, loop: true }, [0.6, 0.85, 0.1]],
    ['at half weight', { weight: 0.5 }, [0, 0.125, 0.25]],
  ])('plays %s', async (_, options, expected) => {
    const animator = await animatorOf();
    animator.play('clock', { fade: 0, hold: true, ...options });
    expectNear(over(animator, 0, 0.25, 0.25), expected);
  });

  it('fades a one-shot away at its end, to the layer below', async () => {
    const animator = await animatorOf();
    animator.play('ten', { fade: 0 });
    animator.play('twenty', { layer: 2, loop: false });
    expectNear(over(animator, 1, 0.1, 0.1), [20, 15, 10]);
    expect(animator.clipOn(2)).toBe('');
  });

  it('holds a one-shot’s last frame, and plays it again when asked', async () => {
    const animator = await animatorOf();
    animator.play('clock', { hold: true });
    expect(xAfter(animator, 5)).toBe(1);
    expect(animator.layerState(0)).toMatchObject({ playing: false, time: 1 });
    animator.play('clock', { fade: 0 });
    expect(xAfter(animator, 0.25)).toBeCloseTo(0.25);
  });

  it('puts higher layers on top, whichever came first', async () => {
    const animator = await animatorOf();
    animator.play('twenty', { layer: 5, weight: 0.25 });
    animator.play('ten', { layer: 1 });
    expect(xAfter(animator, 1)).toBeCloseTo(12.5);
  });

  it.each([
    [['neck'], 'neck head'],
    [['!spine'], 'root tail'],
    [['spine', '!head'], 'spine neck'],
    [['root', '!spine', 'head'], 'root head tail'],
    [['nobody'], ''],
  ])('masks with %j', async (mask, moved) => {
    const animator = await animatorOf();
    animator.play('ten', { fade: 0 });
    animator.play('twenty', { layer: 1, fade: 0, mask });
    expect(xs(animator)).toEqual(BONES.map((bone) => (moved.includes(bone) ? 20 : 10)));
  });
});

it('stops one layer, or every layer, with a fade', async () => {
  const animator = await animatorOf();
  animator.play('ten', { fade: 0 });
  animator.play('twenty', { layer: 1, fade: 0 });
  animator.stop(1, 0.5);
  expectNear(over(animator, 0, 0.25, 0.25), [20, 15, 10]);
  animator.play('rest', { layer: 3, additive: true });
  animator.stop();
  expect([animator.clipOn(0), animator.clipOn(3)]).toEqual(['', '']);
  expectNear(over(animator, 0.1, 0.1), [5, 0]);
});

it('changes a layer without restarting its clip', async () => {
  const animator = await animatorOf();
  animator.play('ten', { fade: 0 });
  animator.play('clock', { layer: 1, fade: 0 });
  animator.advance(0.5);
  animator.changeLayer(1, { speed: 0, additive: true, mask: ['neck'] });
  expectNear(xs(animator), [10, 10, 10.5, 10.5, 10]);
  animator.changeLayer(1, { weight: 0, fade: 0.5 });
  animator.advance(0.25);
  expectNear(xs(animator), [10, 10, 10.25, 10.25, 10]);
  expect(animator.layerState(1)).toMatchObject({
    time: 0.5,
    weight: 0.5,
    speed: 0,
    additive: true,
  });
});

it('loops the default clip from its own phase, silent until something is played', async () => {
  const entity = { default_clip: 'clock' };
  const animator = await animatorOf({ clock: { events: { tick: 0.5 } } }, { entity });
  animator.playDefault(0.25);
  expect(firedIn(animator, 2)).toEqual([]);
  expect(xs(animator)[0]).toBeCloseTo(0.25);
  animator.play('nod', { layer: 1 });
  expect(firedIn(animator, 1)).toEqual(['tick@0.25']);
});

it('sets a morph over the clips, and hands it back', async () => {
  const animator = await animatorOf();
  animator.play('grin', { fade: 0 });
  animator.advance(0.25);
  const weightsWith = (weight) => {
    animator.setMorph('inhale', weight);
    return [...animator.pose().nodes[3].weights];
  };
  expect([1.5, 0, -1].map(weightsWith)).toEqual([
    [0.25, 1.5],
    [0.25, 0],
    [0.25, 0.5],
  ]);
});

it('names the clip, layer and time of an event, in order across layers', async () => {
  const animator = await animatorOf({ ten: { events: { b: 0.6 } }, nod: { events: { a: 0.8 } } });
  animator.play('ten');
  animator.play('nod', { layer: 3, speed: 2 });
  expect(animator.advance(1)).toMatchObject([
    { name: 'a', clip: 'nod', layer: 3, time: 0.8 },
    { name: 'b', clip: 'ten', layer: 0, time: 0.6 },
  ]);
});

it('gives the same events, poses and travel at any step size, and after being saved', async () => {
  const events = { first: 0, middle: 0.35, last: 1 };
  const set = await puppet().set({ clock: { events }, ten: { events }, nod: { events } });
  const of = fc.constantFrom;
  const call = fc.record({
    verb: of('play', 'play', 'play', 'stop', 'changeLayer'),
    clip: of('clock', 'ten', 'nod', 'grin'),
    options: fc.record(
      {
        layer: of(0, 1),
        fade: of(0, 0.2, 0.75),
        speed: of(-2, -1, 0, 0.5, 1, 3),
        weight: of(0, 0.4, 1),
        start: of(0, 0.35, 1),
        loop: fc.boolean(),
        hold: fc.boolean(),
        additive: fc.boolean(),
        root_motion: fc.boolean(),
      },
      { requiredKeys: ['layer'] },
    ),
    wait: of(0.05, 0.35, 0.5, 1, 2.3),
  });
  function run(calls, steps) {
    let animator = new Animator(set);
    const [fired, numbers] = [[], []];
    for (const { verb, clip, options, wait } of calls) {
      if (verb === 'play') animator.play(clip, options);
      else animator[verb](options.layer, verb === 'stop' ? options.fade : options);
      let travel = 0;
      const now = [];
      for (let step = 0; step < steps; step++) {
        for (const { name, layer, after } of animator.advance(wait / steps))
          now.push(`${layer} ${name} ${((step * wait) / steps + after).toFixed(5)}`);
        travel += animator.rootMotion[0];
      }
      if (steps > 1) animator = new Animator(set, animator.save());
      const { translation, rotation, weights } = animator.pose().nodes[3];
      fired.push(now.sort());
      numbers.push(travel, ...translation, ...rotation, ...weights);
    }
    return { fired, numbers };
  }
  fc.assert(
    fc.property(
      fc.array(call, { maxLength: 6 }),
      fc.integer({ min: 2, max: 40 }),
      (calls, steps) => {
        const [coarse, fine] = [run(calls, 1), run(calls, steps)];
        expect(fine.fired).toEqual(coarse.fired);
        expectNear(fine.numbers, coarse.numbers);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
