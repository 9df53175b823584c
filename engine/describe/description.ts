import type { FrameRange } from '../../runtime/controller/steps.ts';
import type { PostureName } from './stance.ts';

/** A guess at what a state, an action or a run of frames is. */
export interface Description {
  /** For a run of frames, its first. */
  id: number;
  posture: PostureName;
  /** As in "sitting · paw to mouth · lickgroom · 2.1 s". Empty where nothing is known. */
  text: string;
  /** How strongly each holds, from 0 to 1. */
  tags: Readonly<Record<string, number>>;
  /** The files' names, the commonest first. */
  sounds: readonly string[];
  seconds: number;
  /** What a small picture of it shows. */
  frames: readonly FrameRange[];
  /** Things that are alike have these numbers near each other. */
  likeness: Readonly<Record<string, number>>;
  /** It only plays other actions. */
  isContainer?: boolean;
}

export interface Descriptions {
  states: ReadonlyMap<number, Description>;
  actions: ReadonlyMap<number, Description>;
  unused: readonly Description[];
}

export const NO_DESCRIPTIONS: Descriptions = { states: new Map(), actions: new Map(), unused: [] };

export function unlikeness(
  { likeness: one }: Description,
  { likeness: other }: Description,
): number {
  return Object.keys({ ...one, ...other }).reduce(
    (sum, key) => sum + ((one[key] ?? 0) - (other[key] ?? 0)) ** 2,
    0,
  );
}

/** Everyday words, with the parts of tags and sounds' names that they mean. The first fits best. */
const MEANINGS: readonly (readonly [words: string, parts: readonly string[]])[] = [
  ['wash groom lick clean bathe preen', ['groom', 'lick', 'mouth to body', 'paw to mouth']],
  ['sleep nap doze dream snore', ['snor']],
  ['eat chew bite feed food', ['atefood', 'chew', 'chomp', 'swallow', 'gnaw']],
  ['drink lap sip', ['lapwater', 'lap', 'drink']],
  ['sniff smell', ['sniff', 'nose to ground']],
  ['scratch itch flea', ['itch', 'scratch', 'hind leg raised']],
  ['meow miaow bark talk greet call', ['meow', 'bark', 'hello', 'greet', 'yowl']],
  ['angry cross fight growl hiss', ['angry', 'hiss', 'growl', 'scuffle', 'snarl']],
  ['sad cry whine whimper', ['cry', 'whimper', 'whine', 'sigh']],
  ['happy content purr', ['purr', 'cooing']],
  ['scared afraid startle fright', ['scare', 'surprise', 'scream']],
  ['sick cough sneeze vomit', ['heave', 'cough', 'sneez', 'hairball', 'burp']],
  ['hit swipe bat swat', ['swat']],
  ['take carry grab fetch pick', ['grabobject']],
  ['dig bury', ['dighole', 'fillhole']],
  ['jump hop leap pounce', ['jumps']],
  ['run dash gallop', ['runs']],
  ['walk stroll step', ['walks']],
  ['sit seated', ['sitting']],
  ['lie lay rest', ['lying']],
  ['stand', ['standing']],
  ['roll belly', ['on back']],
  ['beg rear', ['upright']],
  ['spin circle', ['turns round', 'turns']],
];

/** From 0 for no match, to about 1. A word may end in -s, -ing or -ed. */
function fitOf({ tags, sounds, isContainer }: Description, word: string): number {
  const strongest = (part: string): number =>
    Math.max(
      0,
      ...Object.entries(tags).map(([tag, weight]) =>
        tag.toLowerCase().includes(part) ? weight : 0,
      ),
    );
  const stem = word.replace(/(?<=...)(es|s|ing|ed)$/, '').replace(/(.)\1$/, '$1');
  const isMeant = (known: string): boolean =>
    [word, stem, `${stem}e`, stem + stem.slice(-1)].includes(known);
  const meant = MEANINGS.find(([words]) => words.split(' ').some(isMeant))?.[1] ?? [];
  const byMeaning = meant.reduce((sum, part, index) => sum + strongest(part) / (2 + 2 * index), 0);
  const isHeard = sounds.some((name) => name.toLowerCase().includes(word));
  const direct = word.length > 2 ? Math.max(strongest(word), isHeard ? 0.05 : 0) : 0;
  // The action that does a thing comes before those that call it.
  return (direct / 2 + byMeaning) * (isContainer ? 0.5 : 1);
}

/** Every word has to fit. Short words, as in "paw to mouth", are passed over. */
export function fitOfText(described: Description, text: string): number {
  const fits = (text.toLowerCase().match(/\S{3,}/g) ?? []).map((word) => fitOf(described, word));
  return fits.length > 0 ? Math.min(...fits) : 0;
}

/** For where there is little room: the text without its posture, unless that is all that it tells. */
export function briefOf({ text }: Description): string {
  return text.replace(/^[^·→]+· (?=\D)/, '');
}
