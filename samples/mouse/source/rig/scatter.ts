import { BALL_NAMES, mapFigure, type BallName, type Figure } from './anatomy.ts';
import type { Pose } from './controls.ts';
import { add, leftUpAhead, mix, type Vector } from './vector.ts';

/** Spread mostly up and lengthways, so that few balls overlap when seen from either side. */
const SCATTERED: Record<BallName, Vector> = {
  leftEar: leftUpAhead(16, 158, -30),
  leftEye: leftUpAhead(2, 142, 80),
  leftFoot: leftUpAhead(40, 24, -66),
  leftPaw: leftUpAhead(34, 18, 56),
  rightEar: leftUpAhead(-6, 166, 38),
  rightEye: leftUpAhead(-2, 140, 102),
  rightFoot: leftUpAhead(-40, 22, -40),
  rightPaw: leftUpAhead(-34, 16, 44),
  body: leftUpAhead(0, 70, -8),
  head: leftUpAhead(0, 96, 84),
  nose: leftUpAhead(0, 68, 122),
  snout: leftUpAhead(0, 46, 98),
  tailBase: leftUpAhead(0, 66, -76),
  tailLower: leftUpAhead(8, 72, -112),
  tailUpper: leftUpAhead(-8, 102, -98),
  tailTip: leftUpAhead(0, 130, -104),
};

const HOVER_RADIUS = 3;
/** Keeps neighbouring balls out of step. */
const GOLDEN_ANGLE = 2.4;

export function scatter(figure: Figure, pose: Pose): Figure {
  return mapFigure(figure, ({ centre, size }, name) => {
    const angle = pose.scatterPhase * 2 * Math.PI + BALL_NAMES.indexOf(name) * GOLDEN_ANGLE;
    const hover = leftUpAhead(0, Math.sin(angle) * HOVER_RADIUS, Math.cos(angle) * HOVER_RADIUS);
    return { centre: mix(centre, add(SCATTERED[name], hover), pose.scatter), size };
  });
}
