import { clipRig } from '../../engine/clips/rig.ts';
import { NO_GRAPHS } from '../../engine/controller/document.ts';
import type { RunSetup } from '../../engine/sandbox/simulation.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { LuaPet } from './lua-pet.ts';
import { PetBrain, type PetSetup } from './simulation/brain.ts';
import { petModelOf } from './simulation/pet-model.ts';
import { PET_VARIABLES } from './simulation/simulated-pet.ts';
import type { CreateLuaVm } from './simulation/vm.ts';
import { readSpecies } from './species/read.ts';
import { STAND_INS } from './stand-ins.ts';

/** Without `clips`, every animation that a module asks for is taken to exist. */
function preparePet(pet: LuaPet, clips: ClipSet | null, createVm: CreateLuaVm): PetSetup {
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

/** All of a run in the sandbox but its scenario. */
export function petRun(
  pet: LuaPet,
  clips: ClipSet | null,
  createVm: CreateLuaVm,
): Omit<RunSetup, 'scenario'> {
  const setup = preparePet(pet, clips, createVm);
  return {
    // Its modules play the model's animations themselves, so it has no actions.
    document: NO_GRAPHS,
    behavior: {
      variables: PET_VARIABLES,
      brain: (world) => ({
        stateNames: [],
        create: (body, seed) => new PetBrain(setup, body, world, seed),
      }),
    },
    rule: 'flagged',
    rig: clips ? clipRig(clips) : undefined,
  };
}
