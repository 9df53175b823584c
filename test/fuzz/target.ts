import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { SourceFile } from '../../formats/binary.ts';
import { REPOSITORY } from '../support/data.ts';
import type { Dice } from './dice.ts';

export type Mutation = (bytes: Buffer, dice: Dice) => Buffer;

export interface Target {
  seeds: readonly Uint8Array[];
  mutate: Mutation;
  /**
   * Parses the file, and puts the result through its first consumers. A parser refuses by throwing
   * a named error or, if it lists its faults instead, by having this return false.
   */
  run(file: SourceFile): unknown;
}

export const repositoryFile = (path: string): SourceFile => ({
  name: basename(path),
  bytes: readFileSync(join(REPOSITORY, path)),
});

export const sample = (path: string): Uint8Array => repositoryFile(`samples/${path}`).bytes;

export const texts = (...seeds: string[]): Buffer[] => seeds.map((text) => Buffer.from(text));

export const jsons = (...seeds: unknown[]): Buffer[] =>
  texts(...seeds.map((value) => JSON.stringify(value)));

export const textOf = ({ bytes }: SourceFile): string => new TextDecoder().decode(bytes);

/** A number that varies from case to case, and that a replay finds again. It rations costly consumers. */
export const lotOf = ({ bytes }: SourceFile): number => bytes.reduce((sum, byte) => sum + byte, 0);

/** Whatever a writer wrote must be readable, so even a named error is a fault here. */
export function readBack<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw new Error(`What was written cannot be read back: ${String(cause)}`, { cause });
  }
}
