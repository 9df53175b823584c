import { toBase64 } from '@exodus/bytes/base64.js';
import { expect } from 'vitest';
import { readBbmodel } from '../../../formats/bbmodel/read.ts';
import type { LoadedModel } from '../../../formats/model/loaded.ts';
import { encodeText } from '../../../formats/text.ts';
import type { Primitive, Vec3 } from '../../../runtime/clips/model.ts';
import { Pose, transformed } from '../../../runtime/clips/pose.ts';
import { sampleInto } from '../../../runtime/clips/sample.ts';
import { at, range } from '../../../samples/pup/source/numbers.ts';
import { writePng } from '../../../samples/pup/source/png.ts';

export const SIDES = ['north', 'east', 'south', 'west', 'up', 'down'];

/** The reader looks no further into a picture than its header. */
export function png(width: number, height = width): string {
  const bytes = writePng(1, () => [0, 0, 0]);
  new DataView(bytes.buffer).setUint32(16, width);
  new DataView(bytes.buffer).setUint32(20, height);
  return `data:image/png;base64,${toBase64(bytes)}`;
}

export const cube = (more: object = {}): object => ({
  uuid: 'cube',
  from: [0, 0, 0],
  to: [16, 16, 16],
  faces: Object.fromEntries(SIDES.map((side) => [side, { uv: [0, 0, 16, 16], texture: 0 }])),
  ...more,
});

export const bone = (name: string, children: unknown[], more: object = {}): object => ({
  name,
  uuid: `id-${name}`,
  children,
  ...more,
});

export const fileOf = (more: object = {}): object => ({
  meta: { format_version: '5.0', model_format: 'free' },
  resolution: { width: 16, height: 16 },
  elements: [cube()],
  outliner: [bone('arm', ['cube'])],
  textures: [{ name: 'skin.png', source: png(16) }],
  ...more,
});

export const readText = (text: string): LoadedModel =>
  readBbmodel({ name: 'pet.bbmodel', bytes: encodeText(text) });

export const read = (more: object = {}): LoadedModel => readText(JSON.stringify(fileOf(more)));

export const key = (
  channel: string,
  time: number,
  [x, y, z]: unknown[],
  more: object = {},
): object => ({
  channel,
  time,
  data_points: [{ x, y, z }],
  ...more,
});

export const wave = (keyframes: object[], more: object = {}, animator: object = {}): object => ({
  name: 'wave',
  length: 1,
  animators: { 'id-arm': { keyframes, ...animator } },
  ...more,
});

export const animated = (keyframes: object[], more: object = {}, file: object = {}): LoadedModel =>
  read({ animations: [wave(keyframes, more)], ...file });

export function poseAt({ skeleton }: LoadedModel, time: number, name = 'wave'): Pose {
  const animation = skeleton.animations.find((each) => each.name === name);
  return sampleInto(new Pose(skeleton), animation?.tracks ?? [], time);
}

const inFileSpace = ([x, y, z]: Vec3): Vec3 => [-16 * x, 16 * y, -16 * z];

/** Where a point of the first bone goes, all in Blockbench's units and space. */
export function placeAt(model: LoadedModel, time: number, [x, y, z]: Vec3 = [0, 0, 0]): Vec3 {
  return inFileSpace(
    transformed([-x / 16, y / 16, -z / 16], at(poseAt(model, time).worldMatrices(), 0)),
  );
}

export const firstPrimitive = ({ surface }: LoadedModel): Primitive =>
  at(at(surface.parts, 0).primitives, 0);

/** The first primitive's corners, as "x,y,z" in Blockbench's space, with their UVs times `span`. */
export function cornersOf(model: LoadedModel, span = 16): Record<string, number[]> {
  const { positions, uvSets } = firstPrimitive(model);
  const whole = (value: number): number => Math.round(value) + 0;
  return Object.fromEntries(
    range(positions.length / 3).map((vertex) => [
      inFileSpace([...positions.subarray(3 * vertex, 3 * vertex + 3)] as Vec3)
        .map(whole)
        .join(),
      [...(uvSets[0]?.subarray(2 * vertex, 2 * vertex + 2) ?? [])].map((part) =>
        whole(part * span),
      ),
    ]),
  );
}

export function expectNear(actual: ArrayLike<number>, wanted: number[], within = 0.04): void {
  const errors = wanted.map((value, index) => Math.abs(value - (actual[index] ?? NaN)));
  expect(Math.max(...errors), `${Array.from(actual).join()} against ${wanted.join()}`).toBeLessThan(
    within,
  );
}
