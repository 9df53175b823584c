import { describe, expect, it } from 'vitest';
import { checkClips } from '../../../engine/checks/clips.ts';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { Animator } from '../../../runtime/clips/animator.ts';
import { bonesOf, findBone, maskedNodes } from '../../../runtime/clips/bones.ts';
import { animatorOf, firedIn, xAfter, xs } from '../../runtime/clips/puppet.ts';
import { Tiny, hasRealModels, pupSet, realSet, turn } from '../../support/gltf.ts';
import { expectNear } from '../../support/near.ts';

const real = it.skipIf(!hasRealModels);
const rootAt = (set, time) => clipPose(set, set.clips[0], time).nodes[0];
const warnings = (set, wanted) =>
  [...checkClips(set)].filter(({ code }) => code === wanted).map(({ message }) => message);
const oneTrack = (...track) => new Tiny().clip('a', [[0, ...track]]);
const flat = (pose) => pose.worldMatrices().flatMap((world) => [...world]);

it('steps on a key that 32 bits hold a little late', async () => {
  const set = await oneTrack('translation', [0, 0.1], [0, 0, 0, 1, 0, 0], 'STEP').set();
  expect([0.099, 0.1].map((time) => rootAt(set, time).translation[0])).toEqual([0, 1]);
});

describe('a first key after 0', () => {
  it('runs from 0 holding the first value, and warns of the pause in a loop', async () => {
    const tiny = oneTrack('translation', [1, 2], [3, 0, 0, 5, 0, 0]);
    const set = await tiny.set({ a: { loop: true } });
    expect(set.clips[0].seconds).toBe(2);
    expect([0, 1, 1.5].map((time) => rootAt(set, time).translation[0])).toEqual([3, 3, 4]);
    expect(warnings(set, 'loop-pause')).toEqual([expect.stringMatching(/1 s.*Blender/)]);
    expect(warnings(await tiny.set(), 'loop-pause')).toEqual([]);
  });

  real.each([
    ['Mesh2Motion_fox.glb', 'Walk', 0.033],
    ['Animation_NodeMisc/Animation_NodeMisc_01.gltf', 'animation0', 1],
  ])('in %s', async (name, key, first) => {
    const set = await realSet(name, { [key]: { loop: true } });
    expect(flat(clipPose(set, set.find(key), 0))).toEqual(
      flat(clipPose(set, set.find(key), first)),
    );
    expect(warnings(set, 'loop-pause')).toEqual([expect.stringContaining(`${first} s`)]);
  });
});

describe('one key, or a channel with no node', () => {
  it.each([1, -1])('has length 0 and no NaN at speed %i', async (speed) => {
    const tiny = oneTrack('translation', [0], [3, 0, 0]);
    const animator = await animatorOf({ a: { loop: true, events: { go: 0 } } }, {}, tiny);
    animator.play('a', { speed, root_motion: true });
    expect(firedIn(animator, 1, 1)).toEqual(['go@0']);
    expectNear([...xs(animator), ...animator.rootMotion], [3, 0, 0, 0]);
    expect(animator.layerState(0)).toMatchObject({ time: 0, length: 0 });
  });

  it('ignores the channel', async () => {
    const set = await new Tiny().clip('a', [[undefined, 'scale', [0], [2, 2, 2]]]).set();
    expect([...rootAt(set, 0).scale]).toEqual([1, 1, 1]);
  });

  real('in Animation_NodeMisc_03 and _08', async () => {
    const [single, nodeless] = await Promise.all(
      ['03', '08'].map((n) => realSet(`Animation_NodeMisc/Animation_NodeMisc_${n}.gltf`)),
    );
    expect(single.clips[0].seconds).toBe(0);
    expect(flat(clipPose(single, single.clips[0], 1))).not.toContain(NaN);
    expect(nodeless.clips[0].animation.tracks).toHaveLength(1);
  });
});

describe('neighbouring quaternions of opposite sign', () => {
  it('take the short way', async () => {
    const keys = [turn('y', 0), turn('y', 90).map((value) => -value)];
    expectNear(rootAt(await oneTrack('rotation', [0, 1], keys).set(), 0.5).rotation, turn('y', 45));
  });

  real('in AnimatedTriangle', async () => {
    const set = await realSet('AnimatedTriangle.gltf');
    expectNear(rootAt(set, 0.875).rotation, turn('z', 315), 3);
  });
});

describe('a cubic rotation', () => {
  it('is normalised after interpolation', async () => {
    const none = [0, 0, 0, 0];
    const keys = [none, turn('y', 0), none, none, turn('y', 160), none];
    const set = await oneTrack('rotation', [0, 1], keys, 'CUBICSPLINE').set();
    expectNear(rootAt(set, 0.5).rotation, turn('y', 80));
  });

  real('in InterpolationTest', async () => {
    const set = await realSet('InterpolationTest/InterpolationTest.gltf');
    const clip = set.find('CubicSpline Rotation');
    const { rotation } = clipPose(set, clip, 0.2).nodes[clip.animation.tracks[0].node];
    expect(Math.hypot(...rotation)).toBeCloseTo(1, 9);
  });
});

