import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { LIMITS, megabytes } from '../../engine/limits.ts';
import { bdtName } from '../../formats/ballz/layout.ts';
import { readBhd, type FrameFiles } from '../../formats/ballz/read.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { resourceNamed } from '../../formats/pe/names.ts';
import { findIgnoringCase, namesIn, readSource } from './disk.ts';
import { containerPathOf, fileOf, readContainer } from './game/container.ts';
import { readFileOrResource } from './game/resource-paths.ts';

interface FoundFile {
  size: number;
  read(): Promise<SourceFile>;
}

/** Looks in the folder, or the game file, that holds `path`. */
async function finderBeside(path: string): Promise<(path: string) => Promise<FoundFile | null>> {
  if (await containerPathOf(path)) {
    const container = await readContainer(dirname(path));
    return (wanted) => {
      const resource = resourceNamed(container.resources, basename(wanted));
      const file = resource && fileOf(container, resource);
      return Promise.resolve(
        file ? { size: file.bytes.length, read: () => Promise.resolve(file) } : null,
      );
    };
  }
  const names = await namesIn(dirname(path));
  return async (wanted) => {
    const found = await findIgnoringCase(wanted, names);
    if (!found) return null;
    // Reading it says what is wrong with one that has no size.
    const size = (await stat(found).catch(() => null))?.size ?? 0;
    return { size, read: () => readSource(found, LIMITS.frameBytes) };
  };
}

/** A species has hundreds of BDTs, so they are measured together and then read together. */
export async function readFrameFiles(bhdPath: string): Promise<FrameFiles> {
  const bhd = await readFileOrResource(bhdPath, LIMITS.frameBytes);
  const find = await finderBeside(bhdPath);
  const found = await Promise.all(
    readBhd(bhd).animationEnds.map((_, animation) => find(bdtName(bhdPath, animation))),
  );
  if (found.reduce((sum, bdt) => sum + (bdt?.size ?? 0), bhd.bytes.length) > LIMITS.frameBytes) {
    const reason = `its BDT files pass the limit of ${megabytes(LIMITS.frameBytes)}`;
    throw new InputError(bhdPath, null, reason);
  }
  return { bhd, bdts: await Promise.all(found.map(async (bdt) => bdt && bdt.read())) };
}
