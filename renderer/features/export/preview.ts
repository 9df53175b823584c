import { messageOf } from '../../../engine/errors.ts';
import type { ExportRequest } from '../../../main/files/plan-export.ts';
import type { Obstacle, Outcome } from '../../../main/files/writer/plan.ts';
import type { ExportFile, Exported, Exporter, OptionValues } from '../../../targets/exporter.ts';
import { currentFiling } from '../../files/filing.ts';
import { answer, api } from '../../scope/api.ts';
import type { OpenFile } from '../../scope/file.ts';
import { inThisScope } from '../../scope/scope.ts';
import { exportSourceOf } from './source.ts';

/** What the user has set in the dialog. */
export interface ExportChoice {
  exporter: Exporter;
  options: OptionValues;
  folder: string | null;
  /** It is exported again whenever the document is saved. */
  onSave: boolean;
}

/** What the writer would do in the chosen folder. */
export interface Review {
  folder: string;
  /** Those of the files that are the open document's. */
  own: string[];
  files: ((Outcome | Obstacle) & { mergedText: string | null })[];
}

export interface ExportPreview extends Exported {
  /** Null until there is a folder. */
  review: Review | null;
}

export function exportRequest(
  file: OpenFile,
  { isForPlugin }: Exporter,
  folder: string,
  { files, part }: Exported,
): ExportRequest & { files: ExportFile[] } {
  return {
    folder,
    files,
    part,
    isForPlugin,
    projectPath: file.projectPath,
    modelPath: file.modelPath,
    open: file.isCopy ? {} : currentFiling().hashesByPath(file),
  };
}

export function obstaclesIn({ review }: ExportPreview): Obstacle[] {
  return review?.files.filter((file) => file.fate === 'in the way') ?? [];
}

/** Makes the files, and asks what would become of them. Whatever goes wrong is one of the `errors`. */
export async function previewExport(
  file: OpenFile,
  { exporter, options, folder }: ExportChoice,
): Promise<ExportPreview> {
  let exported: Exported = { files: [], notes: [], errors: [] };
  try {
    const source = exportSourceOf(file);
    exported = await inThisScope(exporter.load().then((make) => make(source, options)));
    if (folder === null) return { ...exported, review: null };
    const json = exportRequest(file, exporter, folder, exported);
    return { ...exported, review: await answer(api.export.review.$post({ json })) };
  } catch (error) {
    return { ...exported, errors: [...exported.errors, messageOf(error)], review: null };
  }
}
