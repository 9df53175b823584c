import { createHash } from 'node:crypto';
import { toBase64 } from '@exodus/bytes/base64.js';
import { encodeText } from '../../../formats/text.ts';
import { groupBy } from '../../../runtime/common/collections.ts';
import { at, round } from '../../pup/source/numbers.ts';
import { CLIPS } from './animations.ts';
import { BONES, sizeOf, type Bone, type Box } from './body.ts';
import type { Clip, Key } from './keys.ts';
import { SKINS, TEXTURE_SIZE, hogletTexture, netOf } from './skins.ts';

function uuidOf(name: string): string {
  const digits = createHash('sha256').update(`hoglet ${name}`).digest('hex');
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

function elementOf(box: Box, index: number, bone: Bone): object {
  const corner = (way: number): number[] =>
    box.centre.map((middle, axis) => round(middle + (way * at(sizeOf(box), axis)) / 2));
  const isHitbox = bone.name === 'hitbox';
  const faces = Object.entries(netOf(SKINS[box.skin])).map(
    ([side, uv]) => [side, { uv, texture: isHitbox ? null : 0 }] as const,
  );
  return {
    name: isHitbox ? bone.name : box.skin,
    type: 'cube',
    uuid: uuidOf(`${bone.name} ${index}`),
    box_uv: false,
    from: corner(-1),
    to: corner(1),
    origin: box.centre,
    rotation: box.rotation,
    inflate: box.inflate,
    faces: Object.fromEntries(faces),
  };
}

function elementsOf(bone: Bone): object[] {
  return [
    ...bone.boxes.map((box, index) => elementOf(box, index, bone)),
    ...(bone.children ?? []).flatMap(elementsOf),
  ];
}

function groupOf({ name, origin, boxes, children = [] }: Bone): object {
  const own = boxes.map((_, index) => uuidOf(`${name} ${index}`));
  return {
    name,
    uuid: uuidOf(name),
    origin,
    export: true,
    visibility: true,
    children: [...own, ...children.map(groupOf)],
  };
}

/** Format 4 stores position x and rotation x and y negated. */
function keyframeOf(channel: string, { time, interpolation, points }: Key): object {
  const negated = (value: number | string): number | string =>
    typeof value === 'number' ? -value : `-(${value})`;
  const data_points = points.map(([x, y, z]) => ({
    x: String(channel === 'scale' ? x : negated(x)),
    y: String(channel === 'rotation' ? negated(y) : y),
    z: String(z),
  }));
  return { channel, time: round(time), interpolation, data_points };
}

function animationOf({ name, length, loop, overrides = false, keys, sounds }: Clip): object {
  const channels = Object.entries(keys).map(([path, list]) => {
    const [bone = '', channel = ''] = path.split('.');
    return { bone, keyframes: list.map((key) => keyframeOf(channel, key)) };
  });
  const animators: Record<string, object> = {};
  for (const [bone, own] of groupBy(channels, ({ bone }) => bone))
    animators[uuidOf(bone)] = {
      name: bone,
      type: 'bone',
      keyframes: own.flatMap(({ keyframes }) => keyframes),
    };
  if (sounds) {
    const keyframes = sounds.map(([time, effect]) => ({
      channel: 'sound',
      time,
      interpolation: 'linear',
      data_points: [{ effect }],
    }));
    animators.effects = { name: 'Effects', type: 'effect', keyframes };
  }
  return {
    name,
    uuid: uuidOf(`animation ${name}`),
    loop,
    override: overrides,
    length,
    snapping: 20,
    animators,
  };
}

/** A line for each cube and each animation. */
function print(model: object): string {
  const lines = Object.entries(model).map(([key, value]: [string, unknown]) =>
    Array.isArray(value)
      ? `"${key}":[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]`
      : `"${key}":${JSON.stringify(value)}`,
  );
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** In format 4.10, which Blockbench 4 and 5 both open. */
export function hogletModel(): Uint8Array {
  const size = { width: TEXTURE_SIZE, height: TEXTURE_SIZE };
  const texture = {
    name: 'hoglet.png',
    id: '0',
    uuid: uuidOf('texture'),
    ...size,
    uv_width: TEXTURE_SIZE,
    uv_height: TEXTURE_SIZE,
    internal: true,
    source: `data:image/png;base64,${toBase64(hogletTexture())}`,
  };
  return encodeText(
    print({
      meta: { format_version: '4.10', model_format: 'free', box_uv: false },
      name: 'hoglet',
      resolution: size,
      elements: BONES.flatMap(elementsOf),
      outliner: BONES.map(groupOf),
      textures: [texture],
      animations: CLIPS.map(animationOf),
    }),
  );
}
