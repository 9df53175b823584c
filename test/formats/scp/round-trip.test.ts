import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeDocument, encodeDocument } from '../../../documents/kinds.ts';
import { VERBS } from '../../../engine/controller/petz-words.ts';
import { REAL_SCPS, sourceAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import {
  BANNER,
  bare,
  framed,
  scpBytes,
  withOneScript,
  type ScpParts,
  type Word,
} from '../../support/scp-bytes.ts';

function expectRoundTrips(bytes: Uint8Array): void {
  const binary = decodeDocument({ name: 'a.scp', bytes }, null);
  expect(Buffer.compare(encodeDocument(binary, binary.encoding), bytes), 'as binary').toBe(0);
  const printed = encodeDocument(binary, { ...binary.encoding, format: 'text' });
  const text = decodeDocument({ name: 'a.scp.txt', bytes: printed }, null);
  expect(
    Buffer.compare(encodeDocument(text, { ...text.encoding, format: 'binary' }), bytes),
    'through text',
  ).toBe(0);
}

/** Four words each. */
const [ONE, TWO] = [framed(1), framed(2)];

describe('a file comes back byte for byte, as binary and through text', () => {
  it.each<[string, ScpParts]>([
    ['no actions', { actions: [], pool: [] }],
    ['no actions but a pool', { actions: [], pool: ONE }],
    [
      'dead words',
      { actions: [{ at: 2 }, { at: 7 }], pool: [-1, 0, ...ONE, 0x40000033, ...TWO, 9] },
    ],
    ['a shared script', { actions: [{ at: 0 }, { at: 0 }], pool: ONE }],
    [
      'a partly shared run',
      { actions: [{ at: 0, scripts: 2 }, { at: 4 }], pool: [...ONE, ...TWO] },
    ],
    ['a script inside another', { actions: [{ at: 0 }, { at: 2 }], pool: bare(7, 2, 5, 6) }],
    ['scripts out of order', { actions: [{ at: 4 }, { at: 0 }], pool: [...ONE, ...TWO] }],
    ['an action with no script', { actions: [{ at: 900, scripts: 0 }, { at: 0 }], pool: ONE }],
    [
      'sparse, unsorted and repeated ids',
      {
        actions: [
          { id: 900, at: 0 },
          { id: -1, at: 4 },
          { id: 900, at: 0 },
        ],
        pool: [...ONE, ...TWO],
      },
    ],
    ['states out of range', { actions: [{ from: 77, to: -1, at: 0 }], pool: ONE }],
    [
      'unusual fields',
      { actions: [{ at: 0, fields: [3, 1, 2, 0, 4, 9] }], pool: ONE, unknown: -5 },
    ],
    ['trailing padding', { actions: [], pool: [], trailer: `${BANNER}\0\0\0\xcd\x85\x1a` }],
    ['no trailer', { actions: [{ at: 0 }], pool: ONE, trailer: '' }],
    ['an odd banner', { actions: [], pool: [], banner: 'PFM_[V2.001] "\\ \xa9 #;\r\n\x7f' }],
  ])('with %s', (_, parts) => {
    expectRoundTrips(scpBytes(parts));
  });

  it.each<[string, number[]]>([
    ['an unknown verb', framed(1, 0x40000064, 5, 'sequence2', 1, 2)],
    ['an unknown verb in a block', framed('startBlockLoop1', 2, 0x7fffffff, 'endBlock0')],
    ['a verb that is cut short', framed('sequence2', 'rand2', 1)],
    ['no words', bare()],
    ['no markers', bare(1, 2)],
    ['no start marker', bare(1, 'endPos')],
    ['no end marker', bare('startPos', 1)],
    ['doubled markers', framed('startPos', 1, 'endPos')],
    ['an end marker in its middle', framed(1, 'endPos', 2)],
    [
      'an end marker that ends its last block',
      framed('startBlockChance1', 50, 'endPos', 'endBlock0'),
    ],
    ['an open block', framed('startBlockLoop1', 2, 'startBlockElse0')],
    ['an end without a block', framed('endBlockAlign0', 'endBlock0')],
    ['negative frames', framed(-1, 'sequence2', -5, -3)],
    ['a frame held for long', framed(...Array<number>(2001).fill(7))],
  ])('with a script that has %s', (_, script) => {
    expectRoundTrips(withOneScript(script));
  });

  it('with any words at all for a script', () => {
    const word = fc.oneof(
      fc.integer({ min: -2, max: 45 }),
      fc.integer({ min: -2, max: 45 }),
      fc.constantFrom<Word>(...VERBS),
      fc.constantFrom<Word>(
        'startPos',
        'endPos',
        'rand2',
        'endBlock0',
        'endBlockAlign0',
        'startBlockLoop1',
        'startBlockElse0',
      ),
      { arbitrary: fc.integer(), weight: 1 },
    );
    fc.assert(
      fc.property(fc.array(word, { maxLength: 12 }), fc.boolean(), (given, hasMarkers) => {
        expectRoundTrips(withOneScript((hasMarkers ? framed : bare)(...given)));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  for (const path of REAL_SCPS) {
    it.skipIf(!hasRealData)(`for the game’s ${basename(path)}`, () => {
      expectRoundTrips(sourceAt(path).bytes);
    });
  }
});
