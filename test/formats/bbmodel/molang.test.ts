import { describe, expect, it } from 'vitest';
import { Molang } from '../../../formats/bbmodel/molang/evaluate.ts';
import { mathFunctions } from '../../../formats/bbmodel/molang/functions.ts';
import { range } from '../../../samples/pup/source/numbers.ts';
import { animated, expectNear, key, placeAt, poseAt } from './support.ts';

const lifted = (y: string, more: object = {}, file: object = {}): ReturnType<typeof animated> =>
  animated([key('position', 0, [0, y, 0])], more, file);

describe('Molang', () => {
  it.each([
    ['1 + 2 * 3 - 8 / 2 / 2 - -1', 6],
    ['(1.5f + .5) * 1e1', 20],
    ['Math.SIN(Q.Anim_Time * 60) + math.cos(180)', -0.5],
    ['query.life_time + q.anim_time()', 1],
    ['math.atan2(1, 1) + math.asin(1) + math.acos(1) + math.atan(0)', 135],
    ['math.clamp(5, 0, 2) + math.lerp(2, 4, 0.5) + math.mod(7, 4) + math.pow(2, 3)', 16],
    ['math.min(1, 2) + math.max(1, 2) + math.trunc(-1.5) + math.floor(math.pi)', 5],
    ['math.lerprotate(350, 10, 0.25) + math.min_angle(270)', 265],
    ['math.ease_out_quad(0, 8, 0.5) + math.hermite_blend(0.5)', 6.5],
    ['math.die_roll_integer(3, 2, 2)', 6],
    ['0 ? 1 : 0 ? 2 : 3', 3],
    ['(q.anim_time > 1 ? 5) + (1 < 2 == true && !0 || q.never_read)', 1],
    ['v.unset ?? 4', 4],
    ['q.time_stamp + 16 * q.model_scale', 11],
    ['t.a = 2; variable.b = temp.a * 3; return v.b; 9', 6],
    ['1 ? { return 2; }; return 3;', 2],
  ])('evaluates %s', (text, value) => {
    const outcome = new Molang(new Map()).evaluate(text, 0.5);
    expect(outcome).toMatchObject({ fault: null, unknown: [] });
    expect(outcome.value).toBeCloseTo(value);
  });

  it('has easings that run from one value to the other', () => {
    const easings = [...mathFunctions(() => 0)].filter(([name]) => name.includes('ease'));
    expect(easings).toHaveLength(30);
    for (const [, ease] of easings) expectNear([ease(2, 5, 0), ease(2, 5, 1)], [2, 5], 1e-9);
  });

  it('is sampled over time, even where a key holds', () => {
    const model = lifted('math.sin(q.anim_time * 360 * 8) * 2 + (q.anim_time > 0.5 ? 9)');
    for (const time of range(40).map((step) => (step + 0.4) / 40))
      expectNear(placeAt(model, time), [
        0,
        2 * Math.sin(16 * Math.PI * time) + (time > 0.5 ? 9 : 0),
        0,
      ]);
    expect(model.findings).toEqual([]);
  });

  it('draws the same random numbers on every reading', () => {
    const [one, other] = range(2).map(() => lifted('math.random(2, 3)').skeleton.animations);
    expect(one).toEqual(other);
    const model = lifted('math.random(2, 3)');
    expect(placeAt(model, 0.12)).not.toEqual(placeAt(model, 0.52));
    expectNear(placeAt(model, 0.12), [0, 2.5, 0], 0.5);
  });

  it('uses the variable placeholders and their sliders', () => {
    const model = lifted(
      'variable.lift + q.speed',
      {},
      {
        variable_placeholders:
          "V.Lift = v.half * 2;\r\nv.half=q.anim_time\nquery.speed = slider('pace', 1)",
        variable_placeholder_buttons: [{ type: 'slider', id: 'pace', value: 3 }],
      },
    );
    expectNear(placeAt(model, 0.5), [0, 4, 0]);
    expect(model.findings).toEqual([]);
  });

  it('uses a placeholder that is text, or that stands for one call', () => {
    const variable_placeholders = "q.held('main', 1) = 'Stick'\nq.model_scale = 2";
    const model = lifted(
      "(q.held('main', 1) == 'stick') + q.model_scale",
      {},
      { variable_placeholders },
    );
    expectNear(placeAt(model, 0), [0, 3, 0]);
    expect(model.findings).toEqual([]);
  });

  it('reports an unknown name once, however it is spelt', () => {
    const model = animated([
      key('position', 0.25, [0, 'q.ground_speed + 2', 0]),
      key('position', 1, ['Query.ground_speed', 'v.x', 0]),
    ]);
    expect(model.findings).toMatchObject([
      { code: 'molang', severity: 'warning', place: { clip: 'wave' } },
      { code: 'molang' },
    ]);
    expect(model.findings[0]?.message).toContain(
      'In animation "wave", bone "arm", position y at 0.25 s, "q.ground_speed + 2" reads query.ground_speed, which has no value here. 0 is used',
    );
    expectNear(placeAt(model, 0), [0, 2, 0]);
  });

  it.each([
    ['1 +', 'it ends too soon'],
    ['1,5', 'from "," on'],
    ['2 3', 'from "3" on'],
    ["q.item == 'stick", `from "'" on`],
    ['for_each(t.a, q.all, { v.a = 1; })', 'from "for_each" on'],
    ['loop(9)', 'takes 2 values'],
    ['loop(1024, { loop(1024, { loop(1024, {}); }); })', 'too many steps'],
    ['math.sine(1)', 'no function math.sine'],
    ['math.pow(2)', 'takes 2 values'],
    ['math.ln(0)', 'not a number'],
    ['math.sqrt(q.anim_time - 0.5)', 'not a number'],
    ['1e30', 'too large'],
    ['math.die_roll(1e9, 0, 1)', 'too large'],
    ['v.self', 'refers to itself'],
    ['('.repeat(999), 'nested too deeply'],
    ['-'.repeat(999), 'nested too deeply'],
    ['1+'.repeat(4000) + '1', 'too many steps'],
    ['1+'.repeat(9000) + '1', 'too long'],
  ])('reports a fault and leaves the bone at rest: %#', (text, cause) => {
    const model = animated(
      [key('scale', 0, [text, text, 2])],
      {},
      { variable_placeholders: 'v.self = v.self + v.self' },
    );
    expect(model.findings).toMatchObject([
      { code: 'molang', message: expect.stringContaining(cause) },
    ]);
    expect(model.findings[0]?.message).toContain('1 is used in its place');
    expectNear(poseAt(model, 0).nodes[0]?.scale ?? [], [1, 1, 2]);
  });

  it('reports timing that it does not follow', () => {
    expect(
      lifted('1', { anim_time_update: 'q.anim_time + q.delta_time', start_delay: '0' }).findings,
    ).toEqual([]);
    expect(lifted('1', { anim_time_update: 'q.modified_distance_moved' }).findings).toMatchObject([
      { code: 'molang' },
    ]);
    expect(lifted('q.anim_time', { length: 0 }).findings[0]?.message).toContain('has no length');
  });

  it('says when it stops listing', () => {
    const { findings } = animated(
      range(300).map((index) => key('position', 0, [`v.n${index}`, 0, 0])),
    );
    expect(findings).toHaveLength(201);
    expect(findings.at(-1)?.message).toContain('The rest are not listed');
  });
});
