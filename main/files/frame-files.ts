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

/** Reads from the folder, or the game file, that holds `path`. */
async function readerBeside(path: string): Promise<(path: string) => Promise<SourceFile | null>> {
  if (await containerPathOf(path)) {
    const container = await readContainer(dirname(path));
    return (wanted) => {
      const resource = resourceNamed(container.resources, basename(wanted));
      return Promise.resolve(resource ? fileOf(container, resource) : null);
    };
  }
  const names = await namesIn(dirname(path));
  return async (wanted) => {
    const found = await findIgnoringCase(wanted, names);
    return found ? readSource(found, LIMITS.frameBytes) : null;
  };
}

export async function readFrameFiles(bhdPath: string): Promise<FrameFiles> {
  const bhd = await readFileOrResource(bhdPath, LIMITS.frameBytes);
  const read = await readerBeside(bhdPath);
  const bdts: (SourceFile | null)[] = [];
  let total = bhd.bytes.length;
  for (const animation of readBhd(bhd).animationEnds.keys()) {
    const bdt = await read(bdtName(bhdPath, animation));
    total += bdt?.bytes.length ?? 0;
    if (total > LIMITS.frameBytes) {
      throw new InputError(
        bhdPath,
        null,
        `its BDT files pass the limit of ${megabytes(LIMITS.frameBytes)}`,
      );
    }
    bdts.push(bdt);
  }
  return { bhd, bdts };
}
