import { expect, it } from 'vitest';
import { towardsViewer } from '../../../engine/ballz/camera.ts';
import { bearingAt, placeTimeline } from '../../../engine/ballz/glue.ts';
import { figureOf } from '../../../engine/ballz/look/figure.ts';
import { AHEAD, minus, rotate, unit } from '../../../engine/ballz/rotation.ts';
import { eventsOfKind } from '../../../engine/controller/timeline.ts';
import { container, controllerOf, play } from '../../support/controllers.ts';
import { frameSetOf, stick } from '../../support/frames.ts';
import { framesOfBalls, lookOfText, type Spot } from '../../support/looks.ts';

const [EYE, BODY, HEAD, NOSE] = [1, 8, 9, 10];
const SPOTS: Record<number, Spot> = {
  [BODY]: [60, 0, -30, 0],
  [HEAD]: [40, 0, -50, -40],
  [NOSE]: [10, 0, -50, -60],
  [EYE]: [10, 0, -50, -50],
};
const frames = framesOfBalls(Array.from({ length: 16 }, (_, n) => SPOTS[n] ?? [4, 0, -50, -55]));
const look = lookOfText('[Head Rotation Limits]\n-64 64\n[Eyes]\n1 5\n0 4', frames);
const WAIT = '\nloop 40\n  frame 0';

/** Where the nose and an iris point at the end, in hundredths. The viewer is `yaw` round to its left. */
function facing(scripts: string[], yaw = 0.5) {
  const controller = controllerOf(...scripts.map((text, id) => container(id, text)));
  const timeline = play(controller, 1, [...scripts.keys()]);
  const performance = { timeline, placements: placeTimeline(timeline, frames) };
  const bearing = bearingAt(performance, frames, timeline.seconds) ?? { posture: [] };
  const figure = figureOf({ frames, look }, bearing, towardsViewer({ yaw, pitch: 0 }));
  const way = (from: number, to: number): number[] => {
    const { x, y, z } = unit(minus(figure[to]?.centre ?? AHEAD, figure[from]?.centre ?? AHEAD));
    return [x, y, z].map((value) => Math.round(value * 100) || 0);
  };
  return { nose: way(HEAD, NOSE), iris: way(EYE, 0) };
}

const [STRAIGHT, AT_VIEWER] = [
  [0, 0, -100],
  [48, 0, -88],
];

it.each([
  ['setFudgerTarget headRotation 32', [-71, 0, -71]],
  ['setFudgerTarget headRotation -120', [100, 0, 0]],
  ['setFudgerTarget headTilt 32', [0, -71, -71]],
  ['setFudgerRate headTilt 0\nsetFudgerTarget headTilt 32', STRAIGHT],
  ['setFudgerNow headTilt 32\nresetFudger headTilt', STRAIGHT],
  ['lookAtUser', AT_VIEWER],
  ['cue lookAtInteractor', AT_VIEWER],
  ['lookAtSprite 3\nlookForward', STRAIGHT],
])('%j points the nose', (text, nose) => {
  expect(facing([text + WAIT]).nose).toEqual(nose);
});

it('moves only the eyes for an eyes verb', () => {
  expect(facing([`lookAtSpriteEyes 3${WAIT}`])).toEqual({ nose: STRAIGHT, iris: AT_VIEWER });
});

it('does not look at a viewer who is straight behind', () => {
  expect(facing([`lookAtUser${WAIT}`], Math.PI).nose).toEqual(STRAIGHT);
});

it('lets go at the next push', () => {
  expect(facing([`lookAtUser\nsetFudgerNow headTilt 9${WAIT}`, WAIT]).nose).toEqual(STRAIGHT);
});

it('looks at a random point without changing the run’s own draws', () => {
  expect(facing([`lookAtRandomPt${WAIT}`]).nose).not.toEqual(STRAIGHT);
  const cuesAfter = (text: string) =>
    eventsOfKind(play(controllerOf(container(0, `${text}cue 1..999`)), 1, [0]), 'cue')[0]?.cue;
  expect(cuesAfter('lookAtRandomPt\n')).toBe(cuesAfter(''));
});

it('adds a layer’s turn and swelling to a ball', () => {
  const rest = stick();
  const balls = rest.balls.map((ball) => ({ ...ball, turn: 64 }));
  const layered = frameSetOf([rest, { ...rest, balls, sizeChanges: [{ ball: 1, change: 6 }] }]);
  const controller = controllerOf(container(0, `layer 1 1 0${WAIT}`), container(1, 'frames 0..1'));
  const timeline = play(controller, 1, [0]);
  const joint = bearingAt({ timeline, placements: [] }, layered, 0.05)?.posture[1];
  expect(joint?.swell).toBe(6);
  expect(joint && rotate(joint.axes, AHEAD).x).toBeCloseTo(-1);
});
