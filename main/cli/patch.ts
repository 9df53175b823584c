import { basename, join } from 'node:path';
import {
  encodeDocument,
  hasCapability,
  projectOf,
  sameOwnFile,
  withGraphs,
} from '../../documents/kinds.ts';
import type { FrameIndex } from '../../engine/ballz/frames.ts';
import { lacksParent, type ControllerDocument } from '../../engine/controller/document.ts';
import { EditError, InputError, WouldLose } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { formatOfName } from '../../formats/file-names.ts';
import { count } from '../../runtime/common/prose.ts';
import { applyPatch, removePatch, type Patched } from '../../targets/patch/apply.ts';
import { makePatch } from '../../targets/patch/make.ts';
import {
  mergeNames,
  namePackOf,
  otherSpecies,
  readNamePack,
  writeNamePack,
} from '../../targets/patch/name-pack.ts';
import { readPatch, writePatch, type Patch } from '../../targets/patch/patch.ts';
import { hashOf, readSource } from '../files/disk.ts';
import { containerPathOf } from '../files/game/container.ts';
import { planScpSave } from '../files/saving/scp.ts';
import type { Plan } from '../files/writer/plan.ts';
import { load, loadFrames, type ControllerOptions, type Loaded } from './load.ts';
import { offerCopy, writeAndReport, type ForceOption } from './output.ts';
import type { Report } from './report.ts';

type Options = ControllerOptions & ForceOption & { out?: string };

async function loadScp(path: string, options: Options): Promise<Loaded> {
  const loaded = await load(path, options);
  if (!hasCapability(loaded.opened, 'frames'))
    throw new InputError(path, null, 'patches and name packs are for Petz SCPs and game files');
  return loaded;
}

/** Refuses to replace anything but an earlier file of the same kind. */
function planShared(path: string, contents: Uint8Array, read: (file: SourceFile) => unknown): Plan {
  function merge(bytes: Uint8Array): Uint8Array {
    try {
      read({ name: path, bytes });
      return contents;
    } catch {
      throw new WouldLose('it is another kind of file');
    }
  }
  return { files: [{ path, contents, isNamed: true, merge }] };
}

/** Saves an edit as the editor would: in place, or as a copy at `out`. */
async function planEdit(
  { located, opened, encoding }: Loaded,
  graphs: ControllerDocument,
  out: string | undefined,
): Promise<Plan> {
  const document = withGraphs(opened, () => graphs);
  const { file, project, projectFile } = located;
  const format = out === undefined ? null : formatOfName(out);
  const copyOf = out !== undefined && !format ? await containerPathOf(file.name) : null;
  const isSame = out === undefined && sameOwnFile(document, opened, encoding);
  const request = {
    path: out === undefined ? file.name : copyOf ? join(out, basename(file.name)) : out,
    bytes: isSame
      ? file.bytes
      : encodeDocument(document, { ...encoding, ...(format && { format }) }),
    project: projectOf(document, project),
    projectPath: out === undefined ? located.projectPath : null,
    parentPath: located.parent?.file.name ?? null,
    framesPath: located.framesPath,
    copyOf,
    expected:
      out === undefined
        ? {
            controller: hashOf(file.bytes),
            project: project && projectFile && hashOf(projectFile.bytes),
          }
        : null,
  };
  return planScpSave(request, () => false);
}

export async function make(
  oldPath: string,
  newPath: string,
  options: Options & { out: string; title?: string; notes?: string },
): Promise<Report> {
  const [old, now] = [await loadScp(oldPath, options), await loadScp(newPath, options)];
  const parent = now.document.parent ?? old.document.parent;
  const title =
    options.title?.trim() || basename(options.out).replace(/(?<=.)(\.patch)?\.\w+$/, '');
  // A breed may be compared with its species, which has no parent.
  const over = ({ document }: Loaded): ControllerDocument =>
    lacksParent(document) ? { ...document, parent } : document;
  try {
    const patch = makePatch(over(old), over(now), title, options.notes);
    return await writeAndReport(planShared(options.out, writePatch(patch), readPatch), options);
  } catch (error) {
    throw error instanceof EditError ? new InputError(newPath, null, error.message) : error;
  }
}

async function patchWith(
  change: (document: ControllerDocument, patch: Patch, frames: FrameIndex | null) => Patched,
  patchPath: string,
  target: string,
  options: Options & { dryRun?: boolean },
): Promise<Report> {
  const patch = readPatch(await readSource(patchPath, LIMITS.textBytes));
  const loaded = await loadScp(target, options);
  const { document, numbering, conflicts, steps } = change(
    loaded.document,
    patch,
    await loadFrames(loaded),
  );
  const moved = (numbers: ReadonlyMap<number, number>): Record<number, number> =>
    Object.fromEntries([...numbers].filter(([own, here]) => own !== here));
  const found = {
    renumbered: { states: moved(numbering.states), actions: moved(numbering.actions) },
    conflicts,
  };
  if (conflicts.length > 0 || options.dryRun)
    return {
      json: { files: [], ...found },
      lines: () => [...(conflicts.length > 0 ? conflicts : steps), 'Nothing was written.'],
      isFinding: conflicts.length > 0,
    };
  const written = await writeAndReport(
    await planEdit(loaded, document, options.out),
    options,
    steps,
  ).catch((error: unknown) => offerCopy(error, options));
  return { ...written, json: { ...written.json, ...found } };
}

export const apply = patchWith.bind(null, applyPatch);
export const remove = patchWith.bind(null, removePatch);

export async function exportNames(
  path: string,
  options: Options & { out: string },
): Promise<Report> {
  const pack = namePackOf((await loadScp(path, options)).document);
  return writeAndReport(planShared(options.out, writeNamePack(pack), readNamePack), options);
}

export async function importNames(
  packPath: string,
  target: string,
  options: Options & { theirs?: boolean },
): Promise<Report> {
  const pack = readNamePack(await readSource(packPath, LIMITS.textBytes));
  const loaded = await loadScp(target, options);
  const mismatch = otherSpecies(pack.species, loaded.controller);
  if (mismatch) throw new InputError(packPath, 'species', mismatch);
  const { document, taken, conflicts } = mergeNames(
    loaded.document,
    pack,
    () => options.theirs ?? false,
  );
  const notes = [
    `Took ${count(taken, 'name or note', 'names and notes')}.`,
    ...conflicts.map(
      ({ about, mine, theirs }) =>
        `The ${about}: ${options.theirs ? 'took' : 'left'} “${theirs}” (here: ${mine}).`,
    ),
  ];
  const written = await writeAndReport(await planEdit(loaded, document, undefined), options, notes);
  return { ...written, json: { ...written.json, conflicts } };
}
