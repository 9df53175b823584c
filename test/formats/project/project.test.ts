import { expect, it } from 'vitest';
import { formatOfName, stemOf } from '../../../formats/file-names.ts';
import { readProject, writeProject } from '../../../formats/project/project.ts';

const read = (text: string | Uint8Array) =>
  readProject({ name: 'a.segue.json', bytes: Buffer.from(text) });
const rewritten = (text: string) => Buffer.from(writeProject(read(text))).toString();
const project = (rest: string) => `{"format": "segue-project", "version": 1,\n${rest}}`;

const TIDY = `{
  "format": "segue-project",
  "version": 1,
  "controller": "a.scp",
  "states": {
    "2": { "name": "sitting", "position": [1.5, -2] },
    "10": { "note": "Line\\nbreak" }
  },
  "actions": {},
  "clips": {
    "rise": [9, 5]
  }
}
`;

it('writes keys in one order, a line for each state', () => {
  const jumbled = project(
    '"clips": {"rise": [9, 5]}, "states": {"10": {"note": "Line\\nbreak"}, "2": {"position": [1.5, -2], "name": "sitting"}}, "controller": "a.scp"',
  );
  expect(rewritten(jumbled)).toBe(TIDY);
  expect(rewritten(TIDY)).toBe(TIDY);
});

it('keeps keys that it does not know', () => {
  const extra = { later: { list: [1, { deep: null }] }, states: { 1: { colour: 'red' } } };
  expect(JSON.parse(rewritten(project(JSON.stringify(extra).slice(1, -1))))).toMatchObject(extra);
});

it('reads comments, trailing commas, a BOM and UTF-16', () => {
  const typed = `\ufeff// Mine.\r\n${TIDY.replace('[9, 5]', '[9, 5,],')}`;
  expect([read(typed), read(Buffer.from(typed, 'utf16le'))]).toEqual([read(TIDY), read(TIDY)]);
});

it.each([
  ['is empty', ' ', 'line 1', 'empty'],
  ['is cut short', TIDY.slice(0, 40), 'line 3', 'not valid JSON'],
  ['is other JSON', '{"name": "x"}', 'line 1', 'not a Segue project'],
  ['is newer', TIDY.replace('"version": 1', '"version": 4'), 'line 3, column 14', 'newer Segue'],
  [
    'has a word for a state',
    project('"states": {"two": {}}'),
    'line 2',
    'states.two: expected a number',
  ],
  [
    'has a number for a name',
    project('"actions": {"1": {"name": "12"}}'),
    'line 2, column 27',
    'taken for a number',
  ],
  ['has a negative frame', project('"clips": {"a": [-1, 2]}'), 'line 2, column 17', 'clips.a.0'],
  ['nests without end', project(`"x": ${'['.repeat(50_000)}`), 'line 2', 'limit of 200'],
])('refuses a project that %s', (_, text, place, cause) => {
  expect(() => read(text)).toThrow(new RegExp(`^a\\.segue\\.json: ${place}.*${cause}`));
});

it.each([
  ['a.b/x.scp', 'a.b/x', 'binary'],
  ['x.y.SCP', 'x.y', 'binary'],
  ['x.scp.txt', 'x', 'text'],
  ['x.segue.json', 'x', null],
  ['a.b/x', 'a.b/x', null],
])('takes %s apart', (name, stem, format) => {
  expect([stemOf(name), formatOfName(name)]).toEqual([stem, format]);
});
