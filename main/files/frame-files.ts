import { dirname } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { LIMITS, megabytes } from '../../engine/limits.ts';
import { bdtName } from '../../formats/ballz/layout.ts';
import { readBhd, type FrameFiles } from '../../formats/ballz/read.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { findIgnoringCase, namesIn, readSource } from './disk.ts';

export async function readFrameFiles(bhdPath: string): Promise<FrameFiles> {
  const bhd = await readSource(bhdPath, LIMITS.frameBytes);
  const names = await namesIn(dirname(bhdPath));
  const bdts: (SourceFile | null)[] = [];
  let total = bhd.bytes.length;
  for (const animation of readBhd(bhd).animationEnds.keys()) {
    const path = await findIgnoringCase(bdtName(bhdPath, animation), names);
    const bdt = path ? await readSource(path, LIMITS.frameBytes) : null;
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
