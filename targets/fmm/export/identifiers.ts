import { baseName, stemOf } from '../../../formats/file-names.ts';
import { encodeText } from '../../../formats/text.ts';
import { NOT_ASCII, identifier, needsTransliteration } from '../../lua/identifier.ts';
import { LATER_MODULES } from '../simulation/library.ts';
import { modelId } from '../simulation/species.ts';
import { STAND_INS } from '../stand-ins.ts';

const TAG_LENGTH = 4;
/** Windows cannot make a file of such a name, whatever its extension. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/;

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
