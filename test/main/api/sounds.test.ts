import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { encodeText } from '../../../formats/text.ts';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { copyOfSample, temporaryFolder } from '../../support/folders.ts';
import { startApi } from './client.ts';

const listFor = (call, path) => call('sounds/list', { path, framesPath: null, chosen: null });

it('prefers the list that the LNZ names, and finds its WAVs in any letter case', async () => {
  const [{ call }, folder] = [startApi(), copyOfSample()];
  const path = join(folder, 'mouse.scp');
  expect(await listFor(call, path)).toBeNull();
  writeFileSync(join(folder, 'MouseSnd.txt'), 'plain.wav');
  expect((await listFor(call, path)).wavs).toEqual(['plain.wav']);

  appendFileSync(join(folder, 'mouse.lnz'), '\n[Sounds]\n\\pets\\voice.txt\n');
  writeFileSync(join(folder, 'voice.txt'), 'Sounds root path=pets\nall\\Eek.WAV\nlost.wav');
  mkdirSync(join(folder, 'ALL'));
  writeFileSync(join(folder, 'ALL', 'eek.wav'), 'eek');
  const { listPath, wavs } = await listFor(call, path);
  expect(await call('sounds/wav', { path, listPath, wav: wavs[0] })).toMatchObject({
    base64: btoa('eek'),
  });
  expect(await call('sounds/wav', { path, listPath, wav: wavs[1] })).toBeNull();
});

it('reads the list and the WAVs of a game file', async () => {
  const [{ call }, breed] = [startApi(), join(temporaryFolder(), 'Tabby.cat')];
  const resources = [
    ['TXT', 'ABOUT', 'A tabby.'],
    ['TXT', 'VOICE', 'Sounds root path=pets\nmew.wav'],
    ['WAV', 'MEW', 'mew!'],
  ].map(([type, name, text]) => ({ type, name, bytes: encodeText(text) }));
  writeFileSync(breed, createContainer(resources));
  const path = join(breed, 'TB.scp');
  const { listPath, wavs } = await listFor(call, path);
  expect(await call('sounds/wav', { path, listPath, wav: wavs[0] })).toMatchObject({
    base64: btoa('mew!'),
  });
});
