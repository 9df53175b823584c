import anyAscii from 'any-ascii';
import { baseName, stemOf } from '../../../formats/file-names.ts';
import { encodeText } from '../../../formats/text.ts';
import { LATER_MODULES } from '../simulation/library.ts';
import { modelId } from '../simulation/species.ts';
import { STAND_INS } from '../stand-ins.ts';

const LONGEST = 48;
const TAG_LENGTH = 4;
/** Windows cannot make a file of such a name, whatever its extension. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/;
const NOT_ASCII = /\P{ASCII}/u;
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
 * Different texts can give the same words, so an id that has to be distinct comes from `IdRegistry`.
 */
export function identifier(text: string, fallback: string): string {
  const words = (needsTransliteration(text) ? transliterated(text) : withoutAccents(text))
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('_').slice(0, LONGEST) ?? fallback;
}

/** Adds a short FNV-1a hash of `meaning`. Users' files hold these ids, so the hash must never change. */
export function tagged(id: string, meaning: readonly string[]): string {
  let hash = 0x811c9dc5;
  for (const byte of encodeText(JSON.stringify(meaning))) hash = Math.imul(hash ^ byte, 0x01000193);
  return `${id}_${(hash >>> 0).toString(36).padStart(TAG_LENGTH, '0').slice(-TAG_LENGTH)}`;
}

/** `wanted`, or that with the first number that makes it free. */
export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

/** A transliterated name is tagged, because 猫 and 毛 are both "mao" and may share a server. */
export function speciesIdOf(name: string): string {
  const id = identifier(name, 'pet');
  if (needsTransliteration(name)) return tagged(id, [name.normalize()]);
  return DEVICE_NAME.test(id) ? `${id}_pet` : id;
}

/** A new pet's file name, without `.pet.yml`. An ASCII name keeps its dots and dashes, as a model's id does. */
export function speciesFileStemOf(name: string): string {
  return NOT_ASCII.test(name) ? speciesIdOf(name) : modelId(name).replace(/^\.+/, '_');
}

/** A file with the name of one of the plugin's own modules would replace it for every species. */
export function moduleNameOf(speciesId: string): string {
  const pluginModules = [...STAND_INS.map(({ name }) => stemOf(baseName(name))), ...LATER_MODULES];
  return pluginModules.includes(speciesId) ? `${speciesId}_graph` : speciesId;
}
