import { InputError, messageOf } from '../../engine/errors.ts';
import { LIMITS, megabytes } from '../../engine/limits.ts';
import type { SourceFile } from '../binary.ts';
import { renewChecksum } from './checksum.ts';
import { DIRECTORY, readHeaders, viewOf } from './headers.ts';
import { RewriteRefusal } from './refusal.ts';
import { repack } from './repack.ts';
import { readResourceTable, type Resource } from './resources.ts';
import { faultInRewrite } from './verify.ts';

function overlap(one: Resource, other: Resource): boolean {
  return (
    one.offset < other.offset + other.bytes.length && other.offset < one.offset + one.bytes.length
  );
}

function overwritten(file: SourceFile, target: Resource, content: Uint8Array): Uint8Array {
  const result = new Uint8Array(file.bytes);
  result.fill(0, target.offset, target.offset + target.bytes.length).set(content, target.offset);
  viewOf(result).setUint32(target.entry + 4, content.length, true);
  return result;
}

/**
 * The game file with `content` in place of one resource, read back and compared with the original.
 * Content that fits where the old lay moves nothing. Throws a `RewriteRefusal` if in any doubt.
 */
export function replaceResource(
  file: SourceFile,
  target: Resource,
  content: Uint8Array,
): Uint8Array {
  const { bytes: old } = target;
  if (old.length === content.length && old.every((byte, at) => byte === content[at]))
    return file.bytes;
  const table = readResourceTable(file);
  if (readHeaders(file).directories[DIRECTORY.certificate]?.size)
    throw new RewriteRefusal(file.name, 'it is signed, and any change would break the signature');
  const fits =
    content.length <= old.length &&
    !table.resources.some((other) => other.entry !== target.entry && overlap(other, target));
  try {
    const result = fits ? overwritten(file, target, content) : repack(file, table, target, content);
    if (result.length > LIMITS.gameFileBytes)
      throw new Error(`it would pass the limit of ${megabytes(LIMITS.gameFileBytes)}`);
    renewChecksum(result);
    const fault = faultInRewrite(file, result, target, content);
    if (fault) throw new Error(fault);
    return result;
  } catch (error) {
    if (error instanceof RewriteRefusal) throw error;
    throw new RewriteRefusal(
      file.name,
      error instanceof InputError ? error.reason : messageOf(error),
    );
  }
}
