import { lengthOf, minus, plus } from '../../../engine/ballz/rotation.ts';
import {
  USUAL_VIEWPOINT,
  projectorOf,
  towardsViewer,
  type Camera,
} from '../../../engine/ballz/camera.ts';
import { figureOf, shownParts, type Pet } from '../../../engine/ballz/look/figure.ts';
import type { Part } from '../../../engine/ballz/look/part.ts';
import type { Vector } from '../../../engine/ballz/pose.ts';
import { rasterise } from '../../../engine/ballz/raster/rasterise.ts';
import { reachOf, viewOfFrame, type View } from '../../../engine/ballz/view.ts';
import { clamp, memoize } from '../../../runtime/common/collections.ts';
import type { Orbit } from '../../scope/orbit.ts';
import { blit } from './blit.ts';

export interface Shot {
  pet: Pet;
  view: View;
  orbit: Orbit;
  /** In CSS pixels, each of which is `density` of the screen's. */
  width: number;
  height: number;
  density: number;
}

/** The pet is drawn at up to twice the size and scaled down, for smooth edges, within this many pixels. */
const PIXEL_BUDGET = 1_000_000;

/** A breed can stand taller or longer than its species' bare frames. */
export const reachOfPet = memoize((pet: Pet): number => {
  const view = viewOfFrame(pet.frames, pet.frames.standingFrame);
  if (!view) return reachOf(pet.frames);
  const parts = shownParts(pet.look, figureOf(pet, view, towardsViewer(USUAL_VIEWPOINT)));
  const reaches = parts.map(
    ({ centre: { x, y, z }, size }) => Math.hypot(x - view.focus.x, y, z - view.focus.z) + size / 2,
  );
  return clamp(Math.max(...reaches) || 0, reachOf(pet.frames), reachOf(pet.frames) * 4);
});

function drawFloor(context: CanvasRenderingContext2D, camera: Camera, cell: number): void {
  const { focus, scale } = camera;
  const project = projectorOf(camera);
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
  const at = (across: number, along: number): Vector =>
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

function drawShadow(context: CanvasRenderingContext2D, camera: Camera, parts: Part[]): void {
  const project = projectorOf(camera);
  context.fillStyle = '#00000030';
  context.beginPath();
  for (const { centre, size } of parts) {
    const { x, y } = project({ ...centre, y: 0 });
    const radius = (size / 2) * camera.scale;
    context.moveTo(x + radius, y);
    context.ellipse(x, y, radius, radius * Math.abs(Math.sin(camera.pitch)), 0, 0, 2 * Math.PI);
  }
  context.fill();
}

/** Paints the floor, the shadow and the pet, in an orthographic view. */
export function drawShot(context: CanvasRenderingContext2D, shot: Shot): void {
  const { pet, view, orbit, width, height, density } = shot;
  const views = view.other ? [view, view.other] : [view];
  const toOther = view.other ? minus(view.other.focus, view.focus) : { x: 0, y: 0, z: 0 };
  const reach = reachOfPet(pet) + lengthOf(toOther) / 3;
  const scale = (Math.min(width / 2.4, height / 1.85) / reach) * orbit.zoom;
  const camera = {
    yaw: orbit.yaw,
    pitch: orbit.pitch,
    focus: plus(view.focus, toOther, 0.5),
    scale,
    width,
    height,
  };
  const depthOf = ({ focus }: View): number => projectorOf(camera)(focus).z;
  const figures = views
    .sort((one, other) => depthOf(other) - depthOf(one))
    .map((one) => figureOf(pet, one, towardsViewer(camera)));
  drawFloor(context, camera, reachOf(pet.frames) / 2.5);
  drawShadow(
    context,
    camera,
    figures.flatMap((figure) => shownParts(pet.look, figure)),
  );

  const times = Math.max(density, Math.min(2, Math.sqrt(PIXEL_BUDGET / (width * height))));
  const larger = {
    ...camera,
    scale: scale * times,
    width: Math.ceil(width * times),
    height: Math.ceil(height * times),
  };
  for (const figure of figures)
    blit(context, rasterise(pet.look, figure, larger), pet.look.palette, shot);
}
