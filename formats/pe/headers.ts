import { errorAt, latin1Text, requireBytes, type SourceFile } from '../binary.ts';

export interface Section {
  name: string;
  address: number;
  virtualSize: number;
  offset: number;
  size: number;
}

export interface Directory {
  address: number;
  size: number;
}

/** The places of header fields, counted from the start of the file. */
export interface FieldOffsets {
  symbolTable: number;
  symbolCount: number;
  entryPoint: number;
  imageSize: number;
  checksum: number;
  directories: number;
  sectionTable: number;
}

export interface Headers {
  fields: FieldOffsets;
  sectionAlignment: number;
  fileAlignment: number;
  directories: Directory[];
  sections: Section[];
}

export const DIRECTORY = { resources: 2, certificate: 4, relocations: 5 } as const;
export const DIRECTORY_BYTES = 8;
export const SECTION_HEADER_BYTES = 40;

export const MOST_DIRECTORIES = 16;
const MOST_SECTIONS = 96;
/** Where the optional header's table of directories starts, by the header's magic number. */
const DIRECTORIES_AT: Record<number, number> = { 0x10b: 96, 0x20b: 112 };

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Every Windows program or library starts with "MZ", whatever its extension. */
export function looksLikeGameFile(start: Uint8Array): boolean {
  return start[0] === 0x4d && start[1] === 0x5a;
}

export function readHeaders(file: SourceFile): Headers {
  const view = viewOf(file.bytes);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const text = (at: number, length: number): string =>
    latin1Text(file.bytes.subarray(at, at + length));

  if (file.bytes.length > 0 && !looksLikeGameFile(file.bytes))
    throw errorAt(file, 0, 'this is not a game file: those start with "MZ"');
  requireBytes(file, 0, 64, 'the DOS header');
  const signature = u32(0x3c);
  const optional = signature + 24;
  requireBytes(file, signature, 26, 'the PE header');
  if (text(signature, 2) === 'NE')
    throw errorAt(file, signature, 'this is a 16-bit program, as in Dogz 1 and Catz 1');
  if (text(signature, 4) !== 'PE\0\0') throw errorAt(file, signature, 'there is no PE header');
  const tableAt = DIRECTORIES_AT[u16(optional)];
  if (tableAt === undefined) throw errorAt(file, optional, 'the header is neither PE32 nor PE32+');

  const optionalBytes = u16(signature + 20);
  const sectionTable = optional + optionalBytes;
  const sectionCount = u16(signature + 6);
  if (optionalBytes < tableAt) throw errorAt(file, signature + 20, 'the PE header is too short');
  if (sectionCount > MOST_SECTIONS)
    throw errorAt(
      file,
      signature + 6,
      `there are ${sectionCount} sections; the limit is ${MOST_SECTIONS}`,
    );
  requireBytes(file, sectionTable, sectionCount * SECTION_HEADER_BYTES, 'the table of sections');
  const directoryCount = Math.min(
    u32(optional + tableAt - 4),
    Math.floor((optionalBytes - tableAt) / DIRECTORY_BYTES),
    MOST_DIRECTORIES,
  );
  return {
    fields: {
      symbolTable: signature + 12,
      symbolCount: signature + 16,
      entryPoint: optional + 16,
      imageSize: optional + 56,
      checksum: optional + 64,
      directories: optional + tableAt,
      sectionTable,
    },
    sectionAlignment: u32(optional + 32),
    fileAlignment: u32(optional + 36),
    directories: Array.from({ length: directoryCount }, (_, index) => {
      const at = optional + tableAt + index * DIRECTORY_BYTES;
      return { address: u32(at), size: u32(at + 4) };
    }),
    sections: Array.from({ length: sectionCount }, (_, index) => {
      const at = sectionTable + index * SECTION_HEADER_BYTES;
      return {
        name: text(at, 8).replaceAll('\0', ''),
        virtualSize: u32(at + 8),
        address: u32(at + 12),
        size: u32(at + 16),
        offset: u32(at + 20),
      };
    }),
  };
}

/** The section whose bytes in the file are loaded at `address`. */
export function sectionAt({ sections }: Headers, address: number): Section | undefined {
  return sections.findLast(
    (section) => address >= section.address && address < section.address + section.size,
  );
}

export function offsetOf(headers: Headers, address: number): number | null {
  const section = sectionAt(headers, address);
  return section ? section.offset + address - section.address : null;
}

/** Where the sections end in the file. What follows, such as debug data, is never loaded. */
export function endOfSections({ sections }: Headers): number {
  return Math.max(0, ...sections.map(({ offset, size }) => (size > 0 ? offset + size : 0)));
}

export function sectionOf(headers: Headers, directory: number): Section | undefined {
  const address = headers.directories[directory]?.address;
  return address ? sectionAt(headers, address) : undefined;
}
