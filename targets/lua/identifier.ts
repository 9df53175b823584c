import anyAscii from 'any-ascii';

const LONGEST = 48;
export const NOT_ASCII = /\P{ASCII}/u;
const OTHER_LETTER_OR_EMOJI = /(?!\p{ASCII})[\p{L}\p{N}\p{Emoji}]/u;

function withoutAccents(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '');
}

/** True if dropping its accents and punctuation is not enough to write a name in ASCII. */
export function needsTransliteration(name: string): boolean {
  const bare = withoutAccents(name);
  return OTHER_LETTER_OR_EMOJI.test(bare) || (NOT_ASCII.test(name) && !/[a-z0-9]/i.test(bare));
}

/** Lower case comes first, or the "Zh" for the capital of "ЖУК" would be taken for a word. */
function transliterated(name: string): string {
  const spaced = name.normalize('NFKC').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return anyAscii(spaced.toLowerCase()).replace(/['`]/g, '');
}

/**
 * Any text as lower-case words joined by underscores: safe in Lua, in a memory's name and in a path.
 * Different texts can give the same words.
 */
export function identifier(text: string, fallback: string): string {
  const words = (needsTransliteration(text) ? transliterated(text) : withoutAccents(text))
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('_').slice(0, LONGEST) ?? fallback;
}
