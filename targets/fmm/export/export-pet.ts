import { UNSENSED_BY_PETS, needsAsMachine } from '../../../engine/behavior/needs-as-machine.ts';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { MODELS_FOLDER, MODULES_FOLDER, SPECIES_SUFFIX } from '../../../formats/file-names.ts';
import { modelId } from '../simulation/species.ts';
import { newSpecies } from '../species/write.ts';
import { Draft, type PetExportOptions } from './draft.ts';
import { IdRegistry } from './id-registry.ts';
import { moduleNameOf, speciesIdOf, unusedName } from './identifiers.ts';
import type { ModelChanges } from './model-plan.ts';
import { moduleText } from './module.ts';
import { withPlainClips } from './plain-clips.ts';

export type { PetExportOptions };

export interface PetExport {
  /** Named from the plugin's folder. There are none if there are errors. */
  files: { name: string; text: string; settingIds?: Draft['settingIds'] }[];
  /** The corrected copy of the model that the species names, where it needs one. `correctedModel` makes its text. */
  modelCopy?: { name: string; changes: ModelChanges };
  /** Why it cannot be exported. */
  errors: string[];
  /** What a pet cannot sense or do, where that is, and what the export does instead. */
  notes: string[];
}

/** The plugin's modules that go ahead of the graph, unless the graph is to be first. */
export const OWNER_MODULES = ['stay', 'follow_owner'];

const NO_BEHAVIOR = 'There is no behavior graph to export. Start one, or build one from the clips.';

function speciesText(module: string, copy: string | null, options: PetExportOptions): string {
  const { species, model, locomotion, keepsOwnerFirst } = options;
  // The graph never lets go of the controls, so a module behind it would never run.
  const ahead = keepsOwnerFirst ? OWNER_MODULES : [];
  return newSpecies({
    model: copy ?? modelId(model),
    name: species.trim() === '' ? undefined : species,
    locomotion,
    modules: [...ahead, module].map((name) => ({ name })),
    comment: [
      `Exported by Segue. The settings are at the top of ${MODULES_FOLDER}/${module}.lua.`,
      ...(copy
        ? [
            `The model is a copy of ${modelId(model)}, corrected for the graph. Export again when that changes.`,
          ]
        : []),
      ...(keepsOwnerFirst
        ? []
        : ['The graph always has the pet, so it neither follows nor stays.']),
    ].join('\n'),
  });
}

/** A behavior graph and its controller, as a FreeMinecraftModels module and species. */
export function exportPet(given: ControllerDocument, options: PetExportOptions): PetExport {
  const needs = given.behavior?.brain.kind === 'needs' ? given.behavior.brain : null;
  const original =
    given.behavior && needs ? { ...given, behavior: needsAsMachine(given.behavior, needs) } : given;
  const { document, notes: simplified } = withPlainClips(original, options.clips);
  const { behavior } = document;
  const brain = behavior?.brain;
  if (!behavior || !brain || brain.kind === 'needs')
    return { files: [], errors: [NO_BEHAVIOR], notes: [] };

  const species = speciesIdOf(options.species);
  const { draft, text } = IdRegistry.withDistinctIds((ids) => {
    const draft = new Draft(moduleNameOf(species), document, behavior, options, ids);
    return { draft, text: moduleText(draft, brain) };
  });
  const changes = draft.modelChanges;
  const copy = unusedName(`${species}_graph`, (id) => id === modelId(options.model));
  const files = [
    { name: `${MODULES_FOLDER}/${draft.name}.lua`, text },
    {
      name: `${MODELS_FOLDER}/${species}${SPECIES_SUFFIX}`,
      text: speciesText(draft.name, changes && copy, options),
      settingIds: draft.settingIds,
    },
  ];
  const errors = draft.errors.sentences;
  const terminal = (options.keepsOwnerFirst ? (document.controller.terminal ?? []) : []).map(
    (state) =>
      `Once stay or follow_owner has had the pet, its graph starts again, even from ${namesOf(document).state(state)}.`,
  );
  const notes = [
    ...(needs ? UNSENSED_BY_PETS : []),
    ...simplified,
    ...terminal,
    ...draft.notes.sentences,
  ];
  if (errors.length > 0) return { files: [], errors, notes };
  return {
    files,
    errors,
    notes,
    ...(changes && { modelCopy: { name: `${MODELS_FOLDER}/${copy}.bbmodel`, changes } }),
  };
}
