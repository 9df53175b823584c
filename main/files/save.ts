import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { stemBesideGameFile } from '../../formats/pe/names.ts';
import { decodeController } from '../../formats/project/codec.ts';
import {
  formatOfName,
  isModelName,
  isBlockbenchName,
  isSidecarName,
  stemOf,
} from '../../formats/project/file-names.ts';
import { writeProject, type Project } from '../../formats/project/project.ts';
import { decodeText } from '../../formats/text.ts';
import { causeOf, findIgnoringCase, hashOf, readIfPresent, readSource } from './disk.ts';
import { pathBelow } from './folder-bounds.ts';
import { readFileOrResource } from './game/resource-paths.ts';
import { asWriteOfFile } from './game/write-resource.ts';
import { sidecarPathFor } from './locate-model.ts';
import { readResources } from './model-files.ts';
import { readFrameFiles } from './frame-files.ts';
import { projectPathFor } from './locate.ts';
import { referenceTo } from './references.ts';
import { writeSafely, type KeepVersion, type Write } from './safe-write.ts';

const CARRIAGE_RETURN = 13;

export interface Hashes {
  controller: string;
  project: string | null;
  /** Of the texts of a pet's species and modules, by name. */
  files?: Record<string, string> | undefined;
}

export interface SaveRequest {
  path: string;
  bytes: Uint8Array;
  /** Null leaves the project file alone. */
  project: Project | null;
  projectPath: string | null;
  parentPath: string | null;
  framesPath: string | null;
  /** With it, `bytes` are its sidecar. If `path` names another model, this one is copied there. */
  modelPath?: string | null | undefined;
  /** With it, `path` leads into a new copy of this game file. */
  copyOf?: string | null | undefined;
  /** What the files were when they were read. Null overwrites whatever is there. */
  expected: Hashes | null;
  /** The hashes of a model's files that have no edits. Whatever is on disk under their names stays. */
  unedited?: { controller?: string | undefined; project?: string | undefined } | undefined;
}

export interface Saved {
  path: string;
  projectPath: string;
  parentPath: string | null;
  framesPath: string | null;
  modelPath?: string;
  /** The game file that `path` leads into. */
  gameFile?: string;
  /** For a model, the files whose bytes changed. */
  written?: string[];
  hashes: Hashes;
}

export interface SaveServices {
  keepVersion: KeepVersion;
  /** True for a sample or a dropped file, which is never written and will not always be there. */
  isBorrowed(path: string): boolean;
}

export function refuseBorrowed(path: string, services: Pick<SaveServices, 'isBorrowed'>): void {
  if (services.isBorrowed(path))
    throw new InputError(path, null, 'samples are kept as they are; save a copy in another folder');
}

function writeOfProject(path: string, bytes: Uint8Array, expected: Hashes | null): Write {
  return { path, bytes, expectedHash: expected?.project, within: dirname(path) };
}

async function copiesOfModel(source: string, target: string): Promise<Write[]> {
  const extension = extname(source).toLowerCase();
  if (extname(target).toLowerCase() !== extension)
    throw new InputError(
      target,
      null,
      `the model is copied as it is, so the name has to end in ${extension}`,
    );
  const within = dirname(target);
  const writes: Write[] = [
    { path: target, bytes: (await readSource(source, LIMITS.modelBytes)).bytes, within },
  ];
  for (const { name, bytes } of await readResources(source)) {
    const path = pathBelow(within, name);
    // Only the model's own name was chosen by the user, so no other file may be replaced.
    const old = await readIfPresent(path);
    if (old && Buffer.compare(old, bytes) !== 0)
      throw new InputError(
        path,
        null,
        'the model needs a file of this name, and another is there already',
      );
    writes.push({ path, bytes, within });
  }
  return writes;
}

/** A sidecar stays in the encoding that it has on disk, and keeps every byte if its text is the same. */
async function encodedAsOnDisk(name: string, bytes: Uint8Array): Promise<Uint8Array> {
  const old = await readIfPresent(name);
  if (!old || old.length > LIMITS.textBytes) return bytes;
  const text = decodeText({ name, bytes });
  if (text === decodeText({ name, bytes: old })) return old;
  // JSON starts with an ASCII character, so two bytes tell the encoding.
  const [first = 1, second] = old;
  const mark = [0xef, 0xfe, 0xff].includes(first) ? '\ufeff' : '';
  const whole = mark + (bytes.includes(CARRIAGE_RETURN) ? text.replaceAll('\n', '\r\n') : text);
  if (first === 0xff || second === 0) return Buffer.from(whole, 'utf16le');
  return first === 0xfe || first === 0
    ? Buffer.from(whole, 'utf16le').swap16()
    : Buffer.from(whole);
}

