import { basename, dirname, join } from 'node:path';
import { decodeDocument } from '../../../documents/kinds.ts';
import { refuseLosingAnnotations } from '../../../documents/scp/annotations.ts';
import { InputError } from '../../../engine/errors.ts';
import { LIMITS } from '../../../engine/limits.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { formatOfName, stemOf } from '../../../formats/file-names.ts';
import { stemBesideGameFile } from '../../../formats/pe/names.ts';
import { hashOf } from '../disk.ts';
import { readFrameFiles } from '../frame-files.ts';
import { containerPathOf } from '../game/container.ts';
import { planResource, refuseLosingResources } from '../game/plan-resource.ts';
import { readFileOrResource } from '../game/resource-paths.ts';
import { projectPathFor } from '../locate.ts';
import { referenceTo } from '../references.ts';
import type { PlannedFile } from '../writer/plan.ts';
import { planProject, requireFolderOf, type SavePlan, type SaveRequest } from './request.ts';

async function planController(request: SaveRequest): Promise<PlannedFile> {
  const { path, bytes, expected, copyOf } = request;
  const gameFile = copyOf ?? (await containerPathOf(path));
  if (gameFile) return planResource({ name: path, bytes }, gameFile, expected?.controller);
  if (expected) return { path, contents: bytes, readAs: expected.controller };
  const format = formatOfName(path);
  if (!format) throw new InputError(path, null, 'the name has to end in .scp or .scp.txt');
  function merge(there: Uint8Array): Uint8Array {
    refuseLosingResources({ name: path, bytes: there });
    if (format === 'text') refuseLosingAnnotations({ name: path, bytes: there }, bytes);
    return bytes;
  }
  return { path, contents: bytes, isNamed: true, merge };
}

/** An SCP and its project, with copies of any borrowed species and frames that they need. */
export async function planScpSave(
  request: SaveRequest,
  isBorrowed: (path: string) => boolean,
): Promise<SavePlan> {
  const { path, bytes, project, expected } = request;
  // Whatever the editor sends, nothing is saved that would not open again.
  decodeDocument({ name: path, bytes }, project);
  const own = await planController(request);
  const gameFile = own.path !== path && own.path;
  await requireFolderOf(own.path);

  const within = dirname(own.path);
  // A link that the user opened is saved through. Under a new name, they have not seen where one leads.
  const files = [expected ? own : { ...own, within }];
  const companions = `${gameFile ? stemBesideGameFile(path) : stemOf(path)}-files`;
  async function keepWithDocument(
    source: string | null,
    read: (source: string) => Promise<(SourceFile | null)[]>,
  ): Promise<string | null> {
    if (!source || !isBorrowed(source)) return source;
    for (const file of await read(source)) {
      if (file)
        files.push({ path: join(companions, basename(file.name)), contents: file.bytes, within });
    }
    return join(companions, basename(source));
  }
  const parentPath = await keepWithDocument(request.parentPath, async (source) => [
    await readFileOrResource(source, LIMITS.scpBytes),
  ]);
  const framesPath = await keepWithDocument(request.framesPath, async (source) => {
    const { bhd, bdts } = await readFrameFiles(source);
    return [bhd, ...bdts];
  });

  const projectPath = request.projectPath ?? (await projectPathFor(path));
  const reference = (target: string | null): string | undefined =>
    target ? referenceTo(target, projectPath) : undefined;
  const references = {
    controller: reference(path),
    parent: reference(parentPath) ?? project?.parent,
    frames: reference(framesPath) ?? project?.frames,
  };
  const projectFile = project && planProject(projectPath, { ...project, ...references }, request);
  const hashes = {
    controller: hashOf(bytes),
    project: projectFile ? hashOf(projectFile.contents) : (expected?.project ?? null),
  };
  return {
    files: projectFile ? [...files, projectFile] : files,
    saved: { path, projectPath, parentPath, framesPath, ...(gameFile && { gameFile }), hashes },
  };
}
