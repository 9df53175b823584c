import { describe, expect, it } from 'vitest';
import type { Frame } from '../../../engine/ballz/frames.ts';
import { placeTimeline, worldPoseAt } from '../../../engine/ballz/glue.ts';
import { ballzRig } from '../../../engine/ballz/pose.ts';
import { container, controllerOf, play } from '../../support/controllers.ts';
import { frameSetOf, stick } from '../../support/frames.ts';

/** Pushes action 0, and gives one ball's place in the world on each tick. */
function track(animation: Frame[], texts: string[], ball = 0): number[][] {
  const frames = frameSetOf(animation);
  const controller = controllerOf(...texts.map((text, id) => container(id, text)));
  const timeline = play(controller, 1, [0], { rig: ballzRig(frames) });
  const placements = placeTimeline(timeline, frames);
  return placements.map((_, tick) => {
    const point = worldPoseAt({ timeline, placements }, frames, tick / 20)?.[ball];
    return point ? [point.x, -point.y - 20, point.z].map((value) => Math.round(value) || 0) : [];
  });
}

const along = (axis: 0 | 1 | 2, points: number[][]) => points.map((point) => point[axis]);
const WALK = [stick({ z: 500 }), stick({ z: 490, nod: 30 }), stick({ z: 480 })];

describe('travel', () => {
  it.each([
    ['from one action to the next', ['play 1 2', 'frames 0..2']],
    ['round a loop', ['loop 2\n  frames 0..2']],
    ['over a glue step', ['frames 0..2\nglue\nframes 0..2']],
    ['from a call back to its caller', ['play 1\nframes 0..2', 'frames 0..2']],
  ])('carries %s', (_, texts) => {
    expect(along(2, track(WALK, texts))).toEqual([0, -10, -20, -30, -40]);
  });

  it('keeps one origin for the steps of one script', () => {
    expect(along(2, track(WALK, ['frame 0\ncue 1\nframes 1..2']))).toEqual([0, -10, -20]);
  });

  it('holds the body still across unlike poses', () => {
    const frames = [stick(), stick({ x: 300, z: 70, nod: 60 })];
    expect(track(frames, ['play 1\nplay 2', 'frame 0', 'frame 1'])).toEqual([
      [0, 0, 0],
      [0, 0, 0],
    ]);
  });

  it('holds the ball that a glue step names', () => {
    const stretched = {
      ...stick(),
      balls: stick().balls.map((ball) => ({ ...ball, z: ball.z * 2 })),
    };
    expect(along(2, track([stick(), stretched], ['frame 0\nglue 2\nframe 1'], 2))).toEqual([
      80, 80,
    ]);
  });

  it('survives frames that are missing', () => {
    expect(track(WALK, ['play 1\nplay 2\nplay 1', 'frames 0..1', 'frame 99'])).toEqual([
      [0, 0, 0],
      [0, 0, -10],
      [],
      [0, 0, -10],
      [0, 0, -20],
    ]);
  });
});

describe('heading', () => {
  it('carries a baked turn over, so that four corners close a square', () => {
    const corner = [stick(), stick({ z: -50, nod: 30 }), stick({ z: -50, quarters: 1 })];
    const corners = track(corner, ['play 1 4', 'frames 0..2']).filter((_, tick) => tick % 2 === 0);
    expect(corners).toEqual([
      [0, 0, 0],
      [0, 0, -50],
      [-50, 0, -50],
      [-50, 0, 0],
      [0, 0, 0],
    ]);
  });

  it('follows the heading fudger, turning about the body', () => {
    const texts = [
      'frame 0\nsetFudgerDrift rotation 64\nframe 0 x2\nresetFudger rotation\nframe 0',
    ];
    expect(track(WALK, texts, 1)).toEqual([
      [0, 0, -100],
      [-100, 0, 0],
      [0, 0, 100],
      [0, 0, 100],
    ]);
  });

  it('ignores the other fudgers', () => {
    expect(track(WALK, ['setFudgerNow roll 64\nframe 0'], 1)).toEqual([[0, 0, -100]]);
  });
});

describe('height', () => {
  const texts = ['play 1\nplay 2', 'frame 0', 'frames 1..3'];

  it('is carried over in the air, and gone on landing', () => {
    const fall = [200, 100, 50, 0].map((up) => stick({ up }));
    expect(along(1, track(fall, texts))).toEqual([200, 200, 100, 0]);
  });

  it('is left alone on the floor', () => {
    const crouch = [15, 0, 0, 0].map((up) => stick({ up }));
    expect(along(1, track(crouch, texts))).toEqual([15, 0, 0, 0]);
  });
});

it('adds a layer as offsets from its first frame', () => {
  const frames = [stick(), stick({ x: 300, nod: 10 }), stick({ x: 300, nod: 35 })];
  expect(track(frames, ['layer 1 1 0\nframe 0 x3', 'frames 1..2'], 1)).toEqual([
    [0, 0, -100],
    [0, 25, -100],
    [0, 0, -100],
  ]);
});
