import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toggledMask } from '../../../engine/clips/masks.ts';
import { bonesOf, branchOf, maskedNodes } from '../../../runtime/clips/bones.ts';
import { boneTransform, entityMatrix } from '../../../runtime/clips/entity.ts';
import { Tiny } from '../../support/gltf.ts';
import { expectNear } from '../../support/near.ts';
import { animatorOf, puppet } from './puppet.ts';

describe('toggledMask', () => {
  it('writes the shortest mask, also one that moves nothing', async () => {
    const { skeleton } = await puppet().read();
    expect(toggledMask(skeleton, [], 4)).toEqual(['!tail']);
    expect(toggledMask(skeleton, ['!tail'], 4)).toEqual([]);
    expect(toggledMask(skeleton, ['!spine'], 3)).toEqual(['root', '!spine', 'head']);
    expect(toggledMask(skeleton, ['neck'], 2)).toEqual(['!root']);
    expect(toggledMask(skeleton, ['!root'], 2)).toEqual(['neck']);
  });

  it('switches just that branch, with several tops and a plain node between joints', async () => {
    const children = [[1, 6], [2, 5], [3], [4], [], [], [7], []];
    const { skeleton } = await new Tiny(
      children.map((children, at) => ({ name: `n${at}`, children })),
    )
      .with((json) => (json.skins = [{ joints: [1, 2, 4, 5, 6, 7] }]))
      .read();
    const bones = bonesOf(skeleton);
    const moved = (mask) => bones.filter((bone) => maskedNodes(skeleton, mask)[bone]);
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...bones)), (clicks) => {
        let mask = [];
        for (const click of clicks) {
          const [before, branch] = [moved(mask), branchOf(skeleton, click)];
          const wanted = bones.filter((bone) =>
            branch.includes(bone) ? !before.includes(click) : before.includes(bone),
          );
          mask = toggledMask(skeleton, mask, click);
          expect(moved(mask)).toEqual(wanted);
        }
      }),
      { seed: 1 },
    );
  });
});

const transformOf = (animator, node, stance?) =>
  boneTransform(entityMatrix(animator.set.entity, stance), animator.pose().worldMatrices()[node]);

it('gives a bone’s place after the scale, yaw offset, offset and stance', async () => {
  const entity = { scale: 2, yaw_offset: 180, offset: [0, 0.5, 1] };
  const animator = await animatorOf({}, { entity });
  animator.play('ten', { fade: 0 });
  expectNear(transformOf(animator, 0).pos, [-20, 0.5, 1]);
  const stance = { x: 100, y: 0, z: 0, heading: Math.PI / 2 };
  const { pos, forward, up, right, scale } = transformOf(animator, 0, stance);
  expectNear(pos, [101, 0.5, 20]);
  expectNear([...forward, ...up, ...right, ...scale], [-1, 0, 0, 0, 1, 0, 0, 0, -1, 2, 2, 2]);
});

describe('look-at', () => {
  const bones = ['neck', 'head'];
  const degrees = (radians) => (radians * 180) / Math.PI;

  /** Yaw and pitch of the bone's front, which is -Z in a model that has a yaw offset. */
  function facing(animator, node = 3) {
    const sign = animator.set.entity.yaw_offset ? -1 : 1;
    const [x, y, z] = transformOf(animator, node).forward.map((value) => value * sign);
    return [degrees(Math.atan2(x, z)), degrees(Math.asin(y))];
  }

  it('turns at its speed, shared over the chain, and turns back', async () => {
    const animator = await animatorOf();
    animator.lookAt.start({ bones, target: [5, 0, 5], speed: 60 });
    animator.advance(0.5);
    expectNear(
      [...facing(animator, 1), ...facing(animator, 2), ...facing(animator)],
      [0, 0, 15, 0, 30, 0],
    );
    animator.advance(5);
    expectNear(facing(animator), [45, 0]);
    animator.lookAt.stop();
    animator.advance(0.5);
    expectNear(facing(animator), [15, 0]);
    animator.advance(0.5);
    expect(animator.lookAt.isActive).toBe(false);
  });

  it.each([
    ['within its limits', { target: [-5, 9, -1], yaw: 50, pitch: 20 }, {}, [-50, 20]],
    ['by its weight', { target: [5, 0, 5], weight: 0.5 }, {}, [22.5, 0]],
    [
      'with options left undefined',
      { target: [5, 0, 5], speed: undefined, yaw: undefined },
      {},
      [45, 0],
    ],
    ['a model that faces -Z', { target: [3, 5, 4], pitch: 90 }, { yaw_offset: 180 }, [36.8699, 45]],
    ['from where the offset puts it', { target: [0, 0, 2] }, { offset: [0, 1, 0] }, [0, -26.5651]],
  ])('turns %s', async (_, options, entity, expected) => {
    const animator = await animatorOf({}, { entity });
    animator.lookAt.start({ bones, ...options });
    animator.advance(5);
    expectNear(facing(animator), expected, 3);
  });

  it('turns the right way under a mirrored parent', async () => {
    const mirrored = puppet().with((json) => (json.nodes[1].scale = [-2, 2, 2]));
    const animator = await animatorOf({}, {}, mirrored);
    animator.lookAt.start({ bones, target: [3, 5, 4], pitch: 90 });
    animator.advance(5);
    expectNear(facing(animator), [36.8699, 45], 3);
  });

  it('refuses a bone that the model lacks', async () => {
    expect((await animatorOf()).lookAt.start({ bones: ['jaw'], target: [1, 0, 0] })).toBe(false);
  });
});
