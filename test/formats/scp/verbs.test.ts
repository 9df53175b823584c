import { describe, expect, it } from 'vitest';
import { printScript } from '../../../formats/script/print-script.ts';
import { FUDGERS, VERBS } from '../../../engine/controller/petz-words.ts';
import { CUES } from '../../../runtime/controller/vocabulary.ts';
import { NO_NAMES, script } from '../../support/controllers.ts';
import { decodeScript, encodeScript, words, type Word } from '../../support/scp-bytes.ts';

const decode = (...given: Word[]) =>
  decodeScript(words('startPos', ...given, 'endPos'), (_, reason) => {
    throw new Error(reason);
  });

it('numbers the verbs, cues and fudgers as the game does', () => {
  expect([VERBS.length, CUES.length, FUDGERS.length]).toEqual([100, 41, 72]);
  expect([0, 9, 39, 47, 51, 85, 99].map((number) => VERBS[number])).toEqual([
    'startPos',
    'cueCode1',
    'playAction2',
    'rand2',
    'sequence2',
    'startBlockLoop1',
    'endPos',
  ]);
});

it.each(VERBS)('parses %s, with rand2 as each operand, from words and from text', (verb) => {
  const amount = verb === 'setHeadTrackAcuteness' ? 1 : Number(/\d$/.exec(verb)?.[0] ?? 0);
  const plain = Array.from({ length: amount }, (_, index): Word[] => [index + 1]);
  const variants = [
    plain,
    ...plain.map((_, index) => plain.with(index, ['rand2', 9, 'rand2', 7, 8])),
  ];

  for (const operands of variants) {
    const opening = verb.startsWith('endBlock') ? ['startBlockElse0'] : [];
    const closing = verb.startsWith('startBlock') ? ['endBlock0'] : [];
    const given = [100, ...opening, verb, ...operands.flat(), ...closing, 200];
    const decoded = decode(...given);
    expect(decoded.steps).toHaveLength(3);
    expect(decoded.steps.at(-1)).toEqual({ kind: 'frame', frame: 200 });
    expect(encodeScript(decoded)).toEqual(words('startPos', ...given, 'endPos'));
    expect(script(printScript(decoded, NO_NAMES))).toEqual(decoded);
    expect(script(given.join(' '))).toEqual(decoded);
  }
});

describe('the tree of steps', () => {
  it('nests blocks, and keeps the order of a backwards draw', () => {
    expect(
      decode(
        'startBlockLoop1',
        'rand2',
        4,
        1,
        'startBlockChance1',
        30,
        'playAction2',
        16,
        2,
        'endBlock0',
        'endBlockAlign0',
      ).steps,
    ).toEqual([
      {
        kind: 'loop',
        times: { between: [4, 1] },
        end: 'aligned',
        body: [
          {
            kind: 'chance',
            percent: 30,
            end: 'plain',
            body: [{ kind: 'call', action: 16, times: 2, memory: 'none' }],
          },
        ],
      },
    ]);
  });

  it('keeps an unknown verb and all after it as raw words', () => {
    expect(decode(5, 0x40000064, 'cueCode1', 1).steps).toEqual([
      { kind: 'frame', frame: 5 },
      { kind: 'raw', words: words(0x40000064, 'cueCode1', 1) },
    ]);
  });
});
