import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { valuesOf } from '../../../../targets/fmm/species/edit.ts';
import { readSpecies } from '../../../../targets/fmm/species/read.ts';
import { newSpecies } from '../../../../targets/fmm/species/write.ts';
import { hostileText, settingValue } from './arbitraries.ts';

test('a new species is tidy', () => {
  const modules = [
    { name: 'stay' },
    { name: 'campfire', settings: { ring: 1, blocks: ['A', 'on'] } },
  ];
  expect(
    newSpecies({ model: 'fox', name: 'No', locomotion: 'GROUNDED', modules, comment: 'One\nTwo' }),
  ).toBe(`# One
# Two
name: "No"
model: fox
locomotion: GROUNDED

behaviors:
  - stay
  - campfire:
      ring: 1
      blocks: [A, "on"]
`);
});

test('no modules does not mean the defaults', () => {
  const text = newSpecies({ model: 'fox', locomotion: 'FLYING', modules: [] });
  expect(readSpecies({ name: 'fox.pet.yml', text }).species.behaviors).toEqual([]);
});

test('any name, comment and setting reads back, also by another YAML 1.1 schema', () => {
  fc.assert(
    fc.property(hostileText, hostileText, settingValue, (name, comment, value) => {
      const modules = [{ name: 'on', settings: { no: value } }];
      const text = newSpecies({ model: name, name, locomotion: 'FLYING', modules, comment });
      expect(readSpecies({ name: 'a.pet.yml', text })).toMatchObject({
        species: { model: name },
        problems: [],
      });
      expect(valuesOf(text)(['behaviors', 0, 'on', 'no'])).toEqual(value);
      expect(parse(text, { version: '1.1' })).toEqual({
        name,
        model: name,
        locomotion: 'FLYING',
        behaviors: [{ on: { no: value } }],
      });
    }),
    { seed: 1, numRuns: 200 },
  );
});
