import { dirname, join, resolve } from 'node:path';
import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../engine/errors.ts';
import type { ExportFile } from '../../targets/exporter.ts';
import { findIgnoringCase } from './disk.ts';
import { pathBelow, realPathOf } from './folder-bounds.ts';
import { placeInPlugin, pluginRootFor } from './pets/placement.ts';
import type { Plan, PlannedFile } from './writer/plan.ts';

export interface ExportRequest {
  /** The one that the user chose. */
  folder: string;
  files: readonly ExportFile[];
  isForPlugin?: boolean | undefined;
  /** The document's project, which stands for it whether or not it is on disk. */
  projectPath: string;
  /** The user's model, which no export may replace. */
  modelPath?: string | null | undefined;
  part?: string | undefined;
  /** By path, the hashes that the document's own files had when they were read. */
  open: Readonly<Record<string, string>>;
}

export interface ExportPlan extends Plan {
  /** The chosen folder, or the plugin's that it belongs to. */
  folder: string;
  /** The paths of those files that are the document's own. */
  own: string[];
}

function mergeFor(file: ExportFile, name: string): PlannedFile['merge'] {
  const { merges } = file;
  if (!merges) return undefined;
  return async (bytes, earlier) => {
    const { mergeExport } = await import('../../targets/merges.ts');
    return mergeExport({ ...file, merges }, { name, bytes }, earlier);
  };
}

/** The nearest folder, from this one upwards, that has a file of this name. */
async function folderHolding(name: string, folder: string): Promise<string | null> {
  if (await findIgnoringCase(join(folder, name))) return folder;
  const above = dirname(resolve(folder));
  return above === folder ? null : folderHolding(name, above);
}

/** Gives an export's files their places. Their names come from a user's files, so none may lead out of the folder. */
export async function planExport(request: ExportRequest): Promise<ExportPlan> {
  const folder = request.isForPlugin ? await pluginRootFor(request.folder) : request.folder;
  const open = new Map(
    Object.entries(request.open).map(([path, hash]) => [realPathOf(path), hash]),
  );
  const files: PlannedFile[] = [];
  for (const file of request.files) {
    const within = (file.goesBeside && (await folderHolding(file.goesBeside, folder))) || folder;
    const wanted = pathBelow(within, file.name);
    const path = request.isForPlugin
      ? await placeInPlugin(folder, file.name)
      : ((await findIgnoringCase(wanted)) ?? wanted);
    if (request.modelPath && realPathOf(path) === realPathOf(request.modelPath))
      throw new InputError(
        path,
        null,
        'this is the model itself, which Segue never replaces; export into another folder',
      );
    const readAs = open.get(realPathOf(path));
    const contents = file.isBase64 ? fromBase64(file.text) : file.text;
    files.push({ path, contents, readAs, merge: mergeFor(file, path), within });
  }
  const own = files.filter(({ readAs }) => readAs !== undefined).map(({ path }) => path);
  const source = realPathOf(request.projectPath) + (request.part ? `#${request.part}` : '');
  return { folder, files, own, source };
}
