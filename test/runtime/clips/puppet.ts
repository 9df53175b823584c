import { Animator } from '../../../runtime/clips/animator.ts';
import { Tiny, turn } from '../../support/gltf.ts';

export const BONES = ['root', 'spine', 'neck', 'head', 'tail'];

/** Every bone's x goes from one value to another in a second. */
const everyX = (from: number, to: number) =>
  BONES.map((_, node) => [node, 'translation', [0, 1], [from, 0, 0, to, 0, 0]]);

/** At rest all its bones are at the origin, so that each x says just how clips were mixed. */
export const puppet = () =>
  new Tiny([
    { name: 'root', children: [1, 4] },
    { name: 'spine', children: [2] },
    { name: 'neck', children: [3] },
    { name: 'head' },
    { name: 'tail' },
  ])
    .mesh(3, ['smile', 'inhale'])
    .clip('clock', everyX(0, 1))
    .clip('ten', everyX(10, 10), { loop: true })
    .clip('twenty', everyX(20, 20), { loop: true })
    .clip('rest', everyX(0, 0))
    .clip('nod', [[3, 'rotation', [0, 1], [turn('x', 0), turn('x', 90)]]])
    .clip('grin', [[3, 'weights', [0, 1], [0, 0.5, 1, 0.5]]]);

export async function animatorOf(clips = {}, settings = {}, tiny = puppet()) {
  return new Animator(await tiny.set(clips, settings));
}

export const xs = (animator: Animator) =>
  animator.pose().nodes.map(({ translation }) => translation[0]);

export function xAfter(animator: Animator, seconds: number): number {
  animator.advance(seconds);
  return xs(animator)[0];
}

/** "name@time" for each event that these steps fire. */
export function firedIn(animator: Animator, ...steps: number[]): string[] {
  let elapsed = 0;
  return steps.flatMap((step) => {
    const start = elapsed;
    elapsed += step;
    return animator
      .advance(step)
      .map(({ name, after }) => `${name}@${+(start + after).toFixed(4)}`);
  });
}
