import { towardsViewer, type Viewpoint } from '../../engine/ballz/camera.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import { figureOf, type Figure } from '../../engine/ballz/look/figure.ts';
import type { Look, Picture } from '../../engine/ballz/look/look.ts';
import { postureOf } from '../../engine/ballz/posture.ts';
import { rasterise } from '../../engine/ballz/raster/rasterise.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { NO_LOOK_FILES, loadLook, type LoadedLook } from '../../formats/lnz/load.ts';
import { encodeText } from '../../formats/text.ts';

export const FRONT: Viewpoint = { yaw: 0, pitch: 0 };

export function textFile(name: string, text: string): SourceFile {
  return { name, bytes: encodeText(text) };
}

export type Spot = readonly [size: number, x: number, y: number, z: number, turn?: number];

/** A creature of one frame. */
export function framesOfBalls(balls: readonly Spot[]): FrameSet {
  const frame = {
    flags: 0,
    sizeChanges: [],
    balls: balls.map(([, x, y, z, turn = 0]) => ({ x, y, z, turn, tilt: 0, roll: 0 })),
  };
  return {
    ballSizes: balls.map(([size]) => size),
    standingFrame: 0,
    animationEnds: [1],
    frame: (number) => (number === 0 ? frame : null),
  };
}

export function loadText(text: string, frames: FrameSet, variation = 1): LoadedLook {
  const files = { ...NO_LOOK_FILES, adult: [textFile('pet.lnz', text)] };
  return loadLook(files, frames, { isYoung: false, variation });
}

/** At full scale, so that a unit of the frames is a pixel. Throws at any fault. */
export function lookOfText(text: string, frames: FrameSet, variation = 1): Look {
  const scales = text.includes('[Default Scales]') ? '' : '\n[Default Scales]\n256\n256';
  const { look, faults } = loadText(text + scales, frames, variation);
  if (!look || faults[0]) throw new Error(faults[0]);
  return look;
}

export function standingFigure(look: Look, frames: FrameSet): Figure {
  const frame = frames.frame(frames.standingFrame);
  const posture = frame ? postureOf(frame) : [];
  return figureOf({ frames, look }, { posture }, towardsViewer(FRONT));
}

/** 100 pixels square, with the origin in the middle. */
export function drawn(look: Look, frames: FrameSet, viewpoint = FRONT): Picture {
  const camera = { ...viewpoint, focus: { x: 0, y: 0, z: 0 }, scale: 1, width: 100, height: 100 };
  return rasterise(look, standingFigure(look, frames), camera);
}

/** Counted from the middle. */
export function colourAt({ width, height, pixels }: Picture, x: number, y: number) {
  return pixels[(height / 2 + y) * width + width / 2 + x];
}