describe('normalised integer keys and sparse accessors', () => {
  it.each([
    [Int8Array, -128, -1],
    [Uint8Array, 51, 0.2],
    [Int16Array, 32767, 1],
    [Uint16Array, 13107, 0.2],
  ])('are read as floats from %o', async (Kind, raw, expected) => {
    const tiny = new Tiny().mesh(0, ['smile']);
    const output = tiny.accessor(Kind.of(raw), 'SCALAR', { normalized: true });
    const set = await tiny.clip('a', [[0, 'weights', [0], output]]).set();
    expectNear(rootAt(set, 0).weights, [expected]);
  });

  it('are read with their substitutes', async () => {
    const tiny = new Tiny();
    const indices = { bufferView: tiny.view(Uint8Array.of(1)), componentType: 5121 };
    const sparse = {
      count: 1,
      indices,
      values: { bufferView: tiny.view(Float32Array.of(7, 8, 9)) },
    };
    const output = tiny.accessor([1, 1, 1, 2, 2, 2], 'VEC3', { sparse });
    const set = await tiny.clip('a', [[0, 'translation', [0, 1], output]]).set();
    expect([...rootAt(set, 0.5).translation]).toEqual([4, 4.5, 5]);
  });

  real('in Animation_SamplerType', async () => {
    const [floats, bytes] = await Promise.all(
      ['00', '01'].map((n) => realSet(`Animation_SamplerType/Animation_SamplerType_${n}.gltf`)),
    );
    expectNear(rootAt(bytes, 0.7).rotation, rootAt(floats, 0.7).rotation, 1);
  });
});

describe('an additive layer', () => {
  const rest = { translation: [1, 2, 3], rotation: turn('y', 40), scale: [2, 2, 2] };
  const holding = (pose) => Object.entries(pose).map(([path, value]) => [0, path, [0], value]);

  async function added(clip, weight) {
    const tiny = new Tiny([{ name: 'root', ...rest }])
      .clip('base', holding({ translation: [5, 0, 0], rotation: turn('y', 10), scale: [3, 3, 3] }))
      .clip('rest', holding(rest))
      .clip('more', holding({ translation: [3, 2, 3], rotation: turn('y', 100), scale: [4, 2, 2] }))
      .clip('cubic', [[0, 'translation', [0], [9, 9, 9, 2, 2, 3, 9, 9, 9], 'CUBICSPLINE']]);
    const animator = await animatorOf({}, {}, tiny);
    animator.play('base', { fade: 0, hold: true });
    animator.play(clip, { layer: 1, fade: 0, hold: true, additive: true, weight });
    const [{ translation, rotation, scale }] = animator.pose().nodes;
    return [...translation, ...rotation, ...scale];
  }

  it.each([
    ['changes nothing at weight 0', 'more', 0, [5, 0, 0, ...turn('y', 10), 3, 3, 3]],
    ['changes nothing when it adds the rest pose', 'rest', 1, [5, 0, 0, ...turn('y', 10), 3, 3, 3]],
    ['adds its difference from rest', 'more', 0.5, [6, 0, 0, ...turn('y', 40), 4.5, 3, 3]],
    [
      'adds a cubic clip’s values, not its tangents',
      'cubic',
      1,
      [6, 0, 0, ...turn('y', 10), 3, 3, 3],
    ],
  ])('%s', async (_, clip, weight, expected) => expectNear(await added(clip, weight), expected));
});

describe('a fade interrupted by another', () => {
  it('goes on from the current mix with no snap', async () => {
    const animator = await animatorOf();
    animator.play('ten', { fade: 0 });
    animator.play('twenty', { fade: 1 });
    expect(xAfter(animator, 0.5)).toBeCloseTo(15);
    animator.play('rest', { fade: 1, hold: true });
    expectNear(
      [0, 0.5, 0.5].map((step) => xAfter(animator, step)),
      [15, 7.5, 0],
    );
  });

  it('does not snap when it is interrupted on every frame', async () => {
    const animator = await animatorOf();
    let before = 0;
    for (let frame = 0; frame < 200; frame++) {
      animator.play(frame % 2 ? 'ten' : 'twenty');
      expect(Math.abs(xs(animator)[0] - before)).toBeLessThan(0.1);
      before = xAfter(animator, 1 / 60);
    }
    expect(before).toBeGreaterThan(10);
  });

  it('is not restarted by the same request every frame', async () => {
    const animator = await animatorOf({ clock: { events: { go: 0 } } });
    const fired = Array.from({ length: 5 }, () => {
      animator.play('clock', { fade: 1, start: 0 });
      return firedIn(animator, 0.1);
    });
    expect(fired.flat()).toEqual(['go@0']);
    expect(xs(animator)[0]).toBeCloseTo(0.5 * 0.5);
  });
});

