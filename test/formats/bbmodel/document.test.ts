import lzutf8 from 'lzutf8';
import { describe, expect, it } from 'vitest';
import { unpackBackup } from '../../../formats/bbmodel/backup.ts';
import { readBbmodelJson } from '../../../formats/bbmodel/document.ts';
import { encodeText } from '../../../formats/text.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { range } from '../../../samples/pup/source/numbers.ts';
import { cube, expectNear, fileOf, placeAt, read, readText, wave } from './support.ts';

const fileWith = (text: string): { name: string; bytes: Uint8Array } => ({
  name: 'pet.bbmodel',
  bytes: encodeText(text),
});

const backupOf = (text: string): string =>
  `<lz>${lzutf8.compress(text, { outputEncoding: 'StorageBinaryString' }) as string}`;

const keyframes = [
  { channel: 'position', time: 0, y: 0 },
  { channel: 'position', time: 1, y: 16 },
];

describe('an older Blockbench file', () => {
  it.each([
    ['a list of keys for an animator', { animators: { 'id-arm': keyframes } }],
    ['"bones" for "animators"', { bones: { 'id-arm': { keyframes } } }],
    ['both, and names its bones', { bones: { Arm: keyframes } }],
    ['"bones" left beside "animators"', { animators: { arm: keyframes }, bones: { arm: [] } }],
  ])('plays when it has %s', (_, animation) => {
    const model = read({ animations: [{ name: 'wave', length: 1, ...animation }] });
    expectNear(placeAt(model, 0.5), [0, 8, 0]);
    expect(model.findings).toEqual([]);
  });

  it('is upgraded with all else kept', () => {
    const old = {
      meta: { format: '3.0', mine: 1 },
      cubes: [cube()],
      animations: [{ name: 'wave', markers: [2], bones: { arm: keyframes } }],
      addOn: { bones: [] },
    };
    expect(readBbmodelJson(fileWith(JSON.stringify(old)))).toStrictEqual({
      meta: { format_version: '3.0', mine: 1 },
      elements: [cube()],
      animations: [{ name: 'wave', markers: [2], animators: { arm: { keyframes } } }],
      addOn: { bones: [] },
    });
  });

  it('has a mistake placed at its own animation', () => {
    const animations = [{ bones: { arm: [{ channel: 'position', time: 'soon' }] } }];
    const text = JSON.stringify({ elements: [], animations }, null, 1);
    expect(() => readText(text)).toThrow(/^pet\.bbmodel: line 4, .*arm\.keyframes\.0\.time: /);
  });
});

describe('a compressed backup', () => {
  const random = seededRandom(1);
  const letters = [...'abcdefgh0123éß猫🦔'];
  const notes = range(300_000).map(() => letters[Math.floor(random() * letters.length)]);
  const plain = JSON.stringify(fileOf({ notes: notes.join(''), animations: [wave(keyframes)] }));
  const backup = backupOf(plain);

  it('reads as the model that it holds', () => {
    expect(readBbmodelJson(fileWith(backup))).toStrictEqual(JSON.parse(plain));
    expect(readText(backup)).toEqual(readText(plain));
  });

  it('keeps data that is stored as a carriage return', () => {
    const stored = backupOf('\0\x1a');
    expect(stored).toContain('\r');
    expect([...unpackBackup(fileWith(stored), 100).bytes]).toEqual([0, 0x1a]);
  });

  it('is refused when it unpacks to more than the limit', () => {
    expect(() => unpackBackup(fileWith(backupOf(' '.repeat(1_100_000))), 1024 * 1024)).toThrow(
      /^pet\.bbmodel: byte 4 .*more than 1 MB/,
    );
  });

  it.each([
    ['cut short', backup.slice(0, 500), /^pet\.bbmodel \(unpacked\): line 1.*not valid JSON/],
    ['empty', '<lz>', /^pet\.bbmodel \(unpacked\): line 1: the file is empty/],
  ])('is refused when %s', (_, text, message) => {
    expect(() => readText(text)).toThrow(message);
  });
});
