import { describe, expect, it } from 'vitest';
import { bodyPlanOf } from '../../../engine/ballz/body-plan.ts';
import { placeTimeline, type Placement } from '../../../engine/ballz/glue.ts';
import { ballzRig, poseOf, turned, type Pose } from '../../../engine/ballz/pose.ts';
import { eventsOfKind } from '../../../engine/controller/timeline.ts';
import { ticksIn } from '../../../runtime/controller/player.ts';
import { play } from '../../support/controllers.ts';
import { CAT, MOUSE, SAMPLE, documentAt, framesAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';

function placed(pose: Pose | null, placement: Placement | undefined): Pose {
  if (!pose || !placement) throw new Error('Nothing is shown');
  return pose.map((ball) => {
    const { x, y, z } = turned(ball, placement.heading);
    return { x: x + placement.x, y: y + placement.y, z: z + placement.z, size: ball.size };
  });
}

function perform(path: string, from: number, pushes: number[]) {
  const frames = framesAt(path);
  const timeline = play(documentAt(path).controller, from, pushes, { rig: ballzRig(frames) });
  return { frames, timeline, placements: placeTimeline(timeline, frames) };
}

/** How far the first frame after each join lies from the last one before it, along the floor. */
function joinsIn(path: string, from: number, pushes: number[]) {
  const { frames, timeline, placements } = perform(path, from, pushes);
  // A fudger turns the creature on the very tick of a join.
  if (eventsOfKind(timeline, 'fudge').some(({ fudger }) => fudger === 0)) return [];
  return timeline.mainSpans.flatMap((span, index) => {
    const before = timeline.mainSpans[index - 1];
    if (!before || !span.glue) return [];
    const tick = ticksIn(span.at);
    const shown = placed(poseOf(frames, before.last), placements[tick - 1]);
    const gaps = placed(poseOf(frames, span.first), placements[tick]).map(({ x, z, size }, ball) =>
      size > 0 ? Math.hypot(x - (shown[ball]?.x ?? 0), z - (shown[ball]?.z ?? 0)) : 0,
    );
    const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
    return [{ repeats: span.skipsFirst, body: gaps[bodyPlanOf(frames).glueBall] ?? NaN, mean }];
  });
}

const CREATURES = [
  ['the sample', SAMPLE, 9, false],
  ['the game’s mouse', MOUSE, 9, !hasRealData],
  ['the game’s cat', CAT, 130, !hasRealData],
] as const;

for (const [name, path, standing, isAbsent] of CREATURES) {
  it.skipIf(isAbsent)(`${name} neither jumps nor slides at a join`, () => {
    const { actions } = documentAt(path).controller;
    const spread = actions.filter((_, index) => path !== CAT || index % 5 === 0);
    const joins = spread.flatMap(({ id }) => joinsIn(path, standing, [id, id]));
    const repeating = joins.filter(({ repeats }) => repeats);
    expect(repeating.length).toBeGreaterThan(Math.max(100, joins.length * 0.75));
    expect(Math.max(...joins.map(({ body }) => body))).toBeLessThan(0.001);
    expect(Math.max(...repeating.map(({ mean }) => mean))).toBeLessThan(1.5);
  });
}

for (const [name, path, , isAbsent] of CREATURES.slice(0, 2)) {
  it.skipIf(isAbsent)(`${name} runs in a straight line`, () => {
    const end = perform(path, 7, Array<number>(20).fill(1)).placements.at(-1);
    expect(end?.z).toBeLessThan(-1000);
    expect(Math.abs(end?.heading ?? NaN)).toBeLessThan(0.02);
    expect(end?.y).toBeCloseTo(0);
  });
}

describe.skipIf(!hasRealData)('the game’s cat', () => {
  it('keeps each turn that a loop bakes in', () => {
    const { actions, wildcard } = documentAt(CAT).controller;
    const turns = actions
      .filter(({ from, to, scripts }) => from === to && from !== wildcard && scripts.length === 1)
      .filter(
        ({ scripts }) => scripts[0]?.steps.length === 1 && scripts[0].steps[0]?.kind === 'frames',
      )
      .map(({ id, from }) => {
        const { timeline, placements } = perform(CAT, from, [id, id, id]);
        return timeline.plays.map(({ at }) => placements[ticksIn(at)]?.heading ?? NaN);
      })
      .filter(([, second = 0]) => Math.abs(second) > 1);
    expect(turns.length).toBeGreaterThan(5);
    for (const [first, second = 0, third] of turns)
      expect([first, third]).toEqual([0, expect.closeTo(second * 2)]);
  });
});
