import type { ClipEvent } from '../../runtime/clips/model.ts';
import { pointsOf, type Keyframe } from './schema.ts';

const LONGEST_NAME = 200;

function namesOf(key: Keyframe): string[] {
  if (key.channel === 'sound' || key.channel === 'particle')
    return pointsOf(key).map(({ effect }) => effect.trim() || key.channel);
  if (key.channel !== 'timeline') return [];
  return pointsOf(key)
    .flatMap(({ script }) => script.split('\n'))
    .map((line) => line.trim().replace(/;$/, ''))
    .filter(Boolean);
}

/** A sound or a particle is named by its effect, and each line of a timeline script by its text. */
export function eventsOf(keys: readonly Keyframe[]): ClipEvent[] {
  return keys
    .flatMap((key) =>
      namesOf(key).map((name) => ({ name: name.slice(0, LONGEST_NAME), time: key.time })),
    )
    .sort((one, other) => one.time - other.time);
}
