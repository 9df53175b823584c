import { Format, NtExecutable, NtExecutableResource } from 'pe-library';
import { ByteWriter, latin1Bytes } from '../../../formats/binary.ts';
import type { ResourceKey } from '../../../formats/pe/resources.ts';

export interface NewResource {
  type: ResourceKey;
  name: ResourceKey;
  language?: number;
  bytes: Uint8Array;
}

const ALIGNMENT = 0x1000;
const US_ENGLISH = 1033;
const READABLE_DATA = 0x4000_0040;
const { Architecture: UNUSED, BaseRelocation } = Format.ImageDirectoryEntry;

function addSection(
  image: NtExecutable,
  directory: Format.ImageDirectoryEntry,
  name: string,
  bytes: Uint8Array,
): void {
  image.setSectionByEntry(directory, {
    data: new Uint8Array(bytes).buffer,
    info: {
      name,
      virtualSize: bytes.length,
      virtualAddress: 0,
      sizeOfRawData: 0,
      pointerToRawData: 0,
      pointerToRelocations: 0,
      pointerToLineNumbers: 0,
      numberOfRelocations: 0,
      numberOfLineNumbers: 0,
      characteristics: READABLE_DATA,
    },
  });
}

/**
 * A library that holds resources and no code, laid out as the game's are: data, resources,
 * relocations. `paths` go in the data, where a breed names the files that it loads.
 */
export function createContainer(
  resources: readonly NewResource[],
  paths: readonly string[] = [],
): Uint8Array {
  const image = NtExecutable.createEmpty(true, true);
  const { optionalHeader, optionalHeaderDataDirectory: directories } = image.newHeader;
  optionalHeader.fileAlignment = optionalHeader.sizeOfHeaders = ALIGNMENT;

  // The library adds a section only for a directory, so the data borrows one.
  addSection(image, UNUSED, '.data', latin1Bytes(`${paths.join('\0')}\0`));
  directories.set(UNUSED, { virtualAddress: 0, size: 0 });

  const table = NtExecutableResource.from(image);
  table.entries = resources.map(({ type, name, language = US_ENGLISH, bytes }) => ({
    type,
    id: name,
    lang: language,
    codepage: 0,
    bin: new Uint8Array(bytes).buffer,
  }));
  table.outputResource(image);

  // One block, for the first page, of two entries that do nothing.
  const relocations = new ByteWriter();
  relocations.int32(ALIGNMENT, 12, 0);
  addSection(image, BaseRelocation, '.reloc', relocations.finish());
  return new Uint8Array(image.generate());
}
