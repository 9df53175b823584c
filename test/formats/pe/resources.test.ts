import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../engine/errors.ts';
import { latin1Bytes, latin1Text } from '../../../formats/binary.ts';
import { resourceOf } from '../../../formats/pe/extract.ts';
import { viewOf } from '../../../formats/pe/headers.ts';
import { scpPathsNamedIn } from '../../../formats/pe/named-files.ts';
import { withFileNames } from '../../../formats/pe/names.ts';
import { readResources } from '../../../formats/pe/resources.ts';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { CAT_BREEDS, sourceAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { ORANGE_SHORTHAIR, breedFile, textResource } from '../../support/install.ts';

const read = (bytes: Uint8Array) => readResources({ name: 'x.cat', bytes });
const TABLE = 0x2000;

it('lists named and numbered resources', () => {
  const resources = read(breedFile());
  expect(resources.map(({ type, name }) => [type, name])).toEqual([
    ['LNZ', 'HV'],
    ['SCP', 'HV'],
    ['WAV', 'SQUEAK'],
    [10, 1003],
  ]);
  expect(latin1Text(resourceOf({ name: '', bytes: breedFile() }, 'squeak.WAV').bytes)).toBe(
    'SQUEAK',
  );
});

it('gives each a name of its own that cannot lead out of the file', () => {
  const bytes = createContainer([
    textResource('SCP', '..\\UP/X'),
    { ...textResource('SCP', 'A'), language: 1031 },
    textResource('SCP', 'A'),
  ]);
  expect(withFileNames(read(bytes)).map(({ fileName }) => fileName)).toEqual([
    '..%5cUP%2fX.scp',
    'A.scp',
    'A@1033.scp',
  ]);
});

describe('a broken file', () => {
  const changed = (change: (view: DataView) => void): Uint8Array => {
    const bytes = breedFile();
    change(viewOf(bytes));
    return bytes;
  };
  const sharedTables = changed((view) => {
    // Each of 150 types leads to the same 150 names.
    for (const [table, target] of [
      [0, 1300],
      [1300, 2600],
    ] as const) {
      view.setUint32(TABLE + table + 12, 150, true);
      for (let entry = 0; entry < 150; entry++) {
        view.setUint32(TABLE + table + 16 + entry * 8, entry, true);
        view.setUint32(TABLE + table + 20 + entry * 8, 0x8000_0000 + target, true);
      }
    }
    view.setUint32(TABLE + 2600 + 12, 0, true);
  });

  it.each([
    ['is empty', new Uint8Array(), /the file is empty/],
    ['is text', latin1Bytes('hello'), /byte 0 .*not a game file/],
    ['is cut', breedFile().subarray(0, TABLE + 20), /would run to byte/],
    ['is 16-bit', changed((view) => view.setUint16(0x80, 0x454e, true)), /16-bit/],
    [
      'has a table that holds itself',
      changed((view) => view.setUint32(TABLE + 20, 0x8000_0000, true)),
      /not three levels deep/,
    ],
    ['lists too much', sharedTables, /the limit is 20,000 resources/],
  ])('that %s is named, with the place and the cause', (_, bytes, cause) => {
    expect(() => read(bytes)).toThrow(/^x\.cat: byte \d+/);
    expect(() => read(bytes)).toThrow(cause);
  });

  it('never fails in any other way', () => {
    const place = fc.oneof(fc.nat(0x200), fc.integer({ min: TABLE, max: TABLE + 0x180 }));
    fc.assert(
      fc.property(fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 6 }), (damage) => {
        const bytes = breedFile();
        for (const [at, value] of damage) bytes[at] = value;
        try {
          read(bytes);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

it.skipIf(!hasRealData)('reads the Orange Shorthair', () => {
  const file = sourceAt(ORANGE_SHORTHAIR);
  expect(readResources(file)).toHaveLength(66);
  expect(resourceOf(file, 'or.scp').bytes).toEqual(sourceAt(CAT_BREEDS[2] ?? '').bytes);
  expect(scpPathsNamedIn(file)).toEqual([
    '\\ptzfiles\\cat\\cat.scp',
    '\\ptzfiles\\cat\\or\\or.scp',
  ]);
});
