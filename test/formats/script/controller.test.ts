import { describe, expect, it } from 'vitest';
import { parseController } from '../../../formats/script/parse-controller.ts';
import { printController } from '../../../formats/script/print-controller.ts';
import { action, link } from '../../support/controllers.ts';

const HEADER = 'scp 1\nstates 4\nneutral 3\nwildcard 0\n';
const TEXT = `# A café cat.
${HEADER}
state 1 standing
# The only other pose.
state 2 "à table"

clip rise 5..9

# Calls one that is named below.
action 0 from standing to standing
  dialogRole 1
  script
    # Twice.
    play sit 2
  script

action 7 sit from standing to "à table" flagged
  script
    clip rise

# The end.
`;

const parse = (content: string | Uint8Array) =>
  parseController({ name: 'a.scp.txt', bytes: Buffer.from(content) });

it('reads actions, names and fields', () => {
  const { controller, labels } = parse(TEXT);
  expect(controller).toEqual({
    stateCount: 4,
    neutral: 3,
    wildcard: 0,
    actions: [
      { ...action(0, 1, 1, '# Twice.\nplay 7 2', ''), fields: { dialogRole: 1 } },
      link(7, 1, 2, 'frames 5..9'),
    ],
  });
  expect(labels).toEqual({
    states: { 1: { name: 'standing' }, 2: { name: 'à table' } },
    actions: { 7: { name: 'sit' } },
    clips: { rise: [5, 9] },
  });
});

it('prints it back as it was, comments included', () => {
  expect(printController(parse(TEXT))).toBe(TEXT);
});

it('keeps the comment above an action that was deleted', () => {
  const text = parse(TEXT);
  expect(printController({ ...text, controller: { ...text.controller, actions: [] } })).toContain(
    '# Calls one',
  );
});

it('prints numbers for names that would not read back', () => {
  const text = parse(TEXT);
  const labels = {
    states: { 1: { name: 'same' }, 2: { name: 'SAME' } },
    actions: { 0: { name: 'from' }, 99: { name: 'absent' } },
    clips: {},
  };
  expect(parse(printController({ ...text, labels })).controller).toEqual(text.controller);
});

describe('as other programs save it', () => {
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');

  it.each([
    ['a BOM', `\ufeff${TEXT}`],
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['CR', TEXT.replaceAll('\n', '\r')],
    ['tabs', TEXT.replaceAll('  ', '\t')],
    ['spaces at line ends', TEXT.replaceAll('\n', ' \t\n')],
    ['no last line end', TEXT.trimEnd()],
    ['a final Ctrl+Z', `${TEXT}\x1a`],
    ['UTF-16', utf16(`\ufeff${TEXT}`)],
    ['big-endian UTF-16', utf16(`\ufeff${TEXT}`).swap16()],
  ])('reads the same with %s', (_, content) => {
    expect(parse(content)).toEqual(parse(TEXT));
  });
});

it.each([
  ['', 'line 1, column 1', 'empty'],
  ['Dear diary', 'line 1, column 1', 'Not controller text'],
  ['scp 2', 'line 1, column 5', 'newer Segue'],
  ['scp 1\nstates 4', 'line 1, column 1', '"neutral <number>" is missing'],
  ['scp 1\nstates 65536', 'line 2, column 8', '65535'],
  [`${HEADER}states 5`, 'line 5, column 1', 'given twice'],
  [`${HEADER}actoin 1`, 'line 5, column 1', 'Did you mean "action"'],
  [`${HEADER}banner "Hello"`, 'line 5, column 8', 'starts with PFM'],
  [`${HEADER}state 1 a\nstate 2 A`, 'line 6, column 9', 'already named'],
  [`${HEADER}state 1 a\nstate 1 b`, 'line 6, column 9', 'already has the name "a"'],
  [`${HEADER}clip a 1..2\nclip a 3..4`, 'line 6, column 6', 'already named'],
  [`${HEADER}action 0 from nowhere to 1`, 'line 5, column 15', 'No state is named'],
  [`${HEADER}action 0 from 1 to 1 flaged`, 'line 5, column 22', 'end of the line'],
  [`${HEADER}action 0 from 1 to 1\n  frames 1..2`, 'line 6, column 3', 'under a "script" line'],
  [`${HEADER}action 0 from 1 to 1\n  dialogRole 65536`, 'line 6, column 14', 'out of range'],
  [
    `${HEADER}action 0 from 1 to 1\n  dialogRole 1\n  dialogRole 3`,
    'line 7, column 1',
    'given twice',
  ],
  [
    `${HEADER}action 0 from 1 to 1\r\n  script\r\n    play nobody`,
    'line 7, column 10',
    'No action is named',
  ],
])('refuses %j', (text, place, cause) => {
  expect(() => parse(text)).toThrow(new RegExp(`^a\\.scp\\.txt: ${place}: .*${cause}`));
});

it('refuses text past the size limit', () => {
  expect(() => parse(new Uint8Array(32 * 1024 * 1024 + 1))).toThrow('32 MB');
});
