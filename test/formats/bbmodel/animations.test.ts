import { CubicBezierCurve, Euler, MathUtils, SplineCurve, Vector2, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../runtime/common/random.ts';
import { at, range } from '../../../samples/pup/source/numbers.ts';
import { animated, bone, expectNear, key, placeAt, poseAt, read, wave } from './support.ts';

const height = (time: number, y: unknown, interpolation = 'linear', more: object = {}): object =>
  key('position', time, [0, y, 0], { interpolation, ...more });

function heights(keys: object[], times: number[], more: object = {}): number[] {
  const model = animated(keys, more);
  return times.map((time) => placeAt(model, time)[1]);
}

describe('animations', () => {
  it('keep their length and loop', () => {
    const animations = ['loop', 'once', 'hold'].map((loop) =>
      wave([height(0.5, 1)], { loop, length: 2 }),
    );
    expect(read({ animations }).skeleton.animations).toMatchObject(
      [true, false, false].map((loop) => ({ name: 'wave', seconds: 2, loop })),
    );
    expect(animated([height(0.5, 1)], { length: 0 }).skeleton.animations[0]?.seconds).toBe(0.5);
  });

  it('join linear keys in any order, and hold outside them', () => {
    expectNear(heights([height(0.75, '8'), height(0.25, ' 4\n')], [0, 0.5, 1]), [4, 6, 8]);
    expectNear(heights([height(-1, 0), height(3, 8)], [0, 1]), [2, 4]);
  });

  it('need no more keys than a straight line has', () => {
    const [track] = at(animated([height(0, 0), height(1, 8)]).skeleton.animations, 0).tracks;
    expect([...(track?.times ?? [])]).toEqual([0, 1]);
  });

  it('hold a step until the next key', () => {
    const keys = [height(0, 1, 'step'), height(0.3, 2, 'step'), height(1.0003, 3, 'catmullrom')];
    expectNear(heights(keys, [0.299, 0.3, 0.999, 1]), [1, 2, 2, 3]);
  });

  it('jump from a pre value to a post value', () => {
    const jump = { channel: 'position', time: 0.5, data_points: [{ y: 4 }, { y: 10 }] };
    expectNear(
      heights([height(0, 0), jump, height(1, 0)], [0.25, 0.499, 0.5, 0.75]),
      [2, 4, 10, 5],
    );
  });

  it.each([
    ['once', [0, 0, 8, -4, 0, 0]],
    ['loop', [-4, 0, 8, -4, 0, 8]],
  ])('follow a catmull-rom curve that plays %s', (loop, values) => {
    const times = [0, 0.2, 0.7, 1];
    const curve = new SplineCurve(values.map((value) => new Vector2(0, value)));
    const keys = times.map((time, index) => height(time, values[index + 1], 'catmullrom'));
    const wanted = [1.3, 2.3, 3.3].map((along) => curve.getPoint(along / 5).y);
    expectNear(heights(keys, [0.06, 0.35, 0.79], { loop }), wanted, 0.015);
  });

  it('follow bezier handles, which stop at the other key', () => {
    const keys = [
      height(0, 0, 'bezier', { bezier_right_time: [0, 0.2, 0], bezier_right_value: [0, 9, 0] }),
      height(1, 4, 'linear', { bezier_left_time: [0, -5, 0], bezier_left_value: [0, -6, 0] }),
    ];
    const points = new CubicBezierCurve(
      new Vector2(0, 0),
      new Vector2(0.2, 9),
      new Vector2(0, -2),
      new Vector2(1, 4),
    ).getPoints(10);
    expectNear(
      heights(
        keys,
        points.map(({ x }) => x),
      ),
      points.map(({ y }) => y),
    );
  });

  it('add Euler angles to the rest angles, through any number of turns', () => {
    const random = seededRandom(1);
    const angles = (): number[] => range(3).map(() => 1440 * random() - 720);
    const cases = [
      [
        [0, 0, 0],
        [0, 0, 0],
        [0, 720, 0],
      ],
      ...range(5).map(() => [angles(), angles(), angles()]),
    ];
    for (const [rest = [], from = [], to = []] of cases) {
      const outliner = [bone('arm', [], { rotation: rest })];
      const model = animated([key('rotation', 0, from), key('rotation', 1, to)], {}, { outliner });
      for (const time of range(10).map(random)) {
        const [x, y, z] = rest.map((angle, axis) =>
          MathUtils.degToRad(angle + MathUtils.lerp(at(from, axis), at(to, axis), time)),
        );
        expectNear(
          placeAt(model, time, [4, 8, 12]),
          new Vector3(4, 8, 12).applyEuler(new Euler(x, y, z, 'ZYX')).toArray(),
        );
      }
    }
  });

  it('take the short way where the animator asks for quaternions', () => {
    const keys = [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [0, 0, 270])];
    const model = read({ animations: [wave(keys, {}, { quaternion_interpolation: true })] });
    expectNear(placeAt(model, 0.5, [Math.SQRT2, 0, 0]), [1, -1, 0]);
  });

  it.each(['4.10', undefined])(
    'negate position x and rotation x and y in format %s',
    (format_version) => {
      const keys = (sign: number): object[] => [
        key('position', 0, [`${sign} * 2`, 3, 4], {
          interpolation: 'bezier',
          bezier_right_value: [sign * 5, 1, 1],
        }),
        key('position', 1, [0, 0, 0]),
        key('rotation', 0, [sign * 20, sign * 30, 40]),
        key('scale', 0, [2, 3, 4]),
      ];
      const old = animated(keys(-1), {}, { meta: { format_version } });
      expectNear(placeAt(old, 0.3, [1, 2, 3]), placeAt(animated(keys(1)), 0.3, [1, 2, 3]), 1e-4);
      expectNear(placeAt(old, 0), [2, 3, 4]);
    },
  );

  it('scale, though never to nothing', () => {
    const { scale } = at(poseAt(animated([key('scale', 0, [2, 0, ''])]), 0).nodes, 0);
    expectNear(scale, [2, 0, 1], 1e-4);
    expect(scale[1]).toBeGreaterThan(0);
  });

  it('are reported if they key a bone whose name another has too', () => {
    const outliner = [bone('arm', ['cube']), bone('arm', [], { uuid: 'twin' })];
    const { findings } = animated([height(0, 8)], {}, { outliner });
    expect(findings).toMatchObject([
      { message: expect.stringMatching(/several groups are named "arm"/) },
    ]);
  });

  it('apply a blend weight only if it is a number, as the pet plugin does', () => {
    expectNear(heights([height(0, 8)], [0.25], { blend_weight: '0.25' }), [2]);
    expectNear(heights([height(0, 8)], [0.25], { blend_weight: 'q.anim_time' }), [8]);
  });

  it('read old keys, and find a bone by name', () => {
    const animators = {
      other: { name: 'Arm', keyframes: [{ channel: 'position', time: 0, y: 3 }] },
    };
    expectNear(heights([], [0], { animators }), [3]);
  });

  it('ignore an easing, and report none that would change nothing', () => {
    const eased = (time: number, easing: string): object =>
      height(time, 16 * time, 'linear', { easing });
    expectNear(heights([eased(0, 'linear'), eased(1, 'easeInQuad')], [0.5]), [8]);
    expect(animated([eased(1, 'linear'), eased(0, 'easeInQuad')]).findings).toEqual([]);
  });

  it('turn effect keys into events', () => {
    const keyframes = [
      { channel: 'timeline', time: 0.5, data_points: [{ script: 'bite;\n\nchew' }] },
      { channel: 'sound', time: 0.1, data_points: [{ effect: 'squeak' }, { file: 'a.ogg' }] },
      { channel: 'particle', time: 0.2, data_points: [{ effect: 'dust' }] },
    ];
    const { skeleton, findings } = animated([], { animators: { effects: { keyframes } } });
    const events = skeleton.animations[0]?.events.map(({ name, time }) => `${name} ${time}`);
    expect(events).toEqual(['squeak 0.1', 'sound 0.1', 'dust 0.2', 'bite 0.5', 'chew 0.5']);
    expect(findings).toEqual([]);
  });

  it.each([
    [
      wave([], { animators: { ik: { name: 'target', keyframes: [height(0, 1)] } } }),
      '"target" are left out',
    ],
    [wave([key('rotation', 0, [1, 0, 0])], {}, { rotation_global: true }), 'Global Space'],
    [wave([], {}, { rotation_global: true }), 'Global Space'],
    [
      wave([height(0, 0), height(1, 16, 'linear', { easing: 'easeInQuad' })]),
      'plays 0.5 of the move where Blockbench shows 0.25',
    ],
    [
      wave([height(0, 0), height(1, 16, 'linear', { easing: 'step' })]),
      'ignores the easing "step"',
    ],
    [wave([height(0, 1, 'wobble')]), '"wobble" is unknown'],
  ])('report what they do not play: %#', (animation, text) => {
    expect(read({ animations: [animation] }).findings).toMatchObject([
      {
        code: 'blockbench-feature',
        message: expect.stringContaining(text),
        place: { clip: 'wave' },
      },
    ]);
  });
});
