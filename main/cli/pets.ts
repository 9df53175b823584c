import { checkPet, type PetCheck } from '../../targets/fmm/check/check-pet.ts';
import type { LuaPet } from '../../targets/fmm/lua-pet.ts';
import { ID_PREFIX } from '../../targets/fmm/simulation/module.ts';
import { requireSpecies } from '../../targets/fmm/species/read.ts';
import { loadLua } from '../../targets/fmm/vm/load.ts';
import type { LocatedController } from '../files/locate.ts';
import { readPetModels } from '../files/pets/pet-model.ts';
import type { Loaded } from './load.ts';
import type { Report } from './report.ts';

let lua: ReturnType<typeof loadLua> | undefined;

export function sharedLua(): ReturnType<typeof loadLua> {
  return (lua ??= loadLua());
}

export async function checkLoaded(
  pet: LuaPet,
  { located, model }: Pick<Loaded, 'model'> & { located: LocatedController },
): Promise<PetCheck> {
  return checkPet(pet, await readPetModels(pet, located, model), await sharedLua());
}

export async function inspectPet(pet: LuaPet, loaded: Loaded): Promise<Report> {
  const { id, model, locomotion, variants } = requireSpecies(pet.species, loaded.located.file.name);
  const { modules: outlines, program } = await checkLoaded(pet, loaded);
  const modules = [...new Set([...program.owned, ...program.wild])]
    .flatMap((name) => outlines.find((outline) => outline.name === name) ?? [])
    .map(({ name, isStandIn, behaviors, sensors }) => ({
      name,
      standIn: isStandIn,
      behaviors: behaviors.map(({ id, priority, controls }) => ({ id, priority, controls })),
      sensors: sensors.map(({ id, interval }) => ({ id, interval })),
    }));
  const facts = { species: id, model, locomotion, variants: variants.map((one) => one.model) };
  return {
    json: { ...facts, modules },
    lines: () => [
      ...Object.entries(facts).map(
        ([name, value]) => `${name.padEnd(12)}${String(value) || 'none'}`,
      ),
      ...modules.flatMap(({ name, standIn, behaviors, sensors }) => [
        `module      ${name}${standIn ? ' (stand-in)' : ''}`,
        ...behaviors.map(
          (one) =>
            `  behavior  ${one.id.replace(ID_PREFIX, '')}: priority ${one.priority}, ${one.controls.join(' + ') || 'no controls'}`,
        ),
        ...sensors.map(
          (one) => `  sensor    ${one.id.replace(ID_PREFIX, '')}: every ${one.interval}`,
        ),
      ]),
    ],
  };
}
