import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../engine/errors.ts';
import { latin1Bytes } from '../../../formats/binary.ts';
import { checksumOf } from '../../../formats/pe/checksum.ts';
import { DIRECTORY, endOfSections, readHeaders, viewOf } from '../../../formats/pe/headers.ts';
import { RewriteRefusal } from '../../../formats/pe/refusal.ts';
import { readResources, type Resource } from '../../../formats/pe/resources.ts';
import { replaceResource } from '../../../formats/pe/rewrite.ts';
import { faultInRewrite } from '../../../formats/pe/verify.ts';
import { sourceAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { ORANGE_SHORTHAIR, breedFile, signed, withWord } from '../../support/install.ts';

const named = (bytes: Uint8Array) => ({ name: 'x.cat', bytes });
const filler = (length: number) => Uint8Array.from({ length }, (_, at) => (at % 251) + 1);
const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

function scpIn(bytes: Uint8Array): Resource {
  const scp = readResources(named(bytes)).find(({ type }) => type === 'SCP');
  if (!scp) throw new Error('no SCP');
  return scp;
}

function rewritten(bytes: Uint8Array, content: Uint8Array): Uint8Array {
  return replaceResource(named(bytes), scpIn(bytes), content);
}

/** All that a rewrite has to keep. */
function keptOf(bytes: Uint8Array) {
  const headers = readHeaders(named(bytes));
  const { fields, sections, directories } = headers;
  const relocations = directories[DIRECTORY.relocations];
  return {
    others: readResources(named(bytes)).map(({ type, name, language, bytes }) => [
      type,
      name,
      language,
      type !== 'SCP' && hex(bytes),
    ]),
    sections: sections.map(
      ({ name, offset, size }) => name !== '.rsrc' && hex(bytes.subarray(offset, offset + size)),
    ),
    relocationSize: relocations?.size,
    relocationsStartSection: relocations?.address === sections.at(-1)?.address,
    symbols: viewOf(bytes).getUint32(fields.symbolCount, true),
    afterHeaders: hex(
      bytes.subarray(fields.sectionTable + sections.length * 40, sections[0]?.offset),
    ),
    trailing: hex(bytes.subarray(endOfSections(headers))),
  };
}

const storedChecksum = (bytes: Uint8Array): number =>
  viewOf(bytes).getUint32(readHeaders(named(bytes)).fields.checksum, true);

/** With all that pe-library gets wrong: symbols, padded relocations, bound imports and an odd length. */
function awkwardFile(): Uint8Array {
  let bytes: Uint8Array = Buffer.concat([breedFile(), latin1Bytes('symbols')]);
  bytes = withWord(bytes, (fields) => fields.symbolTable, bytes.length - 7);
  bytes = withWord(bytes, (fields) => fields.symbolCount, 3);
  bytes = withWord(bytes, (fields) => fields.checksum, 1);
  bytes = withWord(bytes, (fields) => fields.sectionTable + 2 * 40 + 8, 200);
  return withWord(bytes, (fields) => fields.sectionTable + 3 * 40, 0xb0b0);
}

it('keeps all else, whatever the new size', () => {
  const original = awkwardFile();
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.nat(400), fc.nat(20_000)), { minLength: 1, maxLength: 3 }),
      (sizes) => {
        const result = sizes.reduce((bytes, size) => rewritten(bytes, filler(size)), original);
        expect(hex(scpIn(result).bytes)).toBe(hex(filler(sizes.at(-1) ?? 0)));
        expect(keptOf(result)).toEqual(keptOf(original));
        expect(storedChecksum(result)).toBe(checksumOf(result));
        const { symbolTable } = readHeaders(named(result)).fields;
        expect(viewOf(result).getUint32(symbolTable, true)).toBe(result.length - 7);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

it('changes no byte for the same content, and moves nothing for content that fits', () => {
  const original = awkwardFile();
  expect(hex(rewritten(original, scpIn(original).bytes))).toBe(hex(original));
  const places = (bytes: Uint8Array) => readResources(named(bytes)).map(({ offset }) => offset);
  expect(places(rewritten(original, filler(10)))).toEqual(places(original));
});

it('leaves no section running into the next when the resources pack smaller', () => {
  const result = [30_000, 10, 20].reduce(
    (bytes, size) => rewritten(bytes, filler(size)),
    awkwardFile(),
  );
  const [, resources, relocations] = readHeaders(named(result)).sections;
  expect([resources?.size, relocations?.address]).toEqual([0x1000, 0x3000]);
});

it('does not write over bytes that another resource shares', () => {
  const bytes = breedFile();
  const [lnz, scp] = readResources(named(bytes));
  bytes.copyWithin(lnz?.entry ?? 0, scp?.entry ?? 0, (scp?.entry ?? 0) + 8);
  expect(keptOf(rewritten(bytes, filler(10)))).toEqual(keptOf(bytes));
});

describe('refuses a file', () => {
  it.each([
    ['it is signed', signed(breedFile())],
    [
      '.reloc follows the resources',
      withWord(breedFile(), ({ directories }) => directories + 40, 0),
    ],
    [
      'holds more than resources',
      withWord(breedFile(), ({ directories }) => directories + 8, 0x2800),
    ],
    ['holds more than resources', withWord(breedFile(), ({ entryPoint }) => entryPoint, 0x3000)],
    ['ends before its last section', breedFile().subarray(0, 0x3100)],
    ['mixes up names and numbers', withWord(breedFile(), () => 0x2010, 0x7000_0000)],
  ])('where %s', (cause, bytes) => {
    expect(() => rewritten(bytes, filler(9000))).toThrow(RewriteRefusal);
    expect(() => rewritten(bytes, filler(9000))).toThrow(cause);
  });

  it('with damaged headers, or else rewrites it whole', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0x80, max: 0x1f0 }), fc.nat(255), (at, value) => {
        const bytes = breedFile();
        const target = scpIn(bytes);
        bytes[at] = value;
        try {
          const result = replaceResource(named(bytes), target, filler(9000));
          expect(keptOf(result).others).toEqual(keptOf(bytes).others);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('reading back notices a change to', () => {
  const original = awkwardFile();
  const content = filler(9000);
  const good = rewritten(original, content);
  const { fields, sections } = readHeaders(named(good));
  it.each([
    ['the relocation size', fields.directories + 44, 'headers'],
    ['where the relocations are', fields.directories + 41, 'relocations'],
    ['the size of the image', fields.imageSize + 2, 'no longer fit'],
    ['another section', sections[0]?.offset, 'section .data'],
    ['another resource', readResources(named(good))[0]?.offset, 'LNZ/HV'],
    ['the SCP', scpIn(good).offset, 'SCP/HV'],
    ['the trailing data', good.length - 1, 'after its sections'],
  ])('%s', (_, at, fault) => {
    const bad = good.map((byte, index) => (index === at ? byte ^ 1 : byte));
    expect(faultInRewrite(named(original), bad, scpIn(original), content)).toContain(fault);
  });
});

describe.skipIf(!hasRealData)('the game’s files', () => {
  it.each([5000, 10_600, 11_600, 70_600])('take an SCP of %i bytes', (size) => {
    const { bytes } = sourceAt(ORANGE_SHORTHAIR);
    const result = rewritten(bytes, filler(size));
    expect(hex(scpIn(result).bytes)).toBe(hex(filler(size)));
    expect(keptOf(result)).toEqual({ ...keptOf(bytes), relocationSize: 0xc70 });
  });

  it('agree with our checksum, at an odd length', () => {
    const { bytes } = sourceAt(join(dirname(ORANGE_SHORTHAIR), 'Nosepest.clo'));
    expect([bytes.length % 2, checksumOf(bytes)]).toEqual([1, storedChecksum(bytes)]);
  });
});