async function saveModel(request: SaveRequest, source: string, keep: KeepVersion): Promise<Saved> {
  const { project, expected, unedited } = request;
  const modelPath = isSidecarName(request.path) ? source : request.path;
  const path = isSidecarName(request.path) ? request.path : await sidecarPathFor(modelPath);
  const bytes = await encodedAsOnDisk(path, request.bytes);
  const { model } = decodeController({ name: path, bytes }, project);
  // A Blockbench model holds its own loop flags, so it gets a sidecar only for something to say.
  const needsSidecar =
    !isBlockbenchName(modelPath) || model?.entries.length !== 0 || (await findIgnoringCase(path));
  const projectPath = request.projectPath ?? (await projectPathFor(modelPath));
  const projectBytes =
    project && writeProject({ ...project, model: referenceTo(modelPath, projectPath) });
  const left = {
    controller: (await findIgnoringCase(path)) && unedited?.controller,
    project: (await findIgnoringCase(projectPath)) && unedited?.project,
  };
  const written = await writeSafely(
    [
      ...(modelPath === source ? [] : await copiesOfModel(source, modelPath)),
      ...(left.controller || !needsSidecar
        ? []
        : [{ path, bytes, expectedHash: expected?.controller, within: dirname(path) }]),
      ...(projectBytes && !left.project
        ? [writeOfProject(projectPath, projectBytes, expected)]
        : []),
    ],
    keep,
  );
  const hashes = {
    controller: needsSidecar ? (left.controller ?? hashOf(bytes)) : '',
    project: left.project ?? (projectBytes ? hashOf(projectBytes) : (expected?.project ?? null)),
  };
  return { path, projectPath, parentPath: null, framesPath: null, modelPath, hashes, written };
}

/** The files that saving under this name would replace, besides the one that it names. */
export async function companionsOf(
  path: string,
): Promise<{ sidecar: string | null; project: string | null }> {
  return {
    sidecar: isModelName(path) ? await findIgnoringCase(await sidecarPathFor(path)) : null,
    project: await findIgnoringCase(await projectPathFor(path)),
  };
}

/** Saves a controller and its project together, with copies of any borrowed files that they need. */
export async function saveDocument(request: SaveRequest, services: SaveServices): Promise<Saved> {
  const { path, bytes, project, expected } = request;
  refuseBorrowed(path, services);
  if (request.modelPath) return saveModel(request, request.modelPath, services.keepVersion);
  if (!expected && !formatOfName(path))
    throw new InputError(path, null, 'the name has to end in .scp or .scp.txt');
  // Whatever the editor sends, nothing is saved that would not open again.
  decodeController({ name: path, bytes }, project);
  const own = await asWriteOfFile(
    { path, bytes, expectedHash: expected?.controller },
    request.copyOf,
  );
  const gameFile = own.path !== path && own.path;
  await stat(dirname(own.path)).catch((error: unknown) => {
    throw new InputError(dirname(own.path), null, causeOf(error));
  });

  const within = dirname(own.path);
  // A link that the user opened is saved through. Under a new name, they have not seen where one leads.
  const isInPlace = request.projectPath !== null;
  const writes: Write[] = [isInPlace ? own : { ...own, within }];
  const companions = `${gameFile ? stemBesideGameFile(path) : stemOf(path)}-files`;
  async function keepWithDocument(
    source: string | null,
    read: (source: string) => Promise<(SourceFile | null)[]>,
  ): Promise<string | null> {
    if (!source || !services.isBorrowed(source)) return source;
    for (const file of await read(source)) {
      if (file)
        writes.push({ path: join(companions, basename(file.name)), bytes: file.bytes, within });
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
  const projectBytes =
    project &&
    writeProject({
      ...project,
      controller: reference(path),
      parent: reference(parentPath) ?? project.parent,
      frames: reference(framesPath) ?? project.frames,
    });
  if (projectBytes) writes.push(writeOfProject(projectPath, projectBytes, expected));

  await writeSafely(writes, services.keepVersion);
  const projectHash = projectBytes ? hashOf(projectBytes) : (expected?.project ?? null);
  return {
    path,
    projectPath,
    parentPath,
    framesPath,
    ...(gameFile && { gameFile }),
    hashes: { controller: hashOf(bytes), project: projectHash },
  };
}
