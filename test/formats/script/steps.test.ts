import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NO_LABELS } from '../../../engine/controller/document.ts';
import { parseScript } from '../../../formats/script/parse-script.ts';
import { printScript } from '../../../formats/script/print-script.ts';
import { Names } from '../../../runtime/controller/names.ts';
import type { Operand, Step } from '../../../runtime/controller/steps.ts';
import { script } from '../../support/controllers.ts';
import { encodeScript, words, type Word } from '../../support/scp-bytes.ts';

const NAMES = new Names({
  ...NO_LABELS,
  actions: {
    1: { name: 'run' },
    2: { name: 'sit up' },
    3: { name: 'aligned' },
    4: { name: 'say "#hi"' },
    5: { name: 'rand2' },
  },
  clips: { explosion: [234, 254] },
});
const normalised = (text: string) => printScript(script(text, NAMES), NAMES);

describe('what a line means', () => {
  it.each<[string, Word[]]>([
    ['frames 1..4', ['sequence2', 1, 4]],
    ['frame (1..4)', ['rand2', 1, 4]],
    ['frames (1..2)..9', ['sequence2', 'rand2', 1, 2, 9]],
    ['frame 7 x3', [7, 7, 7]],
    ['clip explosion', ['sequence2', 234, 254]],
    ['play run', ['playAction2', 1, 1]],
    ['play "sit up" 4..1', ['playAction2', 2, 'rand2', 4, 1]],
    ['cue grabObject', ['cueCode1', 2]],
    ['sound 4 5 6', ['soundPlay3', 4, 5, 6]],
    ['setFudgerTarget roll -40..-5', ['setFudgerTarget2', 1, 'rand2', -40, -5]],
    ['loop 2 aligned\n  glue 6', ['startBlockLoop1', 2, 'glueScriptsBall1', 6, 'endBlockAlign0']],
    [
      'chance 30\n  frame 1\nelse\n  nothing',
      ['startBlockChance1', 30, 1, 'endBlock0', 'startBlockElse0', 'endBlock0'],
    ],
  ])('%j', (text, expected) => {
    expect(encodeScript(script(text, NAMES))).toEqual(words('startPos', ...expected, 'endPos'));
    expect(normalised(text)).toBe(text);
  });
});

describe('other spellings', () => {
  it.each([
    ['playAction2 16 1', 'play 16'],
    ['playAction2 run rand2 1 4', 'play run 1..4'],
    ['PLAY Run, 2', 'play run 2'],
    ['play “sit up”', 'play "sit up"'],
    ['startPos\n  sequence2 1 4\n  5 6\nendPos', 'frames 1..4\nframe 5\nframe 6'],
    ['startPos startBlockLoop1 2 cueCode1 2 endBlock0 endPos', 'loop 2\n  cue grabObject'],
    ['startBlockChance1 5\n1\n      2\nendBlock0\n3', 'chance 5\n  frame 1\n  frame 2\nframe 3'],
    ['frames 190-193', 'frames 190..193'],
    ['frames 190–193', 'frames 190..193'],
    ['frames 190 193', 'frames 190..193'],
    ['chance 30%\n\tframe 0x10\r\n\r\n', 'chance 30\n  frame 16'],
    ['frame 1 // one\n; two', 'frame 1  # one\n# two'],
  ])('%j', (typed, printed) => {
    expect(normalised(typed)).toBe(printed);
  });
});

describe('comments', () => {
  it('stay where they were typed', () => {
    const text =
      '# first\nloop 2  # twice\n  # inside\n  frame 1  # one\n  # last inside\n# outside\nframe 2';
    expect(normalised(text)).toBe(text);
  });

  it('do not end a block from the margin', () => {
    expect(normalised('loop 2\n  frame 1\n# frame 2\n  frame 3')).toBe(
      'loop 2\n  frame 1\n  # frame 2\n  frame 3',
    );
  });
});

