import { LIMITS } from '../../engine/limits.ts';
import { errorAt, requireBytes, type SourceFile } from '../binary.ts';
import { DIRECTORY, offsetOf, readHeaders, viewOf } from './headers.ts';

/** Petz names its types, such as SCP; Windows numbers its own. */
export type ResourceKey = string | number;

export interface Resource {
  type: ResourceKey;
  name: ResourceKey;
  language: ResourceKey;
  codepage: number;
  /** Where its address and size are given in the file. */
  entry: number;
  /** Where the bytes are in the file. */
  offset: number;
  /** A view of the file's bytes, not a copy. */
  bytes: Uint8Array;
}

export interface ResourceTable {
  resources: Resource[];
  /** Past the last byte of the tables, names and entries. */
  end: number;
  /** Each table has its named entries first, and counts them rightly. */
  isOrderly: boolean;
}

const HIGH_BIT = 0x8000_0000;
const LONGEST_NAME = 1024;

/**
 * Lists the resources in the order of the file's own table.
 * pe-library's reader trusts every count and offset, copies every resource and refuses the
 * game's files, so it only ever sees a file that has passed here.
 */
export function readResources(file: SourceFile): Resource[] {
  return readResourceTable(file).resources;
}

export function readResourceTable(file: SourceFile): ResourceTable {
  const headers = readHeaders(file);
  const address = headers.directories[DIRECTORY.resources]?.address;
  if (!address) return { resources: [], end: 0, isOrderly: true };
  const root = offsetOf(headers, address);
  if (root === null)
    throw errorAt(file, headers.fields.directories, 'the table of resources is in no section');
  const view = viewOf(file.bytes);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const entriesRead = { type: 0, name: 0, language: 0 };
  let [end, isOrderly] = [root, true];

  const requireInTable = (at: number, length: number, what: string): void => {
    requireBytes(file, at, length, what);
    end = Math.max(end, at + length);
  };

  const keyOf = (word: number): ResourceKey => {
    if (word < HIGH_BIT) return word;
    const at = root + word - HIGH_BIT;
    requireInTable(at, 2, 'a resource name');
    if (u16(at) > LONGEST_NAME)
      throw errorAt(file, at, `a resource name is over ${LONGEST_NAME} characters long`);
    requireInTable(at + 2, u16(at) * 2, 'a resource name');
    return String.fromCharCode(...Array.from({ length: u16(at) }, (_, n) => u16(at + 2 + n * 2)));
  };

  const entriesAt = (at: number, level: keyof typeof entriesRead): [ResourceKey, number][] => {
    requireInTable(at, 16, 'a table of resources');
    const count = u16(at + 12) + u16(at + 14);
    requireInTable(at + 16, count * 8, 'a table of resources');
    // Tables can be shared, so a tiny file could otherwise list billions.
    entriesRead[level] += count;
    if (entriesRead[level] > LIMITS.resources)
      throw errorAt(file, at, `the limit is ${LIMITS.resources.toLocaleString('en')} resources`);
    return Array.from({ length: count }, (_, index) => {
      const entry = at + 16 + index * 8;
      const target = u32(entry + 4);
      if (target < HIGH_BIT !== (level === 'language'))
        throw errorAt(file, entry, 'the table of resources is not three levels deep');
      isOrderly &&= u32(entry) >= HIGH_BIT === index < u16(at + 12);
      return [keyOf(u32(entry)), root + (target % HIGH_BIT)];
    });
  };

  const dataAt = (at: number, what: string): Omit<Resource, 'type' | 'name' | 'language'> => {
    requireInTable(at, 16, `the entry of ${what}`);
    const size = u32(at + 4);
    const offset = size === 0 ? 0 : offsetOf(headers, u32(at));
    if (offset === null) throw errorAt(file, at, `${what} is in no section`);
    requireBytes(file, offset, size, what);
    const bytes = file.bytes.subarray(offset, offset + size);
    return { codepage: u32(at + 8), entry: at, offset, bytes };
  };

  const resources = entriesAt(root, 'type').flatMap(([type, names]) =>
    entriesAt(names, 'name').flatMap(([name, languages]) =>
      entriesAt(languages, 'language').map(([language, at]) => ({
        type,
        name,
        language,
        ...dataAt(at, `resource ${type}/${name}`),
      })),
    ),
  );
  return { resources, end, isOrderly };
}
