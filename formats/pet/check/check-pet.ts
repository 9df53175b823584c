import type { LuaPet } from '../../../engine/behavior/model.ts';
import type { PetModel } from '../../../engine/behavior/pet/creature.ts';
import { ModuleLibrary, sourcesByName } from '../../../engine/behavior/pet/library.ts';
import { buildProgram } from '../../../engine/behavior/pet/program.ts';
import { variantOf } from '../../../engine/behavior/pet/species.ts';
import type { CreateLuaVm } from '../../../engine/behavior/pet/vm.ts';
import type { Problem } from '../../../engine/controller/checks/problem.ts';
import { readSpecies } from '../species/read.ts';
import { STAND_INS } from '../stand-ins.ts';
import { outlineOf, type ModuleOutline } from './outline.ts';

export type { ModuleOutline };

/** Plain data, so that it can come back from a worker. */
export interface PetCheck {
  problems: Problem[];
  /** The user's, and then the stand-ins that they do not replace. */
  modules: ModuleOutline[];
  /** The names of the modules that run for the chosen variant, dependencies included. */
  program: { owned: string[]; wild: string[] };
}

export function checkPet(pet: LuaPet, _model: PetModel | null, createVm: CreateLuaVm): PetCheck {
  const { species, problems } = readSpecies(pet.species);
  const sources = [...pet.modules, ...STAND_INS];
  const vm = createVm({ random: () => 0.5, print: () => undefined });
  try {
    const library = new ModuleLibrary(vm, sources, () => undefined);
    const modules = [...sourcesByName(sources)].flatMap(([name, [source]]) =>
      source ? outlineOf(source, library.get(name)) : [],
    );
    const found = [...problems, ...library.problems];
    const namesFor = (isWild: boolean): string[] => {
      const program = buildProgram(species, variantOf(species, pet.variant), library, isWild);
      if (!isWild) found.push(...program.problems);
      return program.modules.map(({ module }) => module.name);
    };
    return { problems: found, modules, program: { owned: namesFor(false), wild: namesFor(true) } };
  } finally {
    vm.close();
  }
}
