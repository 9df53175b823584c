import { describe, expect, it } from 'vitest';
import type { FrameSet } from '../../../engine/ballz/frames.ts';
import { coatOf } from '../../../engine/ballz/look/coat.ts';
import { framesOfBalls, lookOfText, standingFigure, type Spot } from '../../support/looks.ts';

/** Each ball's size, x, y and z. */
function built(text: string, frames: FrameSet): number[][] {
  return standingFigure(lookOfText(text, frames), frames).map(({ size, centre: { x, y, z } }) =>
    [size, x, y, z].map((value) => Math.round(value) || 0),
  );
}

describe('rows that place balls', () => {
  // The second ball is turned a quarter to its right, so that it faces -x.
  const frames = framesOfBalls([
    [40, 0, 0, 0],
    [20, 30, 0, 0, 64],
    [0, 0, 9, 0],
  ]);
  const added = (row: string, more = '') => `[Add Ball]\n${row} 15 244 0 0 -1 -1 8 0 0 -1 ${more}`;

  it.each([
    ['moves by the ball’s own angles, adding up', '[Move]\n1 0 0 -5\n1 0 2 -5', 1, [20, 20, 2, 0]],
    ['moves by another ball’s angles', '[Move]\n1 0 0 -5 0', 1, [20, 30, 0, -5]],
    ['projects after moving', '[Project Ball]\n0 1 50\n[Move]\n1 10 0 0 0', 1, [20, 20, 0, 0]],
    ['adds a ball by its base’s angles', added('1 0 0 -10'), 3, [8, 20, 0, 0]],
    ['adds to a projected base', `${added('1 0 1 0')}\n[Project Ball]\n0 1 200`, 3, [8, 60, 1, 0]],
    ['projects an added ball', `${added('1 0 0 0')}\n[Project Ball]\n0 3 50`, 3, [8, 15, 0, 0]],
    ['sizes an added ball by another', added('0 0 0 0', '1'), 3, [28, 0, 0, 0]],
    ['hides a ball whose base has no size', added('2 0 0 0'), 3, [0, 0, 9, 0]],
    ['scales sizes against positions', '[Default Scales]\n100\n150', 0, [60, 0, 0, 0]],
    [
      'overrides a size change',
      '[Ballz Info]\n1 0 0 0 0 9\n1\n1\n[Ball Size Override]\n0 -4',
      0,
      [36, 0, 0, 0],
    ],
  ])('%s', (_, text, ball, expected) => {
    expect(built(text, frames)[ball]).toEqual(expected);
  });
});

describe('a cat’s proportions', () => {
  const [BELLY, RUMP, CHEST, EAR, EAR_TIP, PAW, TOE, HEAD, NOSE] = [2, 3, 6, 8, 9, 22, 16, 24, 37];
  const leg = (z: number, ...balls: number[]): [number, Spot][] =>
    balls.map((ball, joint) => [ball, [10, 0, -95 + (joint * 90) / (balls.length - 1), z]]);
  const spots = new Map<number, Spot>([
    [CHEST, [50, 0, -100, 0]],
    [BELLY, [50, 0, -100, 40]],
    [RUMP, [50, 0, -100, 80]],
    [HEAD, [40, 0, -140, -40]],
    [NOSE, [10, 0, -140, -60]],
    [EAR, [10, 0, -160, -40]],
    [EAR_TIP, [10, 0, -180, -40]],
    [TOE, [10, 0, -5, -10]],
    ...[leg(0, 38, 12, 63, 22), leg(0, 39, 13, 64, 23)].flat(),
    ...[leg(80, 25, 32, 0, 41, 34), leg(80, 26, 33, 1, 42, 35)].flat(),
  ]);
  const cat = framesOfBalls(Array.from({ length: 67 }, (_, n) => spots.get(n) ?? [4, 0, -50, 0]));

  it.each([
    ['[Body Extension]\n10', BELLY, [50, 0, -100, 50]],
    ['[Body Extension]\n10', RUMP, [50, 0, -100, 100]],
    ['[Face Extension]\n5', NOSE, [10, 0, -140, -65]],
    ['[Ear Extension]\n150', EAR_TIP, [10, 0, -190, -40]],
    ['[Head Enlargement]\n140\n10', NOSE, [15, 0, -140, -66]],
    ['[Head Enlargement]\n100\n20', NOSE, [12, 0, -140, -60]],
    ['[Feet Enlargement]\n200\n0', TOE, [20, 0, -10, -20]],
    ['[Leg Extension]\n10\n10', CHEST, [50, 0, -120, 0]],
    ['[Leg Extension]\n-10\n-10', PAW, [10, 0, -5, 0]],
  ])('%j changes ball %i, and the paws stay on the floor', (text, ball, expected) => {
    expect(built(text, cat)[ball]).toEqual(expected);
  });

  it.each([
    ['goes with the jaw', '29 0 20 5\n29 1 0 0', [4, 1, -30, 5]],
    ['stays where only the chin moves', '7 0 20 5', [4, 0, -50, 0]],
    ['keeps to a row of its own', '29 0 20 5\n56 0 3 0', [4, 0, -47, 0]],
  ])('has a tongue that %s', (_, rows, expected) => {
    expect(built(`[Move]\n${rows}`, cat)[56]).toEqual(expected);
  });

  it('has its eyes and whiskers without the master file', () => {
    const { eyes, whiskers } = lookOfText('', cat);
    expect(eyes).toContainEqual({ eye: 14, iris: 27 });
    expect(whiskers).toHaveLength(6);
  });
});

it.each([
  [0, 35, [23, 67, 200]],
  [1, 35, [33, 37, 200]],
  [60, 35, [23, 37, 200]],
  [1, 244, undefined],
])('recolours a texture of mode %i for colour %i', (mode, colour, texels) => {
  const picture = { width: 3, height: 1, pixels: Uint8Array.of(23, 67, 200) };
  expect(coatOf(colour, { picture, mode }).texture?.pixels).toEqual(
    texels && Uint8Array.from(texels),
  );
});
