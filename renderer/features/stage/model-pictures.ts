import { fromBase64 } from '@exodus/bytes/base64.js';
import type { GifFilm } from '../../../formats/picture/gif.ts';
import { entityMatrix } from '../../../runtime/clips/entity.ts';
import { transformed } from '../../../runtime/clips/pose.ts';
import { useModel } from '../../scope/model.ts';
import { useOrbit } from '../../scope/orbit.ts';
import { inThisScope } from '../../scope/scope.ts';
import type { Shot } from '../../scope/shot.ts';
import { Camera } from '../../views/stage/model/camera.ts';
import { sphereAround } from '../../views/stage/model/framing.ts';
import { usePainting } from '../../views/stage/model/painting.ts';

/** Draws shots as the stage's camera sees them, without its lines, on a canvas that is not on screen. */
function drawn(context: CanvasRenderingContext2D, shot: Shot): void {
  const [{ set, stance }, { width, height }, pose] = [shot, context.canvas, shot.pose()];
  const frame = sphereAround(set, pose.worldMatrices());
  const camera = new Camera(
    transformed(frame.centre, entityMatrix({}, stance)),
    frame.radius,
    useOrbit.getState(),
    width,
    height,
  );
  const [{ painter }, { model }] = [usePainting.getState(), useModel.getState()];
  if (!painter || !model)
    throw new Error('The model cannot be drawn here, so there is no picture to save.');
  painter.paint(context, model.surface, {
    pose,
    worlds: pose.worldMatrices(),
    entity: entityMatrix(set.entity, stance),
    options: set.entity,
    camera,
  });
}

function squareCanvas(size: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), {
    width: size,
    height: size,
  }).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The picture could not be drawn.');
  return context;
}

/** Draws at once, and gives a function that encodes it. It is transparent around the model. */
export function modelPng(shot: Shot, size: number): () => Promise<Uint8Array> {
  const context = squareCanvas(size);
  drawn(context, shot);
  return () => Promise.resolve(fromBase64(context.canvas.toDataURL().replace(/^.*?,/, '')));
}

export function filmModel(
  gif: GifFilm,
  shots: readonly Shot[],
  size: number,
): AsyncGenerator<void> {
  return filmDrawings(gif, (context) => shots.map((shot) => () => drawn(context, shot)), size);
}

/** Adds a picture for each drawing to a film, and yields after each. */
export async function* filmDrawings(
  gif: GifFilm,
  drawingsOn: (context: CanvasRenderingContext2D) => (() => void)[],
  size: number,
): AsyncGenerator<void> {
  const { addTrueColour } = await inThisScope(import('../../../formats/picture/true-colour.ts'));
  const { BACKGROUND } = await inThisScope(import('../../../formats/picture/gif.ts'));
  const context = squareCanvas(size);
  for (const draw of drawingsOn(context)) {
    Object.assign(context, { fillStyle: `#${BACKGROUND.toString(16)}` }).fillRect(0, 0, size, size);
    draw();
    addTrueColour(gif, size, size, context.getImageData(0, 0, size, size).data);
    yield;
  }
}
