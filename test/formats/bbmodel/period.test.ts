import { describe, expect, it } from 'vitest';
import { at, range } from '../../../samples/pup/source/numbers.ts';
import { animated, expectNear, key, placeAt } from './support.ts';

const NO_LENGTH = { length: 0, loop: 'loop' };

const loopOf = (keys: object[], more: object = {}): ReturnType<typeof animated> =>
  animated(keys, { ...NO_LENGTH, ...more });

const turned = (...angles: string[]): object => key('rotation', 0, angles);

const secondsOf = ({ skeleton }: ReturnType<typeof animated>): number =>
  at(skeleton.animations, 0).seconds;

describe('a Molang loop with no length', () => {
  it('plays for its period, and says that the plugin plays nothing', () => {
    const model = loopOf([key('position', 0, [0, 'math.sin(q.anim_time * 180) * 8', 0])]);
    expect(model.skeleton.animations).toMatchObject([{ seconds: 2, blockbench: { length: 0 } }]);
    for (const time of [0, 0.3, 1.5, 2])
      expectNear(placeAt(model, time), [0, 8 * Math.sin(Math.PI * time), 0]);
    expect(model.findings).toMatchObject([{ code: 'molang', place: { clip: 'wave' } }]);
    expect(model.findings[0]?.message).toMatch(/plugin plays nothing.*repeats every 2 s/);
  });

  it.each([
    [['math.cos(q.life_time * 103.2 - 40) * 30'], 360 / 103.2],
    [['math.sin(q.anim_time * 180) * 9', 'math.sin(q.anim_time * 120) * 0.2'], 6],
    [['math.abs(math.sin(q.anim_time * 90)) * 20'], 2],
    [['math.sin(math.sin(q.anim_time * -72) * 400) * 20'], 5],
    [['q.anim_time * 45', 'math.sin(q.anim_time * 360)'], 8],
    [['math.sin(math.mod(q.anim_time, 1.5)) * 900'], 1.5],
    [['(q.anim_time - math.floor(q.anim_time)) * 10'], 1],
    [['math.sin(q.anim_time * 720) * 9', 'math.mod(q.anim_time, 14) > 13.8 ? 40'], 14],
    [['t.beat = q.anim_time * 240; return math.sin(t.beat) * 9;'], 1.5],
    [['math.sin(q.anim_time * 360) * 9', 'math.sin(q.anim_time * 0.7) * 0'], 1],
  ])('finds the period of %j', (angles, seconds) => {
    expect(secondsOf(loopOf([turned(...angles)]))).toBeCloseTo(seconds, 6);
  });

  it('finds the period that all its channels share, whatever effects it has', () => {
    const keys = [
      turned('math.sin(q.anim_time * 90) * 9'),
      key('position', 0.25, [0, 'math.sin(q.anim_time * 240)', 0]),
      key('scale', 0, [1, '1 + math.sin(q.anim_time * 72) / 50', 1]),
      { channel: 'sound', time: 0.5 },
    ];
    expect(secondsOf(loopOf(keys))).toBe(60);
  });

  it('turns a whole circle at its blend weight', () => {
    expect(secondsOf(loopOf([turned('q.anim_time * 90')], { blend_weight: 0.5 }))).toBe(8);
  });

  it('settles for a seam of under half a degree where the waves never meet', () => {
    const sway = (time: number): number[] => [
      3 * Math.cos((time * 103.2 * Math.PI) / 180),
      3 * Math.sin((time * 76.8 * Math.PI) / 180),
    ];
    const seconds = secondsOf(
      loopOf([turned('math.cos(q.life_time * 103.2) * 3', 'math.sin(q.life_time * 76.8) * 3')]),
    );
    expect(seconds).toBeGreaterThan(2);
    for (const time of range(9)) expectNear(sway(time + seconds), sway(time), 0.5);
  });

  it.each([
    ['drifts', key('position', 0, ['q.anim_time / 50', 'math.sin(q.anim_time * 720)', 0])],
    ['is too slow', turned('math.sin(q.anim_time * 2) * 3', 'math.sin(q.anim_time * 720)')],
    ['is random', turned('math.random(0, 9) + math.sin(q.anim_time * 720)')],
  ])('keeps its first pose, and says why, if it %s', (_, moving) => {
    const model = loopOf([moving]);
    expect(secondsOf(model)).toBe(0);
    expect(model.findings).toHaveLength(1);
    expect(model.findings[0]?.message).toMatch(/plugin plays nothing.*no period of up to 60 s/);
  });

  it('gets no period if it plays once, has a length, or has keys to end on', () => {
    const sway = turned('math.sin(q.anim_time * 90) * 9');
    expect(secondsOf(loopOf([sway], { loop: 'once' }))).toBe(0);
    expect(secondsOf(loopOf([sway], { length: 3 }))).toBe(3);
    expect(secondsOf(loopOf([sway, key('rotation', 1.5, [0, 0, 0])]))).toBe(1.5);
  });
});
