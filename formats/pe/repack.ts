import { NtExecutable, NtExecutableResource } from 'pe-library';
import { LIMITS, megabytes } from '../../engine/limits.ts';
import type { SourceFile } from '../binary.ts';
import {
  DIRECTORY,
  DIRECTORY_BYTES,
  MOST_DIRECTORIES,
  SECTION_HEADER_BYTES,
  endOfSections,
  readHeaders,
  sectionAt,
  sectionOf,
  viewOf,
  type Headers,
  type Section,
} from './headers.ts';
import { RewriteRefusal } from './refusal.ts';
import type { Resource, ResourceTable } from './resources.ts';

const LARGEST_ALIGNMENT = 0x10000;

function isAlignment(value: number): boolean {
  return value > 0 && value <= LARGEST_ALIGNMENT && (value & (value - 1)) === 0;
}

/** Why the resources cannot be given more room, if they cannot. */
function obstacleToGrowing(
  { bytes }: SourceFile,
  headers: Headers,
  home: Section,
  { resources, end, isOrderly }: ResourceTable,
): string | null {
  const { sections, directories, fields } = headers;
  const relocations = sectionOf(headers, DIRECTORY.relocations);
  const follows = ({ address, offset, size }: Section): boolean =>
    address > home.address || (size > 0 && offset > home.offset);
  // Nothing refers to the relocations but their directory, so they alone can move.
  const fixed = sections.find((section) => follows(section) && section !== relocations);
  if (fixed) return `its section ${fixed.name} follows the resources, and cannot be moved`;

  const addresses = [
    viewOf(bytes).getUint32(fields.entryPoint, true),
    ...directories
      .filter((_, index) => index !== DIRECTORY.resources && index !== DIRECTORY.relocations)
      .map(({ address }) => address),
  ];
  const isShared =
    relocations === home ||
    directories[DIRECTORY.resources]?.address !== home.address ||
    addresses.some((address) => (sectionAt(headers, address)?.address ?? -1) >= home.address);
  if (isShared) return `its section ${home.name} holds more than resources, as in a packed program`;

  if (!isOrderly) return 'its table of resources mixes up names and numbers';
  if (end > home.offset + home.size) return `its table of resources runs past ${home.name}`;
  const stray = resources.find(({ entry, offset, bytes: { length } }) => {
    // The library follows the address of an empty one too.
    const start =
      length > 0 ? offset - home.offset : viewOf(bytes).getUint32(entry, true) - home.address;
    return start < 0 || start + length > home.size;
  });
  if (stray) return `the resource ${stray.type}/${stray.name} lies outside ${home.name}`;
  if (endOfSections(headers) > bytes.length) return 'it ends before its last section does';
  if (sections.reduce((sum, { size }) => sum + size, 0) > bytes.length)
    return 'its sections overlap';
  const isUsual =
    isAlignment(headers.fileAlignment) &&
    isAlignment(headers.sectionAlignment) &&
    directories.length === MOST_DIRECTORIES;
  if (!isUsual) return 'its header is of an unusual kind';
  if (resources.reduce((sum, { bytes }) => sum + bytes.length, 0) > LIMITS.gameFileBytes)
    return `its resources pass the limit of ${megabytes(LIMITS.gameFileBytes)}`;
  return null;
}

function repackedByLibrary(
  { bytes }: SourceFile,
  { fields }: Headers,
  target: Resource,
  content: Uint8Array,
): Uint8Array {
  const copy = new Uint8Array(bytes);
  // The library refuses a file that counts any symbols, and the game's files all do.
  viewOf(copy).setUint32(fields.symbolCount, 0, true);
  const executable = NtExecutable.from(copy);
  const table = NtExecutableResource.from(executable);
  table.replaceResourceEntry({
    type: target.type,
    id: target.name,
    lang: target.language,
    codepage: target.codepage,
    bin: new Uint8Array(content).buffer,
  });
  // Unless it may shrink, a section that packs smaller keeps a size that runs into the next.
  table.outputResource(executable, false, true);
  return new Uint8Array(executable.generate());
}

/**
 * The library overwrites the size of the relocations, which is reported to stop the game loading
 * the file, and drops whatever lies between the headers and the sections, such as bound imports.
 * So all that precedes the resources is taken from the original, and only what moved is changed.
 */
function withOriginalFront(
  file: SourceFile,
  before: Headers,
  home: Section,
  repacked: Uint8Array,
): Uint8Array {
  const after = readHeaders({ name: file.name, bytes: repacked });
  const { fields } = before;
  const result = new Uint8Array(repacked);
  const view = viewOf(result);
  result.set(file.bytes.subarray(0, home.offset));
  const takeNew = (at: number, length: number): void =>
    result.set(repacked.subarray(at, at + length), at);
  const shift = (at: number, by: number): void =>
    view.setUint32(at, view.getUint32(at, true) + by, true);

  takeNew(fields.imageSize, 4);
  takeNew(fields.directories + DIRECTORY.resources * DIRECTORY_BYTES, DIRECTORY_BYTES);
  const relocations = sectionOf(before, DIRECTORY.relocations);
  for (const [index, section] of before.sections.entries()) {
    if (section !== home && section !== relocations) continue;
    takeNew(fields.sectionTable + index * SECTION_HEADER_BYTES, SECTION_HEADER_BYTES);
    const moved = (after.sections[index] ?? section).address - section.address;
    if (section === relocations)
      shift(fields.directories + DIRECTORY.relocations * DIRECTORY_BYTES, moved);
  }
  if (view.getUint32(fields.symbolTable, true) >= endOfSections(before))
    shift(fields.symbolTable, endOfSections(after) - endOfSections(before));
  return result;
}

/** Lays all the resources out anew, with `content` in place of `target`. */
export function repack(
  file: SourceFile,
  table: ResourceTable,
  target: Resource,
  content: Uint8Array,
): Uint8Array {
  const headers = readHeaders(file);
  const home = sectionOf(headers, DIRECTORY.resources);
  const obstacle = home && obstacleToGrowing(file, headers, home, table);
  if (!home || obstacle) throw new RewriteRefusal(file.name, obstacle ?? 'it has no resources');
  return withOriginalFront(file, headers, home, repackedByLibrary(file, headers, target, content));
}