describe('mistakes', () => {
  it.each([
    ['frame 1\npaly run', 'paly', 'Did you mean "play"'],
    ['play rnu', 'rnu', 'Did you mean "run"'],
    ['play sit up', 'sit', 'needs quotes'],
    ['play "sit up', '"sit', 'never closed'],
    ['clip explode', 'explode', 'No clip'],
    ['frames 1..', '..', 'Expected a whole number'],
    ['frames 1.5..3', '1.5', 'Expected a whole number'],
    ['frame 1 2', '2', 'end of the line'],
    ['frame 1073741824', '1073741824', 'too high'],
    ['frame 1 x0', 'x0', 'x1 to'],
    ['cue 99999999999', '99999999999', 'out of range'],
    ['cue 1073741871', '1073741871', 'rand2'],
    ['layer run', 'layer', 'Too few values'],
    ['sound 1 2 3 4 5 6', '6', 'end of the line'],
    ['loop 2\nframe 1', 'loop', 'Indent'],
    ['frame 1\n  cue 2', 'cue', 'line up'],
    ['loop 2\n    frame 1\n  cue 2', 'cue', 'line up'],
    ['startBlockLoop1 2\nframe 1', 'startBlockLoop1', 'needs an endBlock0'],
    ['frame 1\nendBlock0', 'endBlock0', 'No startBlock'],
    ['lop 2\n  frame 1\n  frame 2', 'lop', 'Did you mean "loop"'],
  ])('%j is one fault, at %j', (text, marked, message) => {
    const found = parseScript(text, NAMES).faults.map((fault) => [
      text.slice(fault.from, fault.to),
      fault.message,
    ]);
    expect(found).toEqual([[marked, expect.stringContaining(message)]]);
  });

  it.each([`frame ${'('.repeat(9000)}`, 'startBlockElse0 '.repeat(65) + 'endBlock0 '.repeat(65)])(
    'include nesting past the limit (%$)',
    (text) => {
      expect(parseScript(text, NAMES).faults[0]?.message).toContain('limit of 64');
    },
  );
});

it('says where each step and each named action is in the text', () => {
  const text = 'frame 1\nloop 2\n  play "sit up" 3';
  const { places, mentions } = parseScript(text, NAMES);
  expect([...places].map(([path, { from, to }]) => [path, text.slice(from, to)])).toEqual([
    ['0', 'frame 1'],
    ['1', 'loop 2'],
    ['1.0', 'play "sit up" 3'],
  ]);
  expect(mentions.map(({ action, from, to }) => [action, text.slice(from, to)])).toEqual([
    [2, '"sit up"'],
  ]);
});

it('parses what it prints, for any tree of steps', () => {
  const { steps } = fc.letrec<{ operand: Operand; step: Step; steps: Step[] }>((tie) => {
    const operand = tie('operand');
    const kind = <Kind extends string>(...kinds: Kind[]) => fc.constantFrom(...kinds);
    const block = { body: tie('steps'), end: kind('plain', 'aligned') };
    const plain = { noNullPrototype: true };
    return {
      operand: fc.oneof(
        { maxDepth: 2 },
        fc.integer({ min: -2, max: 6 }),
        fc.record({ between: fc.tuple(operand, operand) }, plain),
      ),
      step: fc.oneof(
        { maxDepth: 3 },
        fc.record({ kind: kind('frame'), frame: operand }),
        fc.record({ kind: kind('frames'), first: operand, last: operand }),
        fc.record({
          kind: kind('call'),
          action: operand,
          times: operand,
          memory: kind('none', 'store', 'recall'),
        }),
        fc.record({ kind: kind('layer'), action: operand, times: operand, layer: operand }),
        fc.record({ kind: kind('cue'), cue: operand }),
        fc.record({
          kind: kind('sound'),
          choices: fc.array(operand, { minLength: 1, maxLength: 5 }),
          queued: fc.boolean(),
        }),
        fc.record({
          kind: kind('comment'),
          text: kind('', 'play "1', '# x'),
          trailing: fc.constant(false),
        }),
        fc.record({ kind: kind('loop'), times: operand, ...block }),
        fc.record({ kind: kind('else'), ...block }),
      ),
      steps: fc.array(tie('step'), { maxLength: 4 }),
    };
  });
  fc.assert(
    fc.property(steps, (tree) => {
      expect(script(printScript({ steps: tree }, NAMES), NAMES)).toEqual({ steps: tree });
    }),
    { seed: 1, numRuns: 400 },
  );
});

it('never throws, and accepts only what it can print and read again', () => {
  const piece = fc.constantFrom(
    ...'loop|else|play|frame|frames|raw|nothing|unframed|unclosed|startBlockElse0|endBlock0|rand2|run|1|2|x2|..|(|)|"|#|\n|\n|\n  '.split(
      '|',
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const parsed = parseScript(pieces.join(' ').replaceAll('\n ', '\n'), NAMES);
      if (parsed.faults.length > 0) return;
      expect(encodeScript(script(printScript(parsed.script, NAMES), NAMES))).toEqual(
        encodeScript(parsed.script),
      );
    }),
    { seed: 1, numRuns: 3000 },
  );
});
