import { InputError } from '../../engine/errors.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { baseName, isModuleName, isSpeciesName, stemOf } from '../../formats/file-names.ts';
import type { TextFile } from '../../formats/text.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import {
  textOption,
  type ExportFile,
  type ExportSource,
  type Exported,
  type MakeExport,
  type MergeKind,
  type OptionValues,
} from '../exporter.ts';
import { withAnimations } from '../model-copy.ts';
import { controllerErrors } from '../source.ts';
import { exportPet } from './export/export-pet.ts';
import { correctedModel } from './export/model-copy.ts';
import type { LuaPet } from './lua-pet.ts';
import { packPet } from './pack.ts';
import { isBlockbenchSet } from './simulation/graph-clips.ts';
import { LOCOMOTIONS, modelId } from './simulation/species.ts';
import { requireSpecies } from './species/read.ts';

function mergingSpecies(files: readonly TextFile[], merges: MergeKind): ExportFile[] {
  return files.map((file) => (isSpeciesName(file.name) ? { ...file, merges } : file));
}

/** Lua has limits, on nesting for one, that a large graph can pass. Loading the module is the only sure test. */
async function loadingErrors(files: readonly TextFile[], source: ExportSource): Promise<string[]> {
  const modules = files.flatMap(({ name, text }) =>
    isModuleName(name) ? { name: baseName(name), text } : [],
  );
  // A species that lists no module has them all loaded, and none of them run.
  const species = { name: 'export.pet.yml', text: 'behaviors: []' };
  const { problems } = await source.checkPet({ species, modules });
  return problems
    .filter(({ code }) => code === 'module-failed')
    .map(({ place, message }) => `${place.file}, line ${place.line}: ${message}`);
}

function withMadeClips(file: SourceFile, { skeleton }: ClipSet): SourceFile {
  const made = skeleton.animations.filter(({ isMade }) => isMade);
  return made.length > 0 ? { ...file, bytes: withAnimations(file, skeleton, made) } : file;
}

async function exportGraph(source: ExportSource, options: OptionValues): Promise<Exported> {
  const { path, subjectPath, clips, rule } = source;
  const model = stemOf(baseName(subjectPath));
  const { files, notes, errors, modelCopy } = exportPet(source.document, {
    species: textOption(options, 'species') ?? model,
    model,
    locomotion: LOCOMOTIONS.find((one) => one === options.locomotion) ?? 'GROUNDED',
    clips,
    isBlockbench: clips !== null && isBlockbenchSet(clips),
    keepsModel: options.keepModel === true,
    rule,
    keepsOwnerFirst: !options.graphFirst,
  });
  if (errors.length > 0) throw new InputError(path, null, errors.join(' '));
  const copies =
    modelCopy && clips
      ? [
          {
            name: modelCopy.name,
            text: correctedModel(
              withMadeClips(await source.modelFile(), clips),
              clips,
              modelCopy.changes,
            ),
          },
        ]
      : [];
  const merging = mergingSpecies(files, 'graph species').map((file) => ({
    ...file,
    sourceModel: modelId(model),
  }));
  return {
    files: [...merging, ...copies],
    notes,
    errors: [
      ...controllerErrors(source).map(({ message }) => message),
      ...(await loadingErrors(files, source)),
    ],
  };
}

async function exportModules(source: ExportSource, pet: LuaPet): Promise<Exported> {
  requireSpecies(pet.species, source.subjectPath);
  const { files, ...said } = packPet(pet, await source.checkPet(pet));
  return { ...said, files: mergingSpecies(files, 'species') };
}

export const exportPetFiles: MakeExport = (source, options) => {
  return source.pet ? exportModules(source, source.pet) : exportGraph(source, options);
};
