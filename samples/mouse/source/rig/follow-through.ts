import { layer, type Clip } from './clip.ts';
import { placeHead } from './skeleton.ts';

const STIFFNESS = 0.55;
const MOMENTUM = 0.6;
const SETTLING_FRAMES = 3;

/** How far a weight on a spring trails each value, softly limited. */
function trail(values: readonly number[], limit: number): number[] {
  let position = values[0] ?? 0;
  let speed = 0;
  return values.map((value, frame) => {
    speed = (speed + (value - position) * STIFFNESS) * MOMENTUM;
    position += speed;
    // The next clip starts with the spring at rest, so this one has to end that way.
    const fade = Math.min(1, (values.length - 1 - frame) / SETTLING_FRAMES);
    return Math.tanh((value - position) / limit) * fade;
  });
}

/** Lets the ears trail the head, and the tail the body, then swing past and settle. */
export function followThrough(clip: Clip): Clip {
  const headHeights = clip.map((pose) => -placeHead(pose).centre.y);
  const headTilts = clip.map((pose) => pose.headTilt);
  const headTurns = clip.map((pose) => pose.headTurn + pose.headRoll);
  const bodyHeights = clip.map((pose) => pose.bodyUp * (1 - pose.heldByTail));
  const rising = trail(headHeights, 14);
  const nodding = trail(headTilts, 20);
  const turning = trail(headTurns, 30);
  const bouncing = trail(bodyHeights, 14);
  return layer(clip, (_, frame) => {
    const droop = 20 * (rising[frame] ?? 0);
    const sway = 14 * (turning[frame] ?? 0);
    const whip = -16 * (bouncing[frame] ?? 0);
    return {
      leftEarDroop: droop + sway,
      rightEarDroop: droop - sway,
      earsBack: -14 * (nodding[frame] ?? 0),
      tailLift: whip,
      tailCurl: whip,
    };
  });
}
