import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { latin1Bytes } from '../../formats/binary.ts';
import { stemOf } from '../../formats/file-names.ts';
import { readHeaders, viewOf, type FieldOffsets } from '../../formats/pe/headers.ts';
import { writeScp } from '../../formats/scp/write.ts';
import { parseController } from '../../formats/script/parse-controller.ts';
import { encodeText } from '../../formats/text.ts';
import { createContainer, type NewResource } from '../../samples/dormouse/source/game-file.ts';
import { REAL_DATA, SAMPLE_FOLDER } from './data.ts';
import { temporaryFolder } from './folders.ts';

export const ORANGE_SHORTHAIR = join(REAL_DATA, 'petz', 'game', 'Orange Shorthair.cat');

export function scpOf(text: string): Uint8Array {
  return writeScp(parseController({ name: 'test.scp.txt', bytes: encodeText(`scp 1\n${text}`) }));
}

/** A breed of the sample mouse, whose action 2 shows these frames. */
export function breedScp(steps = 'frames 190..192'): Uint8Array {
  return scpOf(
    `states 11\nneutral 5\nwildcard 0\naction 2 from 7 to 9 flagged\n  script\n    ${steps}\n`,
  );
}

export const BALL_SCP = scpOf(
  'states 3\nneutral 2\nwildcard 0\naction 0 from 1 to 1\n  script\n    frame 0\n',
);

export function textResource(type: string, name: string, text = name): NewResource {
  return { type, name, bytes: latin1Bytes(text) };
}

/** A folder's SCP and frames, named as the game names its resources. */
export function creatureResources(folder = SAMPLE_FOLDER): NewResource[] {
  return readdirSync(folder)
    .filter((name) => /\.(scp|bhd|bdt)$/i.test(name))
    .map((name) => ({
      type: extname(name).slice(1).toUpperCase(),
      name: stemOf(name).toUpperCase(),
      bytes: readFileSync(join(folder, name)),
    }));
}

export function breedFile(scp = breedScp(), lnz = 'first'): Uint8Array {
  return createContainer(
    [
      textResource('LNZ', 'HV', lnz),
      { type: 'SCP', name: 'HV', bytes: scp },
      textResource('WAV', 'SQUEAK'),
      { type: 10, name: 1003, bytes: new Uint8Array(76) },
    ],
    ['\\ptzfiles\\mouse\\hv\\hv.scp', '\\PtzFiles\\Mouse\\Mouse.scp'],
  );
}

export function withWord(
  bytes: Uint8Array,
  at: (fields: FieldOffsets) => number,
  value: number,
): Uint8Array {
  const copy = new Uint8Array(bytes);
  viewOf(copy).setUint32(at(readHeaders({ name: '', bytes }).fields), value, true);
  return copy;
}

/** Its certificate directory is given a size. */
export function signed(bytes: Uint8Array): Uint8Array {
  return withWord(bytes, ({ directories }) => directories + 4 * 8 + 4, 8);
}

export function put(path: string, bytes: Uint8Array | string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

/** The sample mouse, packed and laid out like a Petz 4 install, in mixed letter case. */
export function assembleInstall(folder = join(temporaryFolder(), 'Petz é')) {
  return {
    folder,
    library: put(
      join(folder, 'RESOURCE', 'Mouz 4 Rez.DLL'),
      createContainer([
        ...creatureResources(),
        { type: 'SCP', name: 'BALL', bytes: BALL_SCP },
        textResource('LNZ', 'MOUSEMASTER'),
        textResource('BMP', 'HAIR6'),
      ]),
    ),
    breed: put(join(folder, 'RESOURCE', 'mouz', 'Harvest.cat'), breedFile()),
    clothes: put(
      join(folder, 'RESOURCE', 'Clothes', 'Hat.clo'),
      createContainer([textResource('LNZ', 'HAT')]),
    ),
    sound: put(join(folder, 'PtzFiles', 'Mouse', 'Purr.WAV'), 'purr'),
  };
}
