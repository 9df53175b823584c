import { memoize } from '../../../runtime/common/collections.ts';
import { bodyPlanOf, type BallRole } from '../body-plan.ts';
import type { FrameSet } from '../frames.ts';
import { OUTLINE, USUAL_BUILD, USUAL_HEAD_LIMITS, type Look, type LookBall } from './look.ts';
import { BLACK, EYE_WHITE, FALLBACK_PALETTE } from './palette.ts';

const COLOURS: Record<BallRole, { fill: number; outline: number }> = {
  fur: { fill: 45, outline: 189 },
  muzzle: { fill: 15, outline: 189 },
  skin: { fill: 75, outline: 233 },
  eye: { fill: EYE_WHITE, outline: 189 },
  pupil: { fill: 35, outline: BLACK },
  hidden: { fill: BLACK, outline: BLACK },
};

const LIMB_SHARE = 0.8;

/** The frames' own balls, for a creature with no LNZ. */
export const plainLookOf = memoize((frames: FrameSet): Look => {
  const { roles, limbs, eyeOfPupil } = bodyPlanOf(frames);
  const coloursOf = (ball: number): (typeof COLOURS)[BallRole] => COLOURS[roles[ball] ?? 'fur'];
  return {
    palette: FALLBACK_PALETTE,
    // At this scale a ring of 2 is a fine line.
    build: { ...USUAL_BUILD, positionScale: 2, ballScale: 2 },
    balls: roles.map((role, ball): LookBall => ({
      coat: { colour: coloursOf(ball).fill, texture: null, isShaded: true },
      outline: role === 'pupil' ? OUTLINE.none : 2,
      outlineColour: coloursOf(ball).outline,
      fuzz: 0,
      size: 0,
      isOmitted: role === 'hidden',
      paint: [],
      attachment: null,
    })),
    lines: limbs.map(([from, to]) => ({
      from,
      to,
      coat: { colour: coloursOf(from).fill, texture: null },
      fuzz: 0,
      leftEdge: coloursOf(from).outline,
      rightEdge: coloursOf(from).outline,
      fromShare: LIMB_SHARE,
      toShare: LIMB_SHARE,
    })),
    moves: [],
    projections: [],
    eyes: [...eyeOfPupil].map(([iris, eye]) => ({ eye, iris })),
    lidColour: COLOURS.fur.fill,
    whiskers: [],
    headLimits: USUAL_HEAD_LIMITS,
  };
});