describe('root motion', () => {
  /** The root goes 1 along its own X and bobs, under a parent that doubles that and turns it to +Z. */
  const walker = (entity = {}) =>
    new Tiny([
      {
        name: 'rig',
        children: [1],
        scale: [2, 2, 2],
        rotation: turn('y', -90),
        translation: [7, 0, 0],
      },
      { name: 'hips' },
    ])
      .with((json) => (json.skins = [{ joints: [1] }]))
      .clip('walk', [[1, 'translation', [0, 0.5, 1], [0, 0, 0, 0.5, 0.25, 0, 1, 0, 0]]])
      .set({ walk: { loop: true } }, { entity });

  it.each([1, -1])('is in model space, with no jump at the wrap, at speed %i', async (speed) => {
    const animator = new Animator(await walker());
    animator.play('walk', { root_motion: true, speed });
    for (const step of [0.3, 0.3, 0.3, 0.3, 0.8, 0, 2.5]) {
      animator.advance(step);
      expectNear(animator.rootMotion, [0, 0, 2 * step * speed]);
    }
    expectNear(animator.pose().worldMatrices()[1].slice(12, 15), [7, 0.5, 0]);
  });

  it('is in blocks, the way that the entity faces', async () => {
    const animator = new Animator(await walker({ scale: 3, yaw_offset: 180 }));
    animator.play('walk', { root_motion: true, loop: false });
    animator.advance(4);
    expectNear(animator.rootMotion, [0, 0, -6]);
  });

  it('stays in the model unless it is asked for', async () => {
    const animator = new Animator(await walker());
    animator.play('walk');
    animator.advance(0.5);
    expectNear([animator.rootMotion[2], animator.pose().worldMatrices()[1][14]], [0, 1]);
  });

  real('takes the kaiju 1.5036 along +Z a pass', async () => {
    const animator = new Animator(await realSet('Mesh2Motion_kaiju.glb'));
    animator.play('Walk RM', { root_motion: true, loop: true, start: 1 });
    animator.advance(animator.layerState(0).length);
    expectNear(animator.rootMotion, [0, 0, 1.5036], 4);
  });
});

describe('repeated node names, and dots in names', () => {
  it('are bound by index, and masked by the file’s own names', async () => {
    const tiny = new Tiny([{ name: 'Foot.L' }, { name: 'Foot.L' }, { name: 'FootL' }]).clip('a', [
      [1, 'translation', [0], [1, 0, 0]],
      [2, 'translation', [0], [2, 0, 0]],
    ]);
    const animator = await animatorOf({}, {}, tiny);
    animator.play('a', { fade: 0, mask: ['Foot.L'] });
    expect(xs(animator)).toEqual([0, 1, 0]);
  });

  real('in RobotExpressive', async () => {
    const { skeleton } = await realSet('RobotExpressive.glb');
    const moves = maskedNodes(skeleton, ['Foot.L']);
    expect(bonesOf(skeleton).filter((bone) => moves[bone])).toEqual([findBone(skeleton, 'Foot.L')]);
  });
});

describe('a clip name with a bar in it', () => {
  it('is the sidecar key as a whole', async () => {
    const tiny = new Tiny().slide('Armature|Walk');
    const set = await tiny.set({ 'Armature|Walk': { seconds: 3 }, Walk: { loop: true } });
    expect(set.clips).toMatchObject([{ name: 'Armature|Walk', seconds: 3, loop: false }]);
  });
});

describe('a loop whose last pose differs from its first', () => {
  it('gets a warning with the size of the pop', async () => {
    const set = await new Tiny()
      .mesh()
      .clip('a', [[0, 'translation', [0, 1], [0, 0, 0, 0, 0.25, 0]]])
      .set({ a: { loop: true } });
    expect(warnings(set, 'loop-pop')).toEqual([expect.stringMatching(/0\.25 units.*18%/)]);
  });

  it('is not found among the pup’s', async () => {
    expect([...checkClips(await pupSet())]).toEqual([]);
  });

  real('in the wolf’s Walk, and not in its Idle', async () => {
    const loops = { 'AnimalArmature|Walk': { loop: true }, 'AnimalArmature|Idle': { loop: true } };
    expect(warnings(await realSet('QuaterniusWolf.glb', loops), 'loop-pop')).toEqual([
      expect.stringMatching(/Walk" pops.*\d%/),
    ]);
  });
});
