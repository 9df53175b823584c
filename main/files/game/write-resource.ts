import { basename, dirname } from 'node:path';
import { resourceNamed } from '../../../formats/pe/names.ts';
import { RewriteRefusal } from '../../../formats/pe/refusal.ts';
import { readScp } from '../../../formats/scp/read.ts';
import { hashOf } from '../disk.ts';
import { ConflictError, type Write } from '../safe-write.ts';
import { containerPathOf, readContainer } from './container.ts';

/**
 * Turns the write of an SCP inside a game file into the write of that file; any other stays as it is.
 * The game file is read anew, so what another program has done to its other resources is kept, and
 * only a change to this SCP is a conflict. With `copyOf`, the result is a copy of that game file.
 */
export async function asWriteOfFile(write: Write, copyOf?: string | null): Promise<Write> {
  const source = copyOf ?? (await containerPathOf(write.path));
  if (!source) return write;
  const { path, bytes, expectedHash } = write;
  // The game reads no text, and an SCP that does not open would take the whole breed with it.
  readScp({ name: path, bytes });
  const { file, resources } = await readContainer(source);
  const target = resourceNamed(resources, basename(path));
  if (!target) throw new RewriteRefusal(source, `it does not hold ${basename(path)}`);
  const found = hashOf(target.bytes);
  if (expectedHash !== undefined && found !== expectedHash && found !== hashOf(bytes))
    throw new ConflictError(path);
  const { replaceResource } = await import('../../../formats/pe/rewrite.ts');
  return {
    path: dirname(path),
    bytes: replaceResource(file, target, bytes),
    expectedHash: source === dirname(path) ? hashOf(file.bytes) : undefined,
  };
}
