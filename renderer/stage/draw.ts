import { bodyPlanOf, type BallRole } from '../../engine/ballz/body-plan.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import { poseOf, turned, type Pose, type Vector } from '../../engine/ballz/pose.ts';
import { memoize } from '../../engine/collections.ts';
import type { Orbit } from './orbit.ts';

export interface Shot {
  frames: FrameSet;
  pose: Pose;
  /** The point that the camera follows. */
  focus: Vector;
  orbit: Orbit;
  width: number;
  height: number;
}

const COLOURS: Record<BallRole, { light: string; fill: string; outline: string }> = {
  fur: { light: '#d9bfa3', fill: '#b8987a', outline: '#55402f' },
  muzzle: { light: '#fbf1e4', fill: '#e6d3bd', outline: '#55402f' },
  skin: { light: '#fbc9cb', fill: '#e89fa6', outline: '#7c4249' },
  eye: { light: '#ffffff', fill: '#eef3dc', outline: '#55402f' },
  pupil: { light: '#8a8a96', fill: '#16141a', outline: '#16141a' },
  hidden: { light: '#0000', fill: '#0000', outline: '#0000' },
};

/** How far the standing creature reaches from its centre. A frame's stored box is no guide to that. */
export const reachOf = memoize((frames: FrameSet): number => {
  const pose = poseOf(frames, frames.standingFrame) ?? [];
  const centre = pose[bodyPlanOf(frames).glueBall] ?? { x: 0, z: 0 };
  const reaches = pose
    .filter((ball) => ball.size > 0)
    .map(({ x, y, z, size }) => Math.hypot(x - centre.x, y, z - centre.z) + size / 2);
  return Math.max(60, ...reaches);
});

interface Projected {
  x: number;
  y: number;
  depth: number;
}

type Project = (point: Vector) => Projected;

function drawFloor(
  context: CanvasRenderingContext2D,
  project: Project,
  { frames, focus }: Shot,
  scale: number,
): void {
  const cell = reachOf(frames) / 2.5;
  const cells = 9;
  const centre = project({ ...focus, y: 0 });
  const fade = context.createRadialGradient(
    centre.x,
    centre.y,
    0,
    centre.x,
    centre.y,
    cell * scale * 5.5,
  );
  fade.addColorStop(0, '#8890a466');
  fade.addColorStop(1, '#8890a400');
  context.strokeStyle = fade;
  context.beginPath();
  const [x, z] = [Math.round(focus.x / cell), Math.round(focus.z / cell)];
  const at = (across: number, along: number): Projected =>
    project({ x: (x + across) * cell, y: 0, z: (z + along) * cell });
  for (let line = -cells; line <= cells; line++) {
    for (const [start, end] of [
      [at(line, -cells), at(line, cells)],
      [at(-cells, line), at(cells, line)],
    ] as const) {
      context.moveTo(start.x, start.y);
      context.lineTo(end.x, end.y);
    }
  }
  context.stroke();
}

function drawShadow(
  context: CanvasRenderingContext2D,
  project: Project,
  { pose, orbit }: Shot,
  scale: number,
): void {
  context.fillStyle = '#00000030';
  context.beginPath();
  for (const ball of pose) {
    const { x, y } = project({ ...ball, y: 0 });
    const radius = (ball.size / 2) * scale;
    context.moveTo(x + radius, y);
    context.ellipse(x, y, radius, radius * Math.abs(Math.sin(orbit.pitch)), 0, 0, 2 * Math.PI);
  }
  context.fill();
}

type Disc = Projected & { radius: number; role: BallRole };

function drawDisc(context: CanvasRenderingContext2D, { x, y, radius, role }: Disc): void {
  const { light, fill, outline } = COLOURS[role];
  const shading = context.createRadialGradient(
    x - radius * 0.35,
    y - radius * 0.4,
    0,
    x - radius * 0.2,
    y - radius * 0.2,
    radius * (role === 'pupil' ? 0.6 : 1.1),
  );
  shading.addColorStop(0, light);
  shading.addColorStop(1, fill);
  context.fillStyle = shading;
  context.strokeStyle = outline;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

function drawLimb(context: CanvasRenderingContext2D, one: Disc, other: Disc): void {
  const angle = Math.atan2(other.y - one.y, other.x - one.x) + Math.PI / 2;
  const corners = [
    [one, 1],
    [other, 1],
    [other, -1],
    [one, -1],
  ] as const;
  context.fillStyle = COLOURS[one.role].fill;
  context.strokeStyle = COLOURS[one.role].outline;
  context.beginPath();
  for (const [{ x, y, radius }, side] of corners) {
    context.lineTo(
      x + Math.cos(angle) * radius * side * 0.8,
      y + Math.sin(angle) * radius * side * 0.8,
    );
  }
  context.fill();
  context.stroke();
}

/** Paints the floor and the creature's balls from far to near, in an orthographic view. */
export function drawShot(context: CanvasRenderingContext2D, shot: Shot): void {
  const { frames, pose, focus, orbit, width, height } = shot;
  const { roles, limbs, eyeOfPupil } = bodyPlanOf(frames);
  const scale = (Math.min(width / 2.4, height / 1.85) / reachOf(frames)) * orbit.zoom;
  const [cos, sin] = [Math.cos(orbit.pitch), Math.sin(orbit.pitch)];
  const project: Project = (point) => {
    const { x, y, z } = turned(
      { x: point.x - focus.x, y: point.y - focus.y, z: point.z - focus.z },
      orbit.yaw,
    );
    return {
      x: width / 2 + x * scale,
      y: height / 2 + (y * cos - z * sin) * scale,
      depth: z * cos + y * sin,
    };
  };
  drawFloor(context, project, shot, scale);
  drawShadow(context, project, shot, scale);

  const discs = pose.map((ball, index): Disc => ({
    ...project(ball),
    radius: (ball.size / 2) * scale,
    role: roles[index] ?? 'fur',
  }));
  const strokes: { depth: number; draw: () => void }[] = [];
  discs.forEach((disc, ball) => {
    const eye = discs[eyeOfPupil.get(ball) ?? -1];
    // A pupil's own ball is larger than its eye and sits inside it, so it is drawn onto the eye instead.
    const shown = eye
      ? {
          ...disc,
          x: (disc.x + eye.x) / 2,
          y: (disc.y + eye.y) / 2,
          radius: eye.radius * 0.55,
          depth: eye.depth - 0.01,
        }
      : disc;
    if (shown.radius > 0)
      strokes.push({ depth: shown.depth, draw: () => drawDisc(context, shown) });
  });
  for (const [from, to] of limbs) {
    const [one, other] = [discs[from], discs[to]];
    if (one?.radius && other?.radius)
      strokes.push({
        depth: Math.max(one.depth, other.depth) + 0.01,
        draw: () => drawLimb(context, one, other),
      });
  }
  for (const { draw } of strokes.sort((one, other) => other.depth - one.depth)) draw();
}
