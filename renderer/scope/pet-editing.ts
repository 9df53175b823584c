import { petOf } from '../../documents/pet/codec.ts';
import type { LuaPet } from '../../runtime/behavior/model.ts';
import type { ModuleSource } from '../../targets/fmm/simulation/module.ts';
import { edit } from './document.ts';

export function editPet(
  label: string,
  change: (pet: LuaPet) => LuaPet,
  typingKey?: string,
): boolean {
  return edit(
    label,
    (document) => {
      const [pet, { behavior }] = [petOf(document), document];
      const brain = pet && change(pet);
      return behavior && brain && brain !== pet
        ? { ...document, behavior: { ...behavior, brain } }
        : document;
    },
    typingKey,
  );
}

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

export function editSpecies(label: string, change: (text: string) => string): boolean {
  return editPet(label, (pet) => withText(pet, { ...pet.species, text: change(pet.species.text) }));
}
