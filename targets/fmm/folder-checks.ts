import { problem, type Problem } from '../../engine/checks/problem.ts';
import { didYouMean } from '../../runtime/common/prose.ts';
import { modelId, variantOf, type Species, type Variant } from './simulation/species.ts';

/** The path of the model that has this name, among the models of a plugin's folder. */
export function findModel(
  models: readonly (readonly [id: string, path: string])[],
  name: string,
): string | null {
  return models.find(([id]) => id === modelId(name))?.[1] ?? null;
}

export function wornModel(species: Species, variant: string | undefined): string {
  return variantOf(species, variant)?.model ?? species.model;
}

/** A variant's model, or with none the species' own, and then the one that its babies wear. */
export function modelsWornBy(species: Species, variant: Variant | undefined): string[] {
  const baby = variant?.babyModel ?? species.babyModel;
  return [variant?.model ?? species.model, ...(baby === undefined ? [] : [baby])];
}

/** The models that a pet of this species can wear, at any age. */
export function modelsOf(species: Species): string[] {
  const { variants } = species;
  const wearers = variants.some(({ weight }) => weight > 0) ? variants : [undefined, ...variants];
  return [...new Set(wearers.flatMap((variant) => modelsWornBy(species, variant)))];
}

export function missingModels(species: Species, ids: readonly string[]): Problem[] {
  return modelsOf(species)
    .filter((name) => !ids.includes(modelId(name)))
    .map((name) =>
      problem(
        'missing-model',
        `No .bbmodel or .fmmodel file has the id "${modelId(name)}", so its animations are not checked.${didYouMean(modelId(name), ids)}`,
        {
          file: species.file,
          line:
            species.variants.find(({ model, babyModel }) => [model, babyModel].includes(name))
              ?.line ?? 1,
        },
      ),
    );
}

/** `all` is in the order in which the plugin loads them. */
export function duplicateSpecies(all: readonly Species[], species: Species): Problem[] {
  const first = all.find(({ id, isEnabled }) => isEnabled && id === species.id);
  if (!species.isEnabled || !first || first === species) return [];
  const text = `The file is skipped: ${first.file} has the species id "${species.id}" too, and its path sorts first.`;
  return [problem('duplicate-species', text, { file: species.file, line: 1 })];
}
