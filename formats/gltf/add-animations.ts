import { toBase64 } from '@exodus/bytes/base64.js';
import { quat } from 'gl-matrix';
import * as z from 'zod';
import type { Animation, Track } from '../../runtime/clips/model.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import { ByteWriter, latin1Bytes, type SourceFile } from '../binary.ts';
import { encodeText } from '../text.ts';
import { openContainer } from './container.ts';

/** The parts of a glTF file that further clips add to. Every other key is carried over as it is. */
const schema = z.looseObject({
  buffers: z
    .array(z.looseObject({ uri: z.string().optional(), byteLength: z.number() }))
    .default([]),
  bufferViews: z.array(z.unknown()).default([]),
  accessors: z.array(z.unknown()).default([]),
  animations: z.array(z.unknown()).default([]),
});

const HAIR = 2e-5;
const FLOAT = 5126;
const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;
const WIDTHS = { VEC3: 3, VEC4: 4, SCALAR: 1 };

function padded(bytes: Uint8Array, filler = 0): Uint8Array {
  const whole = new Uint8Array(bytes.length + (-bytes.length & 3)).fill(filler);
  whole.set(bytes);
  return whole;
}

export function writeGlb(json: object, binary: Uint8Array | undefined): Uint8Array {
  const chunks = [
    ['JSON', padded(encodeText(JSON.stringify(json)), 0x20)],
    ...(binary ? [['BIN\0', padded(binary)] as const] : []),
  ] as const;
  const out = new ByteWriter();
  out.bytes(latin1Bytes('glTF'));
  out.int32(
    2,
    chunks.reduce((length, [, bytes]) => length + 8 + bytes.length, 12),
  );
  for (const [type, bytes] of chunks) {
    out.int32(bytes.length);
    out.bytes(latin1Bytes(type));
    out.bytes(bytes);
  }
  return out.finish();
}

/** Interpolation leaves a rotation a little off unit length, which validators refuse. */
function valuesOf({ path, interpolation, values }: Track): Float32Array {
  if (path !== 'rotation' || interpolation === 'CUBICSPLINE') return values;
  const unit = values.slice();
  for (let at = 0; at < unit.length; at += 4)
    quat.normalize(unit.subarray(at, at + 4), unit.subarray(at, at + 4));
  return unit;
}

/** Blockbench makes a jump with two keys at one time, which glTF forbids. The earlier moves back by a hair. */
function ascendingTimes(times: Float32Array): Float32Array {
  if (times.every((time, key) => time > (times[key - 1] ?? -1))) return times;
  const apart = times.slice();
  for (let key = apart.length - 2; key >= 0; key--)
    apart[key] = Math.max(key * HAIR, Math.min(apart[key] ?? 0, (apart[key + 1] ?? 0) - HAIR));
  for (let key = 1; key < apart.length; key++)
    apart[key] = Math.max(apart[key] ?? 0, (apart[key - 1] ?? 0) + HAIR / 2);
  return apart;
}

/** A clip lasts until its last key, so one that should last longer gets its last key again. */
function lasting(track: Track, seconds: number): Track {
  const { times, values } = track;
  if ((times.at(-1) ?? 0) >= Math.fround(seconds)) return track;
  const last = values.subarray(values.length - values.length / times.length);
  return {
    ...track,
    times: Float32Array.from([...times, seconds]),
    values: Float32Array.from([...values, ...last]),
  };
}

/**
 * A .glb or .gltf with further clips. It works on the file's own JSON and leaves its buffers as they
 * are, so that compression, extensions and whatever else Segue does not read all survive.
 */
export function addGltfAnimations(file: SourceFile, animations: readonly Animation[]): Uint8Array {
  const { gltf, binary, isBinary } = openContainer(file, schema);
  const { buffers, bufferViews, accessors } = gltf;
  // Only a .glb's first buffer can be its binary chunk.
  const isInChunk = isBinary && buffers[0]?.uri === undefined;
  const buffer = isInChunk ? 0 : buffers.length;
  const keys = new ByteWriter();
  if (isInChunk && binary) keys.bytes(padded(binary));
  const written = new Map<Float32Array, number>();
  const accessorOf = (numbers: Float32Array, type: keyof typeof WIDTHS, bounds = {}): number =>
    getOrCreate(written, numbers, () => {
      const bufferView =
        bufferViews.push({ buffer, byteOffset: keys.length, byteLength: numbers.byteLength }) - 1;
      keys.bytes(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));
      return (
        accessors.push({
          bufferView,
          componentType: FLOAT,
          type,
          count: numbers.length / WIDTHS[type],
          ...bounds,
        }) - 1
      );
    });
  for (const { name, seconds, loop, events, ...animation } of animations.filter(
    ({ tracks }) => tracks.length > 0,
  )) {
    const tracks = animation.tracks
      .map((track, index) => (index === 0 ? lasting(track, seconds) : track))
      .map((track) => ({ ...track, times: ascendingTimes(track.times) }));
    gltf.animations.push({
      name,
      channels: tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map((track) => ({
        input: accessorOf(track.times, 'SCALAR', {
          min: [track.times[0]],
          max: [track.times.at(-1)],
        }),
        output: accessorOf(valuesOf(track), TYPES[track.path]),
        interpolation: track.interpolation,
      })),
      ...((loop !== undefined || events.length > 0) && { extras: { loop, events } }),
    });
  }
  if (written.size === 0) return file.bytes;
  const bytes = keys.finish();
  buffers[buffer] = {
    ...buffers[buffer],
    byteLength: bytes.length,
    ...(!isInChunk && { uri: `data:application/octet-stream;base64,${toBase64(bytes)}` }),
  };
  return isBinary ? writeGlb(gltf, isInChunk ? bytes : binary) : encodeText(JSON.stringify(gltf));
}
