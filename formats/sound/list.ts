import type { SourceFile } from '../binary.ts';
import { baseName, stemOf } from '../file-names.ts';
import { decodeGameText } from '../text.ts';

/** Each sound's WAV by its number, as the game spells paths. Null where the list leaves it silent. */
export type SoundList = readonly (string | null)[];

const HEADING = /^\s*sounds root path\s*=(.*)/i;
const SILENCE = /^(none(\.wav)?)?$/i;

export function hasSoundListHeading({ name, bytes }: SourceFile): boolean {
  return HEADING.test(decodeGameText({ name, bytes: bytes.subarray(0, 64) }));
}

/** A heading that gives the folder, then a sound on each line, counted from 0. */
export function readSoundList(file: SourceFile): SoundList {
  const lines = decodeGameText(file).trimEnd().split('\n');
  const root = HEADING.exec(lines[0] ?? '')?.[1]?.trim();
  return lines.slice(root === undefined ? 0 : 1).map((line) => {
    const path = line.trim();
    if (SILENCE.test(path)) return null;
    return root && !/^[/\\]/.test(path) ? `${root.replace(/[/\\]$/, '')}\\${path}` : path;
  });
}

export type SoundNames = readonly (string | null)[];

export function soundLabel(sound: number, names: SoundNames): string {
  return names[sound] ?? `sound ${sound}`;
}

export function soundNamesOf(list: SoundList): SoundNames {
  return list.map((path) => path && stemOf(baseName(path)));
}
