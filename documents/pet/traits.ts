import { baseName } from '../../formats/file-names.ts';
import { EMPTY_PROJECT, PET_PROJECT_VERSION } from '../../formats/project/empty-project.ts';
import { NEW_ENVELOPE } from '../../formats/scp/envelope.ts';
import { decodeText, encodeText } from '../../formats/text.ts';
import type { Scenario } from '../../runtime/behavior/model.ts';
import { NO_SETTINGS } from '../../runtime/clips/settings.ts';
import { memoize } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import { withText } from '../../targets/fmm/lua-pet.ts';
import { PET_VARIABLES } from '../../targets/fmm/simulation/simulated-pet.ts';
import type { DocumentTraits, PetDocument } from '../document.ts';

function withScenarios(document: PetDocument, scenarios: readonly Scenario[]): PetDocument {
  return { ...document, scenarios };
}

export const PET_TRAITS: DocumentTraits<PetDocument> = {
  capabilities: ['model', 'modules'],
  decode: (file, project, modules) => ({
    kind: 'pet',
    pet: {
      species: { name: baseName(file.name), text: decodeText(file) },
      modules,
      variant: project?.variant,
    },
    scenarios: project?.scenarios ?? [],
    encoding: { format: 'species', envelope: NEW_ENVELOPE, comments: {} },
  }),
  encode: ({ pet }) => encodeText(pet.species.text),
  // The plugin's files hold all of a pet but the scenarios that it is tried in.
  projectOf: ({ pet, scenarios }, base) => ({
    ...EMPTY_PROJECT,
    ...base,
    version: PET_PROJECT_VERSION,
    species: pet.species.name,
    variant: pet.variant,
    scenarios: [...scenarios],
  }),
  // `old` is named as the pet knows it: the species by its file's name, a module by its path below theirs.
  withOldFile: (document, { encoding }, old) => ({
    ...document,
    pet: withText(document.pet, { name: old.name, text: decodeText(old) }),
    encoding,
  }),
  withOldProject: (document, _, { scenarios = [] }) => withScenarios(document, scenarios),
  sandboxOf: memoize(({ scenarios }) => ({ variables: PET_VARIABLES, scenarios })),
  withScenarios,
  // The plugin reads no sidecar.
  clipSettingsOf: () => NO_SETTINGS,
  totalsOf: ({ pet }) => [count(pet.modules.length, 'module file')],
};
