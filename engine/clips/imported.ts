import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { vec3 } from 'gl-matrix';
import { bonesOf } from '../../runtime/clips/bones.ts';
import {
  nodeLabel,
  type Animation,
  type Skeleton,
  type Track,
  type TrackPath,
} from '../../runtime/clips/model.ts';
import type { ImportedClip, ImportedTrack } from '../../runtime/clips/settings.ts';
import { median } from '../../runtime/common/collections.ts';

const WIDTHS = { translation: 3, rotation: 4, scale: 3, weights: 1 };
/** What exporters call a clip that nobody has named. */
const NAMELESS =
  /^(mixamo\.com|take \d+|layer\d*|animation\d*|action|armatureaction|scene|unreal take)([._]\d+)?$/i;

function encoded(numbers: Float32Array): string {
  return toBase64(new Uint8Array(numbers.slice().buffer));
}

function decoded(text: string): Float32Array {
  const bytes = fromBase64(text).slice();
  return new Float32Array(bytes.buffer, 0, bytes.length >> 2);
}

/** Whether a stored track can be played: its times ascend, and each has a whole value. */
export function isWholeTrack(track: ImportedTrack): boolean {
  try {
    const [times, values] = [decoded(track.times), decoded(track.values)];
    const widths =
      values.length /
      times.length /
      WIDTHS[track.path] /
      (track.interpolation === 'CUBICSPLINE' ? 3 : 1);
    const ascends = times.every(
      (time, key) => Number.isFinite(time) && time >= (times[key - 1] ?? time),
    );
    return (
      ascends &&
      values.every(Number.isFinite) &&
      (track.path === 'weights' ? Number.isInteger(widths) : widths === 1)
    );
  } catch {
    return false;
  }
}

/** "mixamorig:LeftArm", "mixamorig1_LeftArm" and "Armature|LeftArm" are all "leftarm". */
function bareName(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*[:|]|^mixamorig\d*/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The node of this name, or else the one that has it under another prefix. -1 if there is none. */
function nodeFor(skeleton: Skeleton, name: string, path: TrackPath): number {
  const { nodes, order } = skeleton;
  const candidates =
    path === 'weights'
      ? order.filter((node) => nodes[node]?.morphs.length)
      : [...bonesOf(skeleton), ...order];
  const named = (test: (other: string) => boolean): number | undefined =>
    candidates.find((node) => name !== '' && test(nodes[node]?.name ?? ''));
  return (
    named((other) => other === name) ?? named((other) => bareName(other) === bareName(name)) ?? -1
  );
}

/** A track whose bone the model lacks is left out. `lostBones` lists those. */
export function importedAnimation(
  skeleton: Skeleton,
  { name, seconds, tracks }: ImportedClip,
): Animation {
  const bound = tracks.flatMap(({ bone, path, interpolation, ...keys }): Track[] => {
    const node = nodeFor(skeleton, bone, path);
    return node < 0
      ? []
      : [{ node, path, interpolation, times: decoded(keys.times), values: decoded(keys.values) }];
  });
  return {
    name,
    seconds,
    tracks: bound.filter((track) => fitsNode(skeleton, track)),
    loop: undefined,
    events: [],
  };
}

function fitsNode(
  { nodes }: Skeleton,
  { node, path, interpolation, times, values }: Track,
): boolean {
  const width = values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);
  return path !== 'weights' || width === nodes[node]?.morphs.length;
}

export function lostBones(skeleton: Skeleton, { tracks }: ImportedClip): string[] {
  return [
    ...new Set(
      tracks.filter(({ bone, path }) => nodeFor(skeleton, bone, path) < 0).map(({ bone }) => bone),
    ),
  ];
}

/** How much longer the model's bones are than the source's, as when one file is in metres and the other in centimetres. */
function scaleBetween(model: Skeleton, source: Skeleton): number {
  const ratios = source.nodes.flatMap(({ name, translation }) => {
    const own = model.nodes[nodeFor(model, name, 'translation')];
    const ratio = own ? vec3.length(own.translation) / vec3.length(translation) : 0;
    return ratio > 0 && Number.isFinite(ratio) ? [ratio] : [];
  });
  return median(ratios) || 1;
}

/** Most bones keep their length and scale all through a clip, so one key does for those. */
function storedTrack(track: Track, bone: string, scale: number): ImportedTrack {
  const { path, interpolation, times } = track;
  const values = path === 'translation' ? track.values.map((value) => value * scale) : track.values;
  const width = values.length / times.length;
  const isStill = values.every((value, index) => value === values[index % width]);
  const keys = isStill ? 1 : times.length;
  return {
    bone,
    path,
    interpolation,
    times: encoded(times.subarray(0, keys)),
    values: encoded(values.subarray(0, keys * width)),
  };
}

export interface Offer {
  clip: ImportedClip;
  /** The bones that it moves and the model lacks, and the model's bones that it leaves at rest. */
  unmatched: string[];
  unmoved: string[];
}

/** The clips of another file, fitted to a model. One that has no name of its own takes `stem`, its file's. */
export function offersFrom(model: Skeleton, source: Skeleton, file: string, stem: string): Offer[] {
  const scale = scaleBetween(model, source);
  const inSource = new Set(source.nodes.map(({ name }) => nodeFor(model, name, 'rotation')));
  const unmoved = bonesOf(model)
    .filter((bone) => !inSource.has(bone))
    .map((bone) => nodeLabel(model, bone));
  return source.animations
    .filter(({ tracks }) => tracks.length > 0)
    .map(({ name, seconds, tracks }) => {
      const [stored, unmatched] = [[] as ImportedTrack[], new Set<string>()];
      for (const track of tracks) {
        const bone = model.nodes[nodeFor(model, source.nodes[track.node]?.name ?? '', track.path)];
        if (bone) stored.push(storedTrack(track, bone.name, scale));
        else unmatched.add(nodeLabel(source, track.node));
      }
      const own = name
        ?.split('|')
        .slice(name.includes('|') ? 1 : 0)
        .findLast((part) => !NAMELESS.test(part));
      return {
        clip: { kind: 'imported', name: own || stem, file, seconds, tracks: stored },
        unmatched: [...unmatched],
        unmoved,
      };
    });
}
