import { describe, expect, it, vi } from 'vitest';
import { NO_NAMES, NO_NAMES_ON_MODEL } from '../../../engine/controller/names.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { parseController } from '../../../formats/script/parse-controller.ts';
import { StepTally, parseScript } from '../../../formats/script/parse-script.ts';
import { printController } from '../../../formats/script/print-controller.ts';

// Small limits keep the texts that pass them small.
vi.mock('../../../engine/limits.ts', async (original) => {
  const actual = await original();
  const small = {
    scriptParts: 2000,
    namedClips: 100,
    states: 100,
    actions: 100,
    scpBytes: 100_000,
    textBytes: 100_000,
  };
  return { ...actual, LIMITS: { ...actual.LIMITS, ...small } };
});

const HEADER = 'scp 1\nstates 4\nneutral 3\nwildcard 0\n';
const parse = (text: string) =>
  parseController({ name: 'a.scp.txt', bytes: Buffer.from(HEADER + text) });
const actionOf = (id: number, steps: string) =>
  `action ${id} from 1 to 1\n  script\n${steps.replace(/^/gm, '    ')}\n`;
const repeated = (length: number, piece: (index: number) => string) =>
  Array.from({ length }, (_, index) => piece(index)).join('');

describe('steps that are spelt alike are one object', () => {
  it.each([
    ['one-digit steps', '1\n2\n'],
    ['one long line', '1 2 '],
    ['holds', 'frame 1 x3\nframe 2 x2\n'],
    ['random values', 'cue 1..2\nplay (1..2)..3\n'],
    ['comments', '# one\n# two\n'],
  ])('%s, in all the actions of a text', (_, pair) => {
    const { controller } = parse(repeated(5, (id) => actionOf(id, pair.repeat(100))));
    const steps = controller.actions.flatMap(({ scripts }) => scripts[0].steps);
    expect(steps.length).toBeGreaterThanOrEqual(1000);
    expect(new Set(steps).size).toBe(2);
  });

  it('in all the scripts of a project', () => {
    const tally = new StepTally();
    const read = () => parseScript('clip walk fade 0.5', NO_NAMES_ON_MODEL, tally).script.steps[0];
    expect(read()).toBe(read());
  });

  it('but blocks keep their own steps, and a comment its place', () => {
    const { steps } = parseScript('loop 2\n  1 # a\nloop 2\n  # a\n  2', NO_NAMES).script;
    expect(steps).toMatchObject([
      { body: [{ frame: 1 }, { text: 'a', trailing: true }] },
      { body: [{ text: 'a', trailing: false }, { frame: 2 }] },
    ]);
  });
});

it('keeps the order of a script too long to be collected in one piece', () => {
  const text = actionOf(
    0,
    repeated(9, (frame) => `frame ${frame} x999\n`) +
      repeated(4200, (at) => `frames 0..${at % 7}\n`),
  );
  const parsed = parse(text);
  expect(parsed.controller.actions[0].scripts[0].steps).toHaveLength(9 * 999 + 4200);
  expect(printController(parsed)).toBe(`${HEADER}\n${text.trimEnd()}\n`);
});

describe('what cannot be shared has a limit', () => {
  it.each([
    [
      'steps',
      actionOf(
        0,
        repeated(2001, (at) => `${at} `),
      ),
    ],
    [
      'random values',
      actionOf(
        0,
        repeated(100, (at) => `cue ${'rand2 rand2 1 2 '.repeat(10)}${at}\n`),
      ),
    ],
    [
      'fewer steps, after long holds',
      actionOf(0, '1 x999\n'.repeat(15) + repeated(600, (at) => `${at} `)),
    ],
    ['blocks', actionOf(0, 'loop 1\n  1\n'.repeat(2001))],
    ['scripts', `action 0 from 1 to 1\n${'  script\n'.repeat(2001)}`],
    ['comments outside scripts', repeated(2001, (at) => `# ${at}\n`)],
  ])('%s', (_, text) => expect(() => parse(text)).toThrow(/line \d+.*limit of 2,000 parts/));

  it.each([
    ['the bones of a mask', `clip a mask (${'b '.repeat(2001)})`],
    ['the options of clips', repeated(700, (at) => `clip a fade ${at}\n`)],
  ])('%s', (_, text) => {
    const { faults } = parseScript(text, NO_NAMES_ON_MODEL);
    expect(faults[0].message).toContain('limit of 2,000 parts');
  });

  it.each([
    ['100 named states', (at) => `state ${at} s${at}\n`],
    ['100 named clips', (at) => `clip c${at} 1..2\n`],
    ['101 deadWords lines', (at) => `deadWords ${at} 1\n`],
  ])('%s', (limit, line) =>
    expect(() => parse(repeated(102, line))).toThrow(`The limit is ${limit}.`),
  );
});

describe('a short text is not written as a file too large to open', () => {
  it('as an SCP', () => {
    const text = parse(actionOf(0, 'frame (1..2) x999\n'.repeat(10)));
    expect(() => writeScp(text)).toThrow('limit of 1 MB');
  });

  it('as text', () => {
    const text = parse(actionOf(0, 'frame (1..2) x999\n'.repeat(10)));
    expect(() => printController(text)).toThrow('limit of 1 MB');
  });
});
