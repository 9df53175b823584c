import wasmUrl from 'wasmoon/dist/glue.wasm?url';
import { checkPet, type PetCheck, type PetModels } from '../../../targets/fmm/check/check-pet.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { loadLua } from '../../../targets/fmm/vm/load.ts';

export const lua = loadLua(wasmUrl);

let checked: LuaPet['modules'] = [];

export async function check(pet: LuaPet, models: PetModels): Promise<PetCheck> {
  // Syntax trees are cached by object, and each message brings new objects.
  checked = pet.modules.map(
    (module) =>
      checked.find(({ name, text }) => name === module.name && text === module.text) ?? module,
  );
  return checkPet({ ...pet, modules: checked }, models, await lua);
}
