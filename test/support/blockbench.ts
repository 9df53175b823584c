import { clipSetOf } from '../../engine/clips/assembled.ts';
import { readBbmodel } from '../../formats/bbmodel/read.ts';
import { encodeText } from '../../formats/text.ts';
import { NO_SETTINGS } from '../../runtime/clips/settings.ts';

type Value = number | string | (number | string)[];

/** By "bone" or "bone.channel": a value to hold, or a list of [time, value]. A lone value is about X. */
type Keys = Record<string, Value | { keys: [time: number, value: Value][] }>;

export function animation(name: string, keyed: Keys, more: object = {}) {
  const animators = {};
  for (const [path, given] of Object.entries(keyed)) {
    const [bone, channel = 'rotation'] = path.split('.');
    const keys = typeof given === 'object' && !Array.isArray(given) ? given.keys : [[0, given]];
    animators[`id-${bone}`] ??= { name: bone, type: 'bone', keyframes: [] };
    for (const [time, value] of keys) {
      const [x, y, z] = Array.isArray(value) ? value : [value, 0, 0];
      const keyframe = { channel, time, interpolation: 'linear', data_points: [{ x, y, z }] };
      animators[`id-${bone}`].keyframes.push(keyframe);
    }
  }
  return { name, loop: 'once', length: 1, animators, ...more };
}

/** A model with the bones `leg` and `head`. The head is turned at rest. */
export function blockbenchFile(animations: object[], version = '5.0', more = {}) {
  const bone = (name, more = {}) => ({ name, uuid: `id-${name}`, children: [name], ...more });
  const model = {
    meta: { format_version: version, model_format: 'free' },
    plugin_data: { kept: true },
    elements: ['leg', 'head'].map((uuid) => ({ uuid, from: [0, 0, 0], to: [2, 8, 2] })),
    outliner: [bone('leg'), bone('head', { origin: [1, 8, 2], rotation: [10, 20, 30] })],
    animations,
    ...more,
  };
  return { name: 'm.bbmodel', bytes: encodeText(JSON.stringify(model)) };
}

export function clipsIn(file: { name: string; bytes: Uint8Array }) {
  return clipSetOf(readBbmodel(file).skeleton, NO_SETTINGS);
}

export const blockbenchClips = (...animations: object[]) => clipsIn(blockbenchFile(animations));
