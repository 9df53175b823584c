import type { LuaPet } from '../../engine/behavior/model.ts';
import type { PetSetup } from '../../engine/behavior/pet/brain.ts';
import type { PetModel } from '../../engine/behavior/pet/creature.ts';
import type { CreateLuaVm } from '../../engine/behavior/pet/vm.ts';
import type { ClipSet } from '../../engine/clips/clip-set.ts';
import { readSpecies } from './species/read.ts';
import { STAND_INS } from './stand-ins.ts';

export function petModelOf({ clips, skeleton }: ClipSet): PetModel {
  return {
    animations: new Map(clips.map(({ key, seconds }) => [key, seconds])),
    bones: skeleton.nodes.map(({ name }) => name),
  };
}

/** Without `clips`, every animation that a module asks for is taken to exist. */
export function preparePet(pet: LuaPet, clips: ClipSet | null, createVm: CreateLuaVm): PetSetup {
  const { species, problems } = readSpecies(pet.species);
  return {
    species,
    speciesProblems: problems,
    variant: pet.variant,
    modules: [...pet.modules, ...STAND_INS],
    model: clips && petModelOf(clips),
    createVm,
  };
}
