import type { LuaPet } from '../../engine/behavior/model.ts';
import type { PetSetup } from '../../engine/behavior/pet/brain.ts';
import { petModelOf } from '../../engine/behavior/pet/pet-model.ts';
import type { CreateLuaVm } from '../../engine/behavior/pet/vm.ts';
import type { ClipSet } from '../../engine/clips/clip-set.ts';
import { readSpecies } from './species/read.ts';
import { STAND_INS } from './stand-ins.ts';

/** Without `clips`, every animation that a module asks for is taken to exist. */
export function preparePet(pet: LuaPet, clips: ClipSet | null, createVm: CreateLuaVm): PetSetup {
  const { species, problems } = readSpecies(pet.species);
  return {
    species,
    speciesProblems: problems,
    variant: pet.variant,
    modules: [...pet.modules, ...STAND_INS],
    model: clips && petModelOf(clips.skeleton),
    createVm,
  };
}
