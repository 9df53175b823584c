import { LATER_MODULES } from '../../../engine/behavior/pet/library.ts';
import { baseName, stemOf } from '../../project/file-names.ts';
import { STAND_INS } from '../stand-ins.ts';

const LONGEST = 48;
/** Windows cannot make a file of such a name, whatever its extension. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** Any text as lower-case words joined by underscores: safe in Lua, in a memory's name and in a path. */
export function identifier(text: string, fallback: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('_').slice(0, LONGEST) ?? fallback;
}

/** `wanted`, or that with the first number that makes it free. */
export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}_${number}`;
  return name;
}

export function speciesIdOf(text: string): string {
  const id = identifier(text, 'pet');
  return DEVICE_NAME.test(id) ? `${id}_pet` : id;
}

/** A file with the name of one of the plugin's own modules would replace it for every species. */
export function moduleNameOf(speciesId: string): string {
  const pluginModules = [...STAND_INS.map(({ name }) => stemOf(baseName(name))), ...LATER_MODULES];
  return pluginModules.includes(speciesId) ? `${speciesId}_graph` : speciesId;
}
