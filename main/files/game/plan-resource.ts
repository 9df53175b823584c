import { basename, dirname } from 'node:path';
import { WouldLose, messageOf } from '../../../engine/errors.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { looksLikeGameFile } from '../../../formats/pe/headers.ts';
import { resourceNamed, withFileNames, type NamedResource } from '../../../formats/pe/names.ts';
import { RewriteRefusal } from '../../../formats/pe/refusal.ts';
import { readResources } from '../../../formats/pe/resources.ts';
import { replaceResource } from '../../../formats/pe/rewrite.ts';
import { readScp } from '../../../formats/scp/read.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { hashOf } from '../disk.ts';
import { realPathOf } from '../folder-bounds.ts';
import type { PlannedFile } from '../writer/plan.ts';
import { isSame } from '../writer/review.ts';
import { readContainer } from './container.ts';

function scpIn(file: SourceFile, name: string): NamedResource {
  const found = resourceNamed(withFileNames(readResources(file)), name);
  if (!found) throw new RewriteRefusal(file.name, `it does not hold ${name}`);
  return found;
}

/** Throws if `there` is a game file with a resource that is not among `kept`, unless it is the one `replaced`. */
export function refuseLosingResources(
  there: SourceFile,
  kept: readonly NamedResource[] = [],
  replaced?: NamedResource,
): void {
  if (!looksLikeGameFile(there.bytes)) return;
  let theirs: NamedResource[];
  try {
    theirs = withFileNames(readResources(there));
  } catch (error) {
    throw new WouldLose(`it is a game file that cannot be read (${messageOf(error)})`);
  }
  const ours = new Map(kept.map(({ fileName, bytes }) => [fileName, bytes]));
  const lost = theirs
    .filter(({ fileName }) => fileName !== replaced?.fileName)
    .filter(({ fileName, bytes }) => !isSame(ours.get(fileName) ?? null, bytes))
    .map(({ fileName }) => fileName);
  if (lost.length > 0)
    throw new WouldLose(`it is another game file, and its ${listOf(lost, 3)} would be lost`);
}

/**
 * Plans the game file that has `bytes` as the SCP at `path`: the file `original` itself, or a copy of it.
 * In place, the SCP is put into the game file as the writer finds it under its lock. So a change
 * to another resource is kept, and only an SCP that no longer has the hash `readAs` is in the way.
 */
export async function planResource(
  { name: path, bytes }: SourceFile,
  original: string,
  readAs?: string,
): Promise<PlannedFile> {
  // The game reads no text, and an SCP that does not open would take the whole breed with it.
  readScp({ name: path, bytes });
  const [gameFile, name] = [dirname(path), basename(path)];
  const { file, resources } = await readContainer(original);
  const replaced = scpIn(file, name);
  const contents = replaceResource(file, replaced, bytes);

  function asCopy(there: Uint8Array): Uint8Array {
    refuseLosingResources({ name: gameFile, bytes: there }, resources, replaced);
    return contents;
  }
  function inPlace(there: Uint8Array): Uint8Array {
    const found = { name: gameFile, bytes: there };
    const scp = scpIn(found, name);
    if (readAs !== undefined && hashOf(scp.bytes) !== readAs && !isSame(scp.bytes, bytes))
      throw new WouldLose(`its ${name} has changed on disk since it was opened`);
    return isSame(there, file.bytes) ? contents : replaceResource(found, scp, bytes);
  }
  const isInPlace = realPathOf(gameFile) === realPathOf(original);
  return { path: gameFile, contents, merge: isInPlace ? inPlace : asCopy };
}
