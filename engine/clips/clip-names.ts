import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { memoize } from '../../runtime/common/collections.ts';
import { shortName } from '../controller/names.ts';

/** The short name, unless another clip has that too. */
export function distinctName({ clips }: ClipSet, clip: Pick<Clip, 'key'>): string {
  const short = shortName(clip);
  const isShared = clips.some(
    (other) => other.key !== clip.key && shortName(other).toLowerCase() === short.toLowerCase(),
  );
  return isShared ? clip.key.replace(/\p{Cc}/gu, ' ').trim() : short;
}

/** "Jump_ToIdle2" gives jump, to, idle, 2. */
export function wordsOf(clip: Pick<Clip, 'key'>): string[] {
  return (
    shortName(clip)
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .replace(/(?<=\p{L}{3})2(?=\p{L}{3})/gu, ' to ')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []
  );
}

/** Matches any of these words, and its forms in -s, -ed and -ing. */
function anyOf(words: string): RegExp {
  const stems = words
    .split(' ')
    .map((word) => word.replace(/e$/, 'e?').replace(/([bgmnpt])$/, '$1$1?'));
  return new RegExp(`\\b(${stems.join('|')})(s|e?d|ing)?\\b`);
}

const AFLOAT = anyOf('swim fly flight glide');
export const PLAIN_GAIT = anyOf('walk run gallop trot canter sprint jog move');

/** In order: of two that a name has, as "Idle_HitReact" and "Run_Shoot" do, the earlier counts. */
const KINDS = {
  rest: /^(rest|bind|t|a|ref|reference) ?pose$/,
  death: anyOf('death die dying dead killed defeat'),
  link: /\S to \S|^(get|stand|sit|lie|lay|wake|crouch)\w* (up|down)\b|^(down|up)\b|\b(start|stop|enter|exit)\b/,
  hit: anyOf(
    'hit hurt react reaction hitreact hitrecieve hitreceive gethit damage flinch stagger impact pain',
  ),
  jump: anyOf('jump leap land fall hop airborne'),
  gait: new RegExp(
    [PLAIN_GAIT, AFLOAT, anyOf('sneak crawl strafe limp slither')]
      .map(({ source }) => source)
      .join('|'),
  ),
  attack: anyOf(
    'attack atk bite punch kick slash stab swing strike shoot cast headbutt lunge melee swipe smash claw sting throw combo',
  ),
  gesture: anyOf(
    'spawn roar howl bark wave yes no thumbs interact roll dodge cheer taunt greet bow victory pickup grab duck',
  ),
  idle: anyOf('idle survey inactive stand sleep sit lie rest hover wait crouch'),
  loop: anyOf('loop cycle breathe dance eat graze drink look guard'),
};

export type NameKind = keyof typeof KINDS;

/** What a clip's name suggests that it is. */
export function kindByName(clip: Pick<Clip, 'key'>): NameKind | undefined {
  const text = wordsOf(clip).join(' ');
  return (Object.keys(KINDS) as NameKind[]).find((kind) => KINDS[kind].test(text));
}

/** Words that do not set a clip apart from the plain one of its kind. */
const FILLER =
  /^(neutral|default|normal|base|basic|main|stand(ing)?|breath(e|ing)?|loop|cycle|anim|animation|action|forwards?|fwd|f|in|place|inplace|rm|root|motion|0*[01]|a)$/;

/** The words that all of a model's clips have, such as the species in "Rat_Walk". */
const sharedWords = memoize(({ clips }: ClipSet): string[] => {
  const [first = [], ...others] = clips.filter(({ animation }) => !animation.isMade).map(wordsOf);
  const isShared = (word: string): boolean =>
    others.length > 0 && others.every((words) => words.includes(word));
  return first.filter((word) => isShared(word) && !kindByName({ key: word }));
});

/** The words that say what a clip is, without filler or its species. */
export function tellingWords(set: ClipSet, clip: Clip): string[] {
  return wordsOf(clip).filter((word) => !FILLER.test(word) && !sharedWords(set).includes(word));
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

export function gaitByName(clip: Pick<Clip, 'key'>): 'on foot' | 'afloat' | undefined {
  if (kindByName(clip) !== 'gait') return undefined;
  return AFLOAT.test(wordsOf(clip).join(' ')) ? 'afloat' : 'on foot';
}
