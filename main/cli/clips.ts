import { roleOf } from '../../engine/build/roles.ts';
import { clipPose } from '../../engine/clips/mismatch.ts';
import { strideOf } from '../../engine/clips/strides.ts';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Animator } from '../../runtime/clips/animator.ts';
import { describeSeconds, type Clip, type ClipSet } from '../../runtime/clips/clip-set.ts';
import { morphNames, nodeLabel } from '../../runtime/clips/model.ts';
import { originOf } from '../../runtime/clips/pose.ts';
import { clamp } from '../../runtime/common/collections.ts';
import { count, didYouMean, listOf } from '../../runtime/common/prose.ts';
import { clipsOf, load } from './load.ts';
import type { Report } from './report.ts';

function rounded(value: number, places: number): number {
  return Number(value.toFixed(places)) || 0;
}

/** A name wins over an index, and an exact name over one in another letter case. */
function clipArgument(path: string, set: ClipSet, text: string): Clip {
  const clip =
    set.find(text) ??
    (/^\d+$/.test(text) ? set.clips[Number(text)] : undefined) ??
    set.clips.find(({ key }) => key.toLowerCase() === text.toLowerCase());
  if (clip) return clip;
  const known = set.clips.length > 0 ? `it has ${listOf(set.keys, 12)}` : 'it has none';
  throw new InputError(
    path,
    '--clip',
    `there is no clip "${text}"; ${known}.${didYouMean(text, set.keys)}`,
  );
}

export function describeClips(set: ClipSet): Report & { json: object } {
  const { clips, skeleton, root } = set;
  // Only a gait has one. It is null where there are no feet to measure.
  const groundSpeeds = clips.map((clip) =>
    roleOf(set, clip) === 'gait' ? (strideOf(set, clip)?.speed ?? null) : undefined,
  );
  const width = Math.max(...clips.map(({ key }) => key.length));
  return {
    json: {
      clips: clips.map(({ name, index, seconds, loop, events }) => ({
        name,
        seconds,
        loop,
        events: events.map(({ name: event, time }) => ({ name: event, time })),
        index,
        groundSpeed: groundSpeeds[index],
      })),
      bones: skeleton.nodes.filter(({ isJoint }) => isJoint).length,
      root: root < 0 ? null : nodeLabel(skeleton, root),
      morphs: morphNames(skeleton),
    },
    lines: () => [
      `${count(clips.length, 'clip')}, ${count(skeleton.nodes.length, 'node')}`,
      ...clips.map(({ key, seconds, loop, events, index }) =>
        [
          key.padEnd(width),
          describeSeconds(seconds).padStart(9),
          loop ? 'loop' : 'once',
          ...(groundSpeeds[index] === undefined
            ? []
            : [groundSpeeds[index] ? `ground speed ${groundSpeeds[index]}` : 'no feet to measure']),
          events.map(({ name, time }) => `${name} at ${time}`).join(', '),
        ]
          .join('  ')
          .trimEnd(),
      ),
    ],
  };
}

export async function pose(path: string, options: { clip: string; time: number }): Promise<Report> {
  const set = clipsOf(await load(path));
  const clip = clipArgument(path, set, options.clip);
  const time = clamp(options.time, 0, clip.seconds);
  const posed = clipPose(set, clip, time);
  const worlds = posed.worldMatrices();
  const nodes = set.skeleton.nodes.map(({ name, morphs }, index) => ({
    index,
    name,
    world: [...(worlds[index] ?? [])],
    ...(morphs.length > 0 && { weights: [...(posed.nodes[index]?.weights ?? [])] }),
  }));
  return {
    json: { nodes, time },
    lines: () =>
      nodes.map(({ index }) => {
        const position = originOf(worlds[index]).map((value) =>
          String(rounded(value, 4)).padStart(10),
        );
        return `${String(index).padStart(4)} ${position.join(' ')}  ${nodeLabel(set.skeleton, index)}`;
      }),
  };
}

export interface EventsOptions {
  clip: string;
  seconds: number;
  step: number;
  speed: number;
}

export async function events(path: string, options: EventsOptions): Promise<Report> {
  const { seconds, step, speed } = options;
  const set = clipsOf(await load(path));
  const clip = clipArgument(path, set, options.clip);
  const passes = clip.loop && clip.seconds > 0 ? (seconds * Math.abs(speed)) / clip.seconds : 1;
  if (Math.max(seconds / step, passes * clip.events.length) > LIMITS.traceSteps)
    throw new InputError(
      path,
      '--seconds',
      `that passes the limit of ${count(LIMITS.traceSteps, 'step')} or events`,
    );

  const animator = new Animator(set);
  animator.play(clip.key, { speed, fade: 0 });
  const fired: { name: string; at: number }[] = [];
  // Each time is a multiple of the step, not a sum of steps, which would drift.
  for (let steps = 0; steps === 0 || steps * step < seconds; steps++) {
    const elapsed = steps * step;
    for (const { name, after } of animator.advance(Math.min(elapsed + step, seconds) - elapsed))
      fired.push({ name, at: rounded(elapsed + after, 6) });
  }
  return {
    json: fired,
    lines: () => fired.map(({ name, at }) => `${String(at).padStart(10)}  ${name}`),
  };
}
