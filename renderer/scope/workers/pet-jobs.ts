import wasmUrl from 'wasmoon/dist/glue.wasm?url';
import type { RunSetup } from '../../../engine/sandbox/simulation.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { checkPet, type PetCheck, type PetModels } from '../../../targets/fmm/check/check-pet.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { petRun } from '../../../targets/fmm/prepare.ts';
import { loadLua } from '../../../targets/fmm/vm/load.ts';

const lua = loadLua(wasmUrl);

export async function prepare(
  pet: LuaPet,
  clips: ClipSet | null,
): Promise<Omit<RunSetup, 'scenario'>> {
  return petRun(pet, clips, await lua);
}

let checked: LuaPet['modules'] = [];

export async function check(pet: LuaPet, models: PetModels): Promise<PetCheck> {
  // Syntax trees are cached by object, and each message brings new objects.
  checked = pet.modules.map(
    (module) =>
      checked.find(({ name, text }) => name === module.name && text === module.text) ?? module,
  );
  return checkPet({ ...pet, modules: checked }, models, await lua);
}
