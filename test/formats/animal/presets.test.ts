import { expect, test } from 'vitest';
import { readPresets, writePreset, type Preset } from '../../../formats/animal/presets.ts';
import { encodeText } from '../../../formats/text.ts';
import { DEFAULT_CONFIG } from '../../../runtime/animal/config.ts';

const WOLF: Preset = { id: 'wolf', config: { diet: 'carnivore', runSpeed: 9 } };
const DEER: Preset = { id: 'deer', config: {} };

function read(text: string): Preset[] {
  return readPresets({ name: 'zoo.json', bytes: encodeText(text) });
}

test.each([
  ['one document', { ...WOLF, note: 'ignored' }, [WOLF]],
  ['a list', [WOLF, DEER], [WOLF, DEER]],
  ['a collection', { hooks: [], animal_behavior_presets: [WOLF, DEER] }, [WOLF, DEER]],
])('it reads %s', (_, value, presets) => {
  expect(read(JSON.stringify(value))).toStrictEqual(presets);
});

test('it reads a file as Windows editors and people leave it', () => {
  expect(read('\ufeff// tame\r\n{ "id": "deer", "config": {}, }\r\n')).toEqual([DEER]);
});

test.each([
  ['', /line 1: the file is empty/],
  ['{\n"id": ', /line 2.*not valid JSON/],
  ['3', /line 1.*expected a preset/],
  ['{ "config": {} }', /id: a preset needs a name/],
  ['[\n{ "id": "a" }]', /0.config: a preset needs an object of settings/],
  ['{ "id": "a", "config": {\n"runspeed": 9 } }', /line 2.*Did you mean "runSpeed"/],
  ['[{ "id": "a", "config": {\n\n"walkSpeed": 7 } }]', /line 3.*at most runSpeed \(6\)/],
  ['{ "animal_behavior_presets": [{ "id": "a", "config": {\n"seed": "7" } }] }', /line 2.*not "7"/],
  ['{ "animal_behavior_presets": {} }', /expected a list of presets/],
  ['[{ "id": "a", "config": {} },\n{ "id": "a", "config": {} }]', /line 2.*"a" is used twice/],
])('%j is refused with its place and cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
  expect(() => read(text)).toThrow(/^zoo\.json: /);
});

test('it writes only what differs from the defaults, and reads it back', () => {
  const bytes = writePreset({ id: 'wolf', config: { ...DEFAULT_CONFIG, ...WOLF.config } });
  expect(new TextDecoder().decode(bytes)).toBe(
    '{\n  "id": "wolf",\n  "config": {\n    "diet": "carnivore",\n    "runSpeed": 9\n  }\n}\n',
  );
  expect(readPresets({ name: 'wolf.json', bytes })).toEqual([WOLF]);
});

test('it does not write settings that it would refuse to read', () => {
  expect(() => writePreset({ id: 'a', config: { runSpeed: 1 } })).toThrow('at most runSpeed');
});
