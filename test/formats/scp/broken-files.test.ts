import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../../engine/errors.ts';
import { readScp } from '../../../formats/scp/read.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import {
  FIRST_ACTION,
  HEADER,
  framed,
  patched,
  scpBytes,
  withOneScript,
  type Word,
} from '../../support/scp-bytes.ts';

const GOOD = withOneScript(framed('sequence2', 1, 2));
const POOL = FIRST_ACTION + 32 + 4;
const BILLIONS = 4_000_000_000;

const read = (bytes: Uint8Array) => readScp({ name: 'a.scp', bytes });
const text = (content: string) => new Uint8Array(Buffer.from(content, 'latin1'));
const repeated = (word: Word, times: number) =>
  withOneScript(framed(...Array<Word>(times).fill(word)));

it.each([
  ['is empty', text(''), 0, 'empty'],
  ['is a picture', text('\x89PNG\r\n'), 0, 'an SCP starts with PFM'],
  ['is a program', text('MZ\x90\0'), 0, 'extract its SCP'],
  ['is from Dogz 1', text('Scripts (c) 1995\0\x05\0\x01\0'), 0, 'Dogz 1'],
  [
    'is from Dogz 1, under the usual signature',
    text(`PFM_[V2.001] (c) 1995\0${'\x05\0'.repeat(40)}`),
    0,
    'Dogz 1',
  ],
  ['has an endless banner', text('PFM_[V2.001]'.padEnd(5000)), 1024, 'banner has no end'],
  ['ends in the banner', GOOD.slice(0, 30), 30, 'the banner'],
  ['ends in the header', GOOD.slice(0, 70), 70, 'the header'],
  ['ends in the actions', GOOD.slice(0, 100), HEADER + 16, 'ends at byte 100'],
  ['ends in the pool', GOOD.slice(0, POOL + 8), POOL - 4, 'cut short'],
  ['claims billions of states', patched(GOOD, HEADER, BILLIONS), HEADER, '65,535'],
  ['claims billions of actions', patched(GOOD, HEADER + 16, BILLIONS), HEADER + 16, '200,000'],
  [
    'claims billions of scripts',
    patched(GOOD, FIRST_ACTION + 4, BILLIONS),
    FIRST_ACTION + 4,
    '4,000,000,000 scripts',
  ],
  ['claims one script too many', patched(GOOD, FIRST_ACTION + 4, 2), FIRST_ACTION + 4, '2 scripts'],
  [
    'claims billions of words',
    patched(GOOD, POOL - 4, BILLIONS),
    POOL - 4,
    '4,000,000,000 script words',
  ],
  [
    'points outside the pool',
    patched(GOOD, FIRST_ACTION + 28, 6),
    FIRST_ACTION + 28,
    'starts at word 6',
  ],
  ['has a script of length 0', patched(GOOD, POOL, 0), POOL, 'length of 0'],
  ['has a script of negative length', patched(GOOD, POOL, -3), POOL, 'length of -3'],
  ['has a script longer than the pool', patched(GOOD, POOL, 7), POOL, 'length of 7'],
  ['nests 65 blocks', repeated('startBlockElse0', 65), POOL + 4 * 66, 'limit of 64'],
  ['nests rand2 without end', repeated('rand2', 9000), POOL + 4 * 67, 'limit of 64'],
])('a file that %s is refused with the offset and the cause', (_, bytes, offset, cause) => {
  const message = new RegExp(`^a\\.scp: byte ${offset} .*${cause}`);
  expect(() => read(bytes)).toThrow(message);
});

it('names the script that is at fault', () => {
  const deep = framed(...Array<Word>(65).fill('startBlockElse0'));
  const bytes = scpBytes({
    actions: [{ at: 0, scripts: 2 }, { at: 4 + deep.length }],
    pool: [...framed(1), ...deep, ...framed(2)],
  });
  expect(() => read(bytes)).toThrow('action 0, script 1: blocks are nested');
});

it('refuses a file past the size limit', () => {
  expect(() => read(new Uint8Array(64 * 1024 * 1024 + 1))).toThrow('64 MB');
});

it('refuses a small file that shares its way past that limit', () => {
  const pool = framed(...Array<number>(10_000).fill(1));
  expect(() =>
    read(scpBytes({ actions: Array.from({ length: 2000 }, () => ({ at: 0 })), pool })),
  ).toThrow(/shared scripts.*64 MB/);
});

it('refuses a file cut anywhere before its trailer', () => {
  for (let length = 0; length < GOOD.length - 62; length++)
    expect(() => read(GOOD.slice(0, length))).toThrow(InputError);
});

it('either refuses a damaged file with an offset, or writes it back as it was', () => {
  const original = scpBytes({
    actions: [{ at: 0, scripts: 2 }, { at: 10 }],
    pool: [
      ...framed('sequence2', 1, 2),
      ...framed(3),
      ...framed('startBlockLoop1', 2, 4, 'endBlock0'),
    ],
  });
  const damage = fc.tuple(
    fc.integer({ min: HEADER - 2, max: original.length - 62 }),
    fc.oneof(fc.nat(12), fc.nat(255)),
  );
  fc.assert(
    fc.property(fc.array(fc.noBias(damage), { minLength: 1, maxLength: 3 }), (changes) => {
      const bytes = changes.reduce(
        (damaged, [offset, value]) => damaged.with(offset, value),
        original,
      );
      let file;
      try {
        file = read(bytes);
      } catch (error) {
        expect(error).toMatchObject({
          name: 'InputError',
          place: expect.stringMatching(/^byte \d+/),
        });
        return;
      }
      expect(Buffer.compare(writeScp(file), bytes)).toBe(0);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
