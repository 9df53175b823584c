import type { SourceFile } from '../binary.ts';
import {
  DIRECTORY,
  DIRECTORY_BYTES,
  SECTION_HEADER_BYTES,
  endOfSections,
  offsetOf,
  readHeaders,
  sectionOf,
  viewOf,
  type Headers,
} from './headers.ts';
import { readResources, type Resource } from './resources.ts';

interface Image extends Headers {
  bytes: Uint8Array;
}

function same(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

function keyOf({ type, name, language, codepage }: Resource): string {
  return JSON.stringify([type, name, language, codepage]);
}

function resourceFault(
  before: readonly Resource[],
  after: readonly Resource[],
  target: Resource,
  content: Uint8Array,
): string | null {
  const written = new Map(after.map((resource) => [keyOf(resource), resource.bytes]));
  if (after.length !== before.length) return 'the number of resources would change';
  const wrong = before.find((resource) => {
    const bytes = written.get(keyOf(resource));
    return !bytes || !same(bytes, resource.entry === target.entry ? content : resource.bytes);
  });
  return wrong ? `the resource ${wrong.type}/${wrong.name} would read back differently` : null;
}

/** The bytes before the first section, with the fields that may change set to zero. */
function fixedFront({ bytes, fields }: Image, before: Headers): Uint8Array {
  const starts = before.sections.filter(({ size }) => size > 0).map(({ offset }) => offset);
  const front = new Uint8Array(bytes.subarray(0, Math.min(...starts)));
  const blank = (at: number, length = 4): unknown => front.fill(0, at, at + length);
  for (const at of [fields.symbolTable, fields.imageSize, fields.checksum]) blank(at);
  blank(fields.directories + DIRECTORY.resources * DIRECTORY_BYTES + 4);
  blank(fields.directories + DIRECTORY.relocations * DIRECTORY_BYTES);
  for (const directory of [DIRECTORY.resources, DIRECTORY.relocations]) {
    const section = sectionOf(before, directory);
    // Past the name come the two sizes and the two places.
    if (section)
      blank(fields.sectionTable + before.sections.indexOf(section) * SECTION_HEADER_BYTES + 8, 16);
  }
  return front;
}

function relocationsOf(image: Image): Uint8Array {
  const { address = 0, size = 0 } = image.directories[DIRECTORY.relocations] ?? {};
  const offset = offsetOf(image, address);
  return offset === null ? new Uint8Array() : image.bytes.subarray(offset, offset + size);
}

/** Windows loads a file only if its sections follow one another and fill the size that it states. */
function isLoadable({ bytes, fields, sections, sectionAlignment }: Image): boolean {
  const aligned = (size: number): number => Math.ceil(size / sectionAlignment) * sectionAlignment;
  const end = aligned(viewOf(bytes).getUint32(fields.imageSize, true));
  return sections.every(
    ({ address, virtualSize, size }, index) =>
      address + aligned(virtualSize || size) === (sections[index + 1]?.address ?? end) &&
      size <= aligned(virtualSize || size),
  );
}

function layoutFault(before: Image, after: Image): string | null {
  if (!same(fixedFront(before, before), fixedFront(after, before)))
    return 'its headers would change';
  const home = sectionOf(before, DIRECTORY.resources);
  const changed = before.sections.find((section, index) => {
    const { offset, size } = after.sections[index] ?? section;
    const old = before.bytes.subarray(section.offset, section.offset + section.size);
    return section !== home && !same(old, after.bytes.subarray(offset, offset + size));
  });
  if (changed) return `its section ${changed.name} would change`;
  if (!same(relocationsOf(before), relocationsOf(after))) return 'its relocations would change';
  const trailing = (image: Image): Uint8Array => image.bytes.subarray(endOfSections(image));
  if (!same(trailing(before), trailing(after))) return 'the data after its sections would change';
  return isLoadable(before) && !isLoadable(after) ? 'its sections would no longer fit' : null;
}

/** Reads a rewritten file back, and says how it differs from the original with `content` in place of `target`. */
export function faultInRewrite(
  original: SourceFile,
  rewritten: Uint8Array,
  target: Resource,
  content: Uint8Array,
): string | null {
  const result = { name: original.name, bytes: rewritten };
  const imageOf = (file: SourceFile): Image => ({ ...readHeaders(file), bytes: file.bytes });
  return (
    layoutFault(imageOf(original), imageOf(result)) ??
    resourceFault(readResources(original), readResources(result), target, content)
  );
}
