import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readSoundList, soundNamesOf } from '../../../formats/sound/list.ts';
import { readAdpcmWav } from '../../../formats/sound/wav.ts';
import { encodeText } from '../../../formats/text.ts';
import { finderFor } from '../../../main/files/game/finder.ts';
import { findSoundList } from '../../../main/files/sounds.ts';
import { REAL_DATA, hasRealData } from '../../support/data.ts';
import { ENCODINGS, wavOf } from '../../support/sounds.ts';

const listOf = (text) => readSoundList({ name: 'x.txt', bytes: encodeText(text) });
const decoded = (bytes) =>
  readAdpcmWav({ name: 'x.wav', bytes })?.channels.map((channel) =>
    [...channel].map((sample) => sample * 0x8000),
  );

it('numbers the lines after the heading, silent ones included', () => {
  const list = listOf(
    'Sounds root path=pets\\cat\r\nmew.WAV\r\nnone.WAV\r\n\r\nall\\purr.wav\r\n\0\0',
  );
  expect(list).toEqual(['pets\\cat\\mew.WAV', null, null, 'pets\\cat\\all\\purr.wav']);
  expect(soundNamesOf(list)).toEqual(['mew', null, null, 'purr']);
  expect(listOf('mew.wav\npurr.wav')).toEqual(['mew.wav', 'purr.wav']);
});

it('decodes IMA ADPCM block by block, without the padding', () => {
  const data = [100, 0, 0, 0, 0x77, 0x0f, 0, 0, 50, 0, 0, 0, 0x07, 0];
  const [samples] = decoded(wavOf(ENCODINGS.ima, data, { blockBytes: 8, length: 11 }));
  expect(samples).toEqual([100, 111, 141, 78, 87, 95, 102, 108, 114, 50, 61]);
});

it('decodes Microsoft ADPCM, and keeps two channels apart', () => {
  const mono = [1, 16, 0, 20, 0, 10, 0, 0x7f];
  expect(decoded(wavOf(ENCODINGS.ms, mono))).toEqual([[10, 20, 142, 226]]);
  const stereo = [0, 0, 16, 0, 16, 0, 2, 0, 4, 0, 1, 0, 3, 0, 0x1f];
  expect(decoded(wavOf(ENCODINGS.ms, stereo, { channels: 2 }))).toEqual([
    [1, 2, 18],
    [3, 4, -12],
  ]);
});

it('leaves other encodings to the browser, and says what is wrong with a broken file', () => {
  expect(decoded(wavOf(ENCODINGS.pcm, [1, 2]))).toBeUndefined();
  expect(() => decoded(encodeText('mew'))).toThrow('x.wav: byte 0: this is not a WAV file');
  expect(() => decoded(wavOf(ENCODINGS.ima, [0]).subarray(0, 30))).toThrow('missing or cut short');
  expect(() => decoded(wavOf(ENCODINGS.ima, [0], { blockBytes: 0 }))).toThrow('"fmt" chunk');
});

describe.skipIf(!hasRealData)('the Orange Shorthair', () => {
  const path = join(REAL_DATA, 'petz/game/Orange Shorthair.cat');

  it('has a list of 623 sounds', async () => {
    const list = await findSoundList({
      path: join(path, 'OR.scp'),
      framesPath: null,
      chosen: null,
    });
    expect(readSoundList(list)).toHaveLength(623);
  });

  it('has WAVs that decode to a wave around zero, where a wrong decoder drifts', async () => {
    const all = (await finderFor(path).own('wav')).flatMap((file) => readAdpcmWav(file) ?? []);
    expect(all.length).toBeGreaterThan(50);
    const offsets = all.map(
      ({ channels: [wave] }) => wave.reduce((sum, one) => sum + one) / wave.length,
    );
    // A few were recorded off centre.
    expect(offsets.filter((offset) => Math.abs(offset) < 0.02).length).toBeGreaterThan(45);
  });
});
