import { describe, expect, it } from 'vitest';
import type { Ball, Frame } from '../../engine/ballz/frames.ts';
import { buildMouseFrames } from '../../samples/mouse/source/rig/index.ts';

const BODY = 8;
const LIMBS = [2, 3, 6, 7];
const TAIL = [12, 13, 14, 15];
const LAST_FRAMES = [40, 69, 81, 93, 121, 151, 178, 193, 200, 233, 254, 262, 330, 347, 368];

/** Every frame at which a range starts or ends, by the pose that it must show. */
const JOINS = {
  stand: [
    0, 40, 70, 81, 82, 93, 94, 121, 122, 151, 152, 178, 179, 193, 234, 254, 263, 330, 348, 368,
  ],
  sit: [8, 32, 41, 69, 331, 347],
  paw: [97, 117],
  sniff: [127, 147],
  walk: [156, 172],
  run: [182, 190, 194, 200, 233, 255],
  hole: [201, 262],
  peek: [207, 227],
  dangle: [273, 293, 309, 321],
  burst: [241, 247],
} as const;

const library = buildMouseFrames();
const frames = library.animations.flat();
const everyBall = [...library.ballSizes.keys()];

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function frameAt(number: number): Frame {
  const frame = frames[number];
  if (!frame) throw new RangeError(`No frame ${number}`);
  return frame;
}

function ballAt(frame: number, number: number): Ball & { size: number } {
  const { balls, sizeChanges } = frameAt(frame);
  const ball = balls[number];
  if (!ball) throw new RangeError(`No ball ${number}`);
  const change = sizeChanges.find((entry) => entry.ball === number)?.change ?? 0;
  return { ...ball, size: (library.ballSizes[number] ?? 0) + change };
}

function clearance(frame: number, ball: number): number {
  const { y, size } = ballAt(frame, ball);
  return -y - size / 2;
}

function shapeAt(frame: number): Ball[] {
  const body = ballAt(frame, BODY);
  return everyBall
    .map((ball) => ballAt(frame, ball))
    .map((ball) => ({ ...ball, x: ball.x - body.x, z: ball.z - body.z }));
}

function framesFlagged(flag: number): number[] {
  return [...frames.keys()].filter((frame) => frameAt(frame).flags & flag);
}

describe('the sample mouse', () => {
  it('numbers and flags its frames', () => {
    const firstFrames = [0, ...LAST_FRAMES.slice(0, -1).map((last) => last + 1)];
    expect(library.animations.map((animation) => frames.indexOf(animation[0] as Frame))).toEqual(
      firstFrames,
    );
    expect(frames).toHaveLength(369);
    expect(framesFlagged(1)).toEqual(firstFrames);
    expect(framesFlagged(2)).toEqual(LAST_FRAMES);
    expect(framesFlagged(4)).toEqual(expect.arrayContaining([...JOINS.stand]));
    expect(library.standingFrame).toBe(0);
  });

  it('has 16 balls a frame, all in whole numbers', () => {
    for (const { balls, sizeChanges } of frames) {
      expect(balls).toHaveLength(16);
      expect([...balls, ...sizeChanges].flatMap(Object.values).every(Number.isInteger)).toBe(true);
    }
  });

  it.each(Object.entries(JOINS))('shows the same %s pose at every join', (_, [first, ...rest]) => {
    for (const frame of rest) expect(shapeAt(frame), `frame ${frame}`).toEqual(shapeAt(first));
  });

  it('never goes through the floor', () => {
    const sunken = [...frames.keys()].filter((frame) =>
      everyBall.some((ball) => clearance(frame, ball) < 0),
    );
    expect(sunken).toEqual([]);
  });

  it.each([
    ['walks', 152, 178],
    ['runs', 179, 193],
    ['dashes', 194, 200],
  ])('keeps planted feet still as it %s', (_, first, last) => {
    expect(ballAt(last, BODY).z).toBeLessThan(ballAt(first, BODY).z - 100);
    for (const limb of LIMBS) {
      const planted = range(first + 1, last).filter(
        (frame) => clearance(frame - 1, limb) === 0 && clearance(frame, limb) === 0,
      );
      expect(planted).not.toEqual([]);
      for (const frame of planted) {
        expect(ballAt(frame, limb), `ball ${limb}, frame ${frame}`).toEqual(
          ballAt(frame - 1, limb),
        );
      }
    }
  });

  it('squeaks with its head alone', () => {
    for (const frame of range(82, 93)) {
      for (const ball of [BODY, ...LIMBS, ...TAIL])
        expect(ballAt(frame, ball)).toEqual(ballAt(0, ball));
    }
  });

  it('is hidden in its hole, and shows only its head and front paws when peeking', () => {
    const hiddenAt = (frame: number): number[] =>
      everyBall.filter((ball) => ballAt(frame, ball).size <= 0);
    expect(hiddenAt(201)).toEqual(everyBall);
    for (const frame of range(207, 227)) expect(hiddenAt(frame)).toEqual([2, 6, BODY, ...TAIL]);
  });

  it('dangles clear of the floor from a tail tip that stays still', () => {
    for (const frame of range(273, 321)) {
      expect(ballAt(frame, 15)).toEqual(ballAt(273, 15));
      expect(Math.min(...everyBall.map((ball) => clearance(frame, ball)))).toBeGreaterThan(5);
    }
  });
});
