import { NO_LABELS, type LabelledController } from '../../engine/controller/document.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { baseName } from '../../formats/file-names.ts';
import { EMPTY_PROJECT, MODEL_PROJECT_VERSION } from '../../formats/project/empty-project.ts';
import type { Project } from '../../formats/project/project.ts';
import { decodeText } from '../../formats/text.ts';
import type { LuaPet } from '../../runtime/behavior/model.ts';
import type { ModuleSource } from '../../targets/fmm/simulation/module.ts';
import { PET_VARIABLES } from '../../targets/fmm/simulation/simulated-pet.ts';

export function petOf({ behavior }: Pick<LabelledController, 'behavior'>): LuaPet | null {
  return behavior?.brain.kind === 'pet' ? behavior.brain : null;
}

/** A pet has no controller: its modules play the model's animations themselves. */
export function decodePetDocument(
  file: SourceFile,
  project: Project | null,
  modules: readonly ModuleSource[],
): LabelledController {
  const species = { name: baseName(file.name), text: decodeText(file) };
  return {
    controller: { stateCount: 0, neutral: null, wildcard: null, actions: [] },
    labels: NO_LABELS,
    model: { entries: [], entity: {} },
    behavior: {
      variables: PET_VARIABLES,
      brain: { kind: 'pet', species, modules, variant: project?.variant },
      scenarios: project?.scenarios ?? [],
    },
  };
}

/** The plugin's files hold all of a pet but the scenarios that it is tried in. */
export function petProjectOf(source: LabelledController, base: Project | null): Project {
  const [pet, scenarios = []] = [petOf(source), source.behavior?.scenarios];
  return {
    ...EMPTY_PROJECT,
    ...base,
    version: MODEL_PROJECT_VERSION,
    species: pet?.species.name,
    variant: pet?.variant,
    scenarios: [...scenarios],
  };
}
