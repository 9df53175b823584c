import { EditError, InputError, WouldLose } from '../engine/errors.ts';
import type { MergeKind, Versions } from './exporter.ts';
import { mergeSidecar } from './merge-sidecar.ts';
import { mergeGraphSpecies, mergeSpecies } from './merge-species.ts';

const MERGES: Record<MergeKind, (versions: Versions) => string> = {
  sidecar: mergeSidecar,
  'graph species': mergeGraphSpecies,
  species: mergeSpecies,
};

/** The text that has both the user's changes and the export's. Throws `WouldLose` if there is none. */
export function mergeExport(kind: MergeKind, versions: Versions): string {
  try {
    return MERGES[kind](versions);
  } catch (error) {
    if (error instanceof InputError)
      throw new WouldLose(
        `it cannot be merged (${[error.place, error.reason].filter(Boolean).join(': ')})`,
      );
    if (error instanceof EditError) throw new WouldLose(`it cannot be merged (${error.message})`);
    throw error;
  }
}
