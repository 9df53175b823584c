import type { Anatomy } from '../anatomy.ts';
import { bodyPlanOf } from '../body-plan.ts';
import type { FrameSet } from '../frames.ts';
import type { Gaze } from '../gaze.ts';
import type { Vector } from '../pose.ts';
import type { Posture } from '../posture.ts';
import { along, plus, rotate } from '../rotation.ts';
import { extend } from './extensions.ts';
import { turnHead } from './head.ts';
import type { Look } from './look.ts';
import type { Part } from './part.ts';

export interface Pet {
  frames: FrameSet;
  look: Look;
}

/** What a pet is doing at one moment. */
export interface Bearing {
  posture: Posture;
  gaze?: Gaze | undefined;
}

/** A part for each of a look's balls. Sizes are in the frames' units, like positions. */
export type Figure = readonly Part[];

const DOWN: Vector = { x: 0, y: 1, z: 0 };

/** The lowest point of what a body stands or lies on. A long tail or ear must not lift it. */
function footingOf(parts: readonly Part[], { legs, trunk }: Anatomy): number {
  if (!trunk) return 0;
  const bearers = [trunk.chest, trunk.belly, trunk.rump, ...legs.flatMap((leg) => leg.paw)];
  return Math.max(
    ...bearers.flatMap((ball) => parts[ball] ?? []).map(({ centre, size }) => centre.y + size / 2),
  );
}

/** Applies the moves, then the projections, whose higher ball number passes `isDue`. */
function adjust(parts: readonly Part[], look: Look, isDue: (ball: number) => boolean): void {
  for (const { ball, offset, turnsWith } of look.moves) {
    const [part, guide] = [parts[ball], parts[turnsWith]];
    if (part && guide && isDue(Math.max(ball, turnsWith)))
      part.centre = plus(part.centre, rotate(guide.axes, offset));
  }
  for (const { anchor, ball, share } of look.projections) {
    const [from, part] = [parts[anchor], parts[ball]];
    if (from && part && isDue(Math.max(anchor, ball)))
      part.centre = along(from.centre, part.centre, share);
  }
}

function attachAddedBalls(parts: Part[], look: Look): void {
  for (const { attachment, size } of look.balls) {
    const base = attachment && parts[attachment.base];
    if (!base) continue;
    const model = parts[attachment.sizeOf ?? -1];
    parts.push({
      centre: plus(base.centre, rotate(base.axes, attachment.offset)),
      axes: base.axes,
      size: size + (model?.size ?? 0),
      isGone: (model ?? base).isGone,
    });
  }
}

/** Builds a look on a posture. `toViewer` is the direction that a look at the user takes. */
export function figureOf({ frames, look }: Pet, bearing: Bearing, toViewer: Vector): Figure {
  const { posture, gaze } = bearing;
  const { anatomy } = bodyPlanOf(frames);
  const parts = posture.map(({ centre, axes, swell }, ball): Part => {
    const size = frames.ballSizes[ball] ?? 0;
    return { centre, axes, size, isGone: size + swell <= 0 };
  });
  const footing = footingOf(parts, anatomy);

  if (gaze) turnHead(parts, anatomy.head, look, gaze, toViewer);
  extend(parts, anatomy, look.build);
  parts.forEach((part, ball) => {
    part.size += (look.balls[ball]?.size ?? 0) + (posture[ball]?.swell ?? 0);
  });

  // Added balls hang from where the frames' own have ended up, so rows that name one come after.
  const own = parts.length;
  adjust(parts, look, (ball) => ball < own);
  attachAddedBalls(parts, look);
  adjust(parts, look, (ball) => ball >= own);

  const sizeScale = look.build.ballScale / look.build.positionScale;
  for (const part of parts) part.size = part.isGone ? 0 : Math.max(0, part.size * sizeScale);
  // Longer or shorter legs would otherwise go through the floor, or hang above it.
  const drop = footing - footingOf(parts, anatomy);
  for (const part of parts) part.centre = plus(part.centre, DOWN, drop);
  return parts;
}

/** The parts that show: what a camera has to take in, and what casts a shadow. */
export function shownParts(look: Look, figure: Figure): Part[] {
  const tips = new Set(look.whiskers.map(({ to }) => to));
  const irises = new Set(look.eyes.map(({ iris }) => iris));
  return figure.flatMap((part, ball) => {
    if (tips.has(ball)) return part.isGone ? [] : [{ ...part, size: 0 }];
    return part.size > 0 && !look.balls[ball]?.isOmitted && !irises.has(ball) ? [part] : [];
  });
}
