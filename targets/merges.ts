import { EditError, InputError, WouldLose } from '../engine/errors.ts';
import type { SourceFile } from '../formats/binary.ts';
import { decodeText } from '../formats/text.ts';
import { mergeSidecar } from './celestial/merge-sidecar.ts';
import type { ExportFile, MergeKind, Versions } from './exporter.ts';
import { mergeGraphSpecies, mergeSpecies } from './fmm/merge-species.ts';
import { mergeImportSettings, mergeScene } from './godot/merges.ts';

const MERGES: Record<MergeKind, (versions: Versions) => string> = {
  sidecar: mergeSidecar,
  'graph species': mergeGraphSpecies,
  species: mergeSpecies,
  scene: mergeScene,
  'import settings': mergeImportSettings,
  // A file that is only a start, such as a game's settings, is the user's once it is there.
  theirs: ({ theirs }) => theirs,
};

/** The text that has both the user's changes and the export's. Throws `WouldLose` if there is none. */
export function mergeExport(
  { merges, text, ...rest }: ExportFile & { merges: MergeKind },
  there: SourceFile,
  earlier: string | null,
): string {
  try {
    const theirs = decodeText(there);
    return MERGES[merges]({ ...rest, name: there.name, theirs, ours: text, earlier });
  } catch (error) {
    if (error instanceof InputError)
      throw new WouldLose(
        `it cannot be merged (${[error.place, error.reason].filter(Boolean).join(': ')})`,
      );
    if (error instanceof EditError) throw new WouldLose(`it cannot be merged (${error.message})`);
    throw error;
  }
}
