import { expect, it } from 'vitest';
import { coatOf } from '../../../engine/ballz/look/coat.ts';
import { CLEAR } from '../../../engine/ballz/look/palette.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { colourAt, drawn, framesOfBalls, lookOfText, type Spot } from '../../support/looks.ts';

const BEHIND = { yaw: Math.PI, pitch: 0 };
const ONE: Spot[] = [[40, 0, 0, 0]];
const APART: Spot[] = [
  [20, -30, 0, 0],
  [20, 30, 0, 0],
];

function draw(balls: Spot[], text: string, viewpoint?: typeof BEHIND) {
  const frames = framesOfBalls(balls);
  const picture = drawn(lookOfText(text, frames), frames, viewpoint);
  return Object.assign((x: number, y = 0) => colourAt(picture, x, y), picture);
}

it('paints a disc of the ball’s diameter, and nothing else', () => {
  const painted = draw(ONE, '[Ballz Info]\n15').pixels.filter((colour) => colour !== CLEAR);
  expect(new Set(painted)).toEqual(new Set([15]));
  expect(painted.length / (Math.PI * 400)).toBeCloseTo(1, 1);
});

it('paints the nearer ball last', () => {
  const balls: Spot[] = [[20, 0, 0, -5], ...ONE];
  expect(draw(balls, '[Ballz Info]\n15\n35')(0)).toBe(15);
  expect(draw(balls, '[Ballz Info]\n15\n35', BEHIND)(0)).toBe(35);
});

it.each([
  [-1, [15, 15, 15, 15]],
  [0, [7, 15, 15, 15]],
  [-2, [15, 15, 15, 7]],
  [1, [7, 15, 15, 7]],
  [4, [7, 7, 7, 7]],
])('draws outline %i', (outline, colours) => {
  const at = draw(ONE, `[Ballz Info]\n15 7 0 0 ${outline}`);
  expect([at(-20), at(-18), at(0, -19), at(19), at(0)]).toEqual([...colours, 15]);
});

it('shifts rows by fuzz, the same wherever the ball is', () => {
  const text = '[Ballz Info]\n15 7 0 4';
  const [here, there] = [draw(ONE, text), draw([[40, 5, 7, 0]], text)];
  expect(here.pixels).not.toEqual(draw(ONE, '[Ballz Info]\n15').pixels);
  expect(there.pixels.slice(705)).toEqual(here.pixels.slice(0, -705));
});

it.each([
  ['a ball', '[Ballz Info]\n15 7 0 71'],
  ['an override', '[Fuzz Override]\n0 71'],
  ['an added ball', '[Add Ball]\n0 0 0 0 15 7 0 71 0 -1 40 0 0'],
])('keeps the great fuzz of %s to a ragged edge', (_, text) => {
  const at = draw(ONE, text);
  const rows = numbersBetween(-10, 10);
  expect(rows.filter((y) => at(-13, y) === CLEAR || at(12, y) === CLEAR)).toEqual([]);
  expect(rows.filter((y) => at(-25, y) !== CLEAR || at(24, y) !== CLEAR)).toEqual([]);
  expect(rows.some((y) => at(21, y) !== CLEAR)).toBe(true);
});

it.each([0, 1, 65])('shows what is behind a texel of colour 253, in mode %i', (mode) => {
  const frames = framesOfBalls([...ONE, [10, 0, 0, 30]]);
  const plain = lookOfText('[Ballz Info]\n65\n35', frames);
  const picture = { width: 2, height: 1, pixels: Uint8Array.of(253, 5) };
  const balls = plain.balls.with(0, { ...plain.balls[0], coat: coatOf(65, { picture, mode }) });
  const result = drawn({ ...plain, balls }, frames);
  expect([0, 1, 10, 11].map((x) => colourAt(result, x, 0))).toEqual([35, 5, CLEAR, 5]);
});

it('tapers a line in its first ball’s colour', () => {
  const at = draw(APART, '[Ballz Info]\n15\n35\n[Linez]\n0 1 0 -1 -1 -1 100 20');
  expect([at(-15, 7), at(15, 7), at(15, 1)]).toEqual([15, CLEAR, 15]);
});

it('gives a line its own colour and edges', () => {
  const upright = APART.map(([size, x]): Spot => [size, 0, x, 0]);
  const at = draw(upright, '[Linez]\n0 1 0 65 1 2');
  expect([at(-10), at(0), at(9)]).toEqual([1, 65, 2]);
});

it('omits a ball with its lines and paint, but not what is added to it', () => {
  const at = draw(
    APART,
    '[Omissions]\n1\n[Linez]\n0 1\n[Paint Ballz]\n1 50 0 0 -1 75\n[Add Ball]\n1 0 30 0 65 0 0 0 0 -1 8 0 0\n1 0 -30 0 65 0 0 0 0 -1 8 0 1',
  );
  expect([at(0), at(30), at(30, 30), at(30, -30)]).toEqual([CLEAR, CLEAR, 65, CLEAR]);
});

it('paints spots on the near side only, inside their ball', () => {
  const text = '[Ballz Info]\n15\n[Paint Ballz]\n0 50 5 0 -1 75';
  const [front, back] = [draw(ONE, text), draw(ONE, text, BEHIND)];
  expect([front(0), front(15), front(22), back(-15)]).toEqual([15, 75, CLEAR, 15]);
});

it('draws an iris on its eye, though it lies behind and beside it', () => {
  const balls: Spot[] = [...APART, [10, -30, 0, 9], [10, 90, 0, 9]];
  const at = draw(balls, '[Ballz Info]\n201\n201\n244\n244\n[Eyes]\n0 1\n2 3');
  expect([at(-30), at(-22), at(36), at(24), at(41)]).toEqual([244, 201, 244, 201, CLEAR]);
});

it('draws a whisker one pixel wide, without its end ball', () => {
  const at = draw(APART, '[Ballz Info]\n15\n25\n[Whiskers]\n0 1\n[Move]\n0 0 .5 0\n1 0 .5 0');
  expect([at(0, -1), at(0), at(0, 1), at(30, 5)]).toEqual([CLEAR, 25, CLEAR, CLEAR]);
});

it('tiles a texture from the ball’s centre', () => {
  const frames = framesOfBalls([[40, 3, 0, 0]]);
  const plain = lookOfText('', frames);
  const picture = { width: 2, height: 2, pixels: Uint8Array.of(20, 21, 22, 23) };
  const balls = plain.balls.map((ball) => ({ ...ball, coat: coatOf(65, { picture, mode: 1 }) }));
  const result = drawn({ ...plain, balls }, frames);
  expect([2, 3, 4].map((x) => colourAt(result, x, 0))).toEqual([61, 60, 61]);
  expect(colourAt(result, 3, -1)).toBe(62);
});

it('cuts a ball off at the edge, and does not wrap it round', () => {
  const at = draw([[40, 50, 0, 0]], '[Ballz Info]\n255');
  expect([at(49), at(-50), at(-45, 1)]).toEqual([245, CLEAR, CLEAR]);
});
