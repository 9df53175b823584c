import { z } from 'zod';
import { problem, type Problem } from '../../engine/checks/problem.ts';
import { describeSeconds } from '../../runtime/clips/clip-set.ts';
import {
  TRACK_PATHS,
  type Animation,
  type ClipEvent,
  type ModelNode,
  type Track,
} from '../../runtime/clips/model.ts';
import { count } from '../../runtime/common/prose.ts';
import type { Decoded } from './decode.ts';
import type { Gltf } from './schema.ts';
import type { Refuse } from './validate.ts';

const eventsSchema = z.union([
  z.array(z.object({ name: z.string(), time: z.number() })),
  z
    .record(z.string(), z.number())
    .transform((times) => Object.entries(times).map(([name, time]): ClipEvent => ({ name, time }))),
]);

const extrasSchema = z.object({
  // Older Blenders write a ticked box as 1.
  loop: z.union([z.boolean(), z.literal([0, 1]).transform(Boolean)]).optional(),
  events: eventsSchema.default([]),
});

/** The shortest decimal that is the same 32-bit number: 2.8 for 2.79999995. */
function asTyped(time: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const typed = Number(time.toPrecision(digits));
    if (Math.fround(typed) === time) return typed;
  }
  return time;
}

function readExtras(
  extras: unknown,
  label: string,
  findings: Problem[],
): Pick<Animation, 'loop' | 'events'> {
  const given = z.looseObject({}).safeParse(extras).data ?? {};
  const read = <Key extends 'loop' | 'events'>(
    key: Key,
  ): z.infer<typeof extrasSchema>[Key] | undefined => {
    const result = extrasSchema.safeParse({ [key]: given[key] });
    const form = key === 'loop' ? 'true or false' : 'a list of {"name", "time"}';
    if (!result.success)
      findings.push(
        problem(
          'bad-extras',
          `The "${key}" in the extras of ${label} is not ${form}, so it is left out.`,
          {},
        ),
      );
    return result.data?.[key];
  };
  return { loop: read('loop'), events: read('events') ?? [] };
}

/** Rounding may put a key that is meant for 0 this far before it. */
const ROUNDING = 1e-4;

function keysBeforeZero(
  tracks: readonly Track[],
  label: string,
  clip: string | undefined,
): Problem[] {
  const first = tracks.reduce((earliest, { times }) => Math.min(earliest, times[0] ?? 0), 0);
  if (first > -ROUNDING) return [];
  const message = `In ${label}, the keys start at ${describeSeconds(first)}. A clip starts at 0, so those before it never play. In Blender, move its keys to start at frame 0, or in the glTF export set Animation → Rest & Ranges → Negative Frames to Slide.`;
  return [problem('keys-before-zero', message, clip ? { clip } : {})];
}

export function readAnimations(
  gltf: Gltf,
  nodes: readonly ModelNode[],
  decoded: Decoded,
  findings: Problem[],
  refuse: Refuse,
): Animation[] {
  const checked = new Set<Float32Array>();
  return gltf.animations.map(({ name, extras, samplers, channels }, index) => {
    const place = `animations[${index}]${name ? ` (${name})` : ''}`;
    let seconds = 0;
    for (const { input } of samplers) {
      const times = decoded.floats(input);
      seconds = Math.max(seconds, times?.at(-1) ?? 0);
      if (!times || checked.has(times)) continue;
      checked.add(times);
      const back = times.findIndex((time, key) => time < (times[key - 1] ?? -Infinity));
      if (back >= 0)
        refuse(place, `the key times of accessors[${input}] go backwards at key ${back}`);
    }
    const tracks = channels.flatMap(({ sampler, target: { node = -1, ...target } }): Track[] => {
      const { input = -1, output = -1, interpolation = 'LINEAR' } = samplers[sampler] ?? {};
      const path = TRACK_PATHS.find((known) => known === target.path);
      const [times, values] = [decoded.floats(input), decoded.floats(output)];
      const morphs = nodes[node]?.morphs.length;
      const width = path === 'weights' ? morphs : path === 'rotation' ? 4 : 3;
      if (!path || morphs === undefined || !width || !times?.length || !values) return [];
      const needed = times.length * width * (interpolation === 'CUBICSPLINE' ? 3 : 1);
      if (values.length !== needed)
        refuse(
          place,
          `the ${path} of nodes[${node}] has ${count(times.length, 'key')}, which need ${needed} numbers, but there are ${values.length}`,
        );
      return [{ node, path, interpolation, times, values }];
    });
    const label = name ? `"${name}"` : `clip ${index}`;
    findings.push(...keysBeforeZero(tracks, label, name));
    return {
      name: name || null,
      seconds: asTyped(seconds),
      tracks,
      ...readExtras(extras, label, findings),
    };
  });
}
