import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildCreature } from '../../engine/build/build.ts';
import { proposeCasting } from '../../engine/build/roles.ts';
import type { BehaviorStyle } from '../../engine/build/styles.ts';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { NO_LABELS, type ControllerDocument } from '../../engine/controller/document.ts';
import { readGltf } from '../../formats/gltf/read.ts';
import type { LoadedModel, ReadResource } from '../../formats/model/loaded.ts';
import { authoredController } from '../../formats/project/authored.ts';
import { readSidecar } from '../../formats/sidecar/read.ts';
import { encodeText } from '../../formats/text.ts';
import { readModel } from '../../main/files/model-files.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { ModelSettings } from '../../runtime/clips/settings.ts';
import { REAL_DATA, REPOSITORY } from './data.ts';

export const PUP = join(REPOSITORY, 'samples', 'pup', 'pup.glb');
export const PUP_SIDECAR = join(REPOSITORY, 'samples', 'pup', 'pup_clips.json');

export const realModel = (name: string): string => join(REAL_DATA, 'gltf', name);
export const hasRealModels = existsSync(realModel('facts.json'));

/** What was measured in each real model, by its path. */
export const FACTS = hasRealModels
  ? JSON.parse(readFileSync(realModel('facts.json'), 'utf8')).files
  : {};

export const entriesIn = (text: string) =>
  readSidecar({ name: 'tiny_clips.json', bytes: encodeText(text) }).entries;

/** `clips` is what a sidecar has under that key. */
export function setOf({ skeleton }: LoadedModel, clips = {}, more: Partial<ModelSettings> = {}) {
  const entries = entriesIn(JSON.stringify({ clips }));
  return clipSetOf(skeleton, { entries, entity: {}, ...more });
}

export async function realSet(name: string, clips = {}) {
  return setOf(await readModel(realModel(name)), clips);
}

export async function pupSet() {
  return setOf(await readModel(PUP), JSON.parse(readFileSync(PUP_SIDECAR, 'utf8')).clips);
}

/** What Build Controller makes of a model when nothing is corrected. */
export function builtFrom(set: ClipSet, style: BehaviorStyle = 'none'): ControllerDocument {
  return buildCreature(documentOf(set.settings), set.skeleton, proposeCasting(set), style).document;
}

export function documentOf(model: ModelSettings): ControllerDocument {
  return {
    kind: 'model',
    controller: authoredController(null),
    labels: NO_LABELS,
    parent: null,
    model,
  };
}

/** A quaternion. */
export function turn(axis: 'x' | 'y' | 'z', degrees: number): number[] {
  const half = (degrees * Math.PI) / 360;
  return [...[...'xyz'].map((name) => (name === axis ? Math.sin(half) : 0)), Math.cos(half)];
}

export const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

export const dataUri = (bytes: Uint8Array): string =>
  `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const COMPONENTS = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Float32Array: 5126,
};

/** Builds glTF's own JSON, so that a test can write what no exporter would. */
export class Tiny {
  readonly json;
  binary = Buffer.alloc(0);

  constructor(nodes: object[] = [{ name: 'root' }]) {
    const lists = { bufferViews: [], accessors: [], meshes: [], animations: [] };
    this.json = { asset: { version: '2.0' }, nodes, ...lists };
  }

  view(array: ArrayBufferView): number {
    const [byteOffset, { byteLength }] = [this.binary.length, array];
    const bytes = new Uint8Array(array.buffer, array.byteOffset, byteLength);
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(-byteLength & 3)]);
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength }) - 1;
  }

  accessor(values, type: keyof typeof WIDTHS, more = {}): number {
    const array = Array.isArray(values) ? Float32Array.from(values.flat()) : values;
    const componentType = COMPONENTS[array.constructor.name];
    const count = array.length / WIDTHS[type];
    const accessor = { bufferView: this.view(array), componentType, type, count, ...more };
    return this.json.accessors.push(accessor) - 1;
  }

  /** Each track is [node, path, times, values, interpolation]. Values may be an accessor's index. */
  clip(name: string | undefined, tracks, extras?: unknown): this {
    const types = { rotation: 'VEC4', weights: 'SCALAR' };
    this.json.animations.push({
      name,
      extras,
      channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(([, path, times, values, interpolation]) => ({
        input: this.accessor(times, 'SCALAR'),
        output: typeof values === 'number' ? values : this.accessor(values, types[path] ?? 'VEC3'),
        interpolation,
      })),
    });
    return this;
  }

  /** Moves node 0 from the origin to x = 1. */
  slide(name: string | undefined, seconds = 1, extras?: unknown): this {
    return this.clip(name, [[0, 'translation', [0, seconds], [0, 0, 0, 1, 0, 0]]], extras);
  }

  /** Hangs a triangle on a node. */
  mesh(node = 0, morphs: string[] = []): this {
    const corners = () => ({ POSITION: this.accessor([0, 0, 0, 1, 0, 0, 0, 1, 0], 'VEC3') });
    const primitives = [{ attributes: corners(), targets: morphs.map(corners) }];
    const mesh = { primitives, extras: { targetNames: morphs } };
    this.json.nodes[node].mesh = this.json.meshes.push(mesh) - 1;
    return this;
  }

  with(change: (json, tiny: this) => unknown): this {
    change(this.json, this);
    return this;
  }

  gltf(uri = dataUri(this.binary)): Uint8Array {
    const buffers = [{ uri, byteLength: this.binary.length }];
    return encodeText(JSON.stringify({ buffers, ...this.json }));
  }

  glb(): Buffer {
    const text = JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json });
    const json = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3));
    const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
    return Buffer.concat([
      Buffer.from('glTF'),
      words(2, 28 + json.length + this.binary.length, json.length),
      Buffer.from('JSON'),
      json,
      words(this.binary.length),
      Buffer.from('BIN\0'),
      this.binary,
    ]);
  }

  read(readResource?: ReadResource): Promise<LoadedModel> {
    return readBytes(this.glb(), 'tiny.glb', readResource);
  }

  async set(clips = {}, more: Partial<ModelSettings> = {}): Promise<ClipSet> {
    return setOf(await this.read(), clips, more);
  }
}

export function readBytes(
  bytes: Uint8Array,
  name = 'tiny.glb',
  readResource: ReadResource = async () => 'missing',
): Promise<LoadedModel> {
  const loadDraco = async () => (await import('draco3dgltf')).default.createDecoderModule();
  return readGltf({ name, bytes }, readResource, loadDraco);
}
