import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';

/** Without what exporters put in front: "Armature|Walk" and "animation.wolf.walk" give "Walk" and "walk". */
export function shortName({ key }: Pick<Clip, 'key'>): string {
  return (
    key
      .replace(/^.*\||^animation\.[^.]*\./, '')
      .replace(/\p{Cc}/gu, ' ')
      .trim() || 'clip'
  );
}

/** The short name, unless another clip has that too. */
export function distinctName({ clips }: ClipSet, clip: Pick<Clip, 'key'>): string {
  const short = shortName(clip);
  const isShared = clips.some(
    (other) => other.key !== clip.key && shortName(other).toLowerCase() === short.toLowerCase(),
  );
  return isShared ? clip.key.replace(/\p{Cc}/gu, ' ').trim() : short;
}

/** "Jump_ToIdle" gives jump, to, idle. */
export function wordsOf(clip: Pick<Clip, 'key'>): string[] {
  return shortName(clip)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(?<=\p{L}{3})2(?=\p{L}{3})/gu, ' to ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

const KINDS = {
  rest: /^(rest|bind|t|a) ?pose$/,
  link: /\bto\b/,
  // "Jump_Idle" and "Attack_Loop" are the part of a move that repeats.
  once: /^(?!.*\b(idle|loop|cycle)$).*\b(attack|bite|punch|kick|hit|hurt|react|death|die|dead|jump|land|spawn|shoot|roar|howl|bark|wave|yes|no|thumbs|lunge|start|stop|enter|exit|up|down)\b/,
  gait: /\b(walk|run|gallop|trot|sprint|jog|sneak|crawl|swim|fly|glide)(n?ing)?\b/,
  loop: /\b(idle|survey|loop|cycle|sleep|sit|lie|rest|stand|hover|fall|breath|danc|eat|graz|look)\w*/,
} as const;

export type NameKind = keyof typeof KINDS;

/** What a clip's name suggests that it is. */
export function kindByName(clip: Pick<Clip, 'key'>): NameKind | undefined {
  const text = wordsOf(clip).join(' ');
  return (Object.keys(KINDS) as NameKind[]).find((kind) => KINDS[kind].test(text));
}

/** The animations that an exported pet's graph adds to its model have names that start with this. */
export const GRAPH_PREFIX = 'graph_';

export function isForPetGraph({ key, animation }: Clip): boolean {
  return animation.blockbench !== undefined && key.startsWith(GRAPH_PREFIX);
}

/** The clip that is a model's plain idle or walk, such as "Walk", "animation.wolf.walk" or "walking". */
export function loopFor({ clips }: ClipSet, name: 'idle' | 'walk'): Clip | undefined {
  const alike = clips.filter(
    (clip) => wordsOf(clip)[0]?.startsWith(name) && kindByName(clip) !== 'link',
  );
  return alike.find((clip) => wordsOf(clip).join() === name) ?? alike[0];
}
