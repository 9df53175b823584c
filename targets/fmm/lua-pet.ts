import type { ModuleSource } from './simulation/module.ts';

/** A species file and the user's modules, as text: they are the truth, and are saved as they are. */
export type LuaPet = Readonly<{
  species: Readonly<{ name: string; text: string }>;
  modules: readonly ModuleSource[];
  /** The model of the variant that runs. */
  variant?: string | undefined;
}>;

/** Replaces the text of the species or a module. A module that the pet lacks is added. */
export function withText(pet: LuaPet, { name, text }: ModuleSource): LuaPet {
  if (name === pet.species.name)
    return text === pet.species.text ? pet : { ...pet, species: { name, text } };
  const old = pet.modules.find((module) => module.name === name);
  if (old?.text === text) return pet;
  const modules = old
    ? pet.modules.map((module) => (module === old ? { name, text } : module))
    : [...pet.modules, { name, text }];
  return { ...pet, modules };
}

export function withoutModule(pet: LuaPet, file: string): LuaPet {
  return { ...pet, modules: pet.modules.filter(({ name }) => name !== file) };
}
