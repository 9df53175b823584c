import wasmUrl from 'wasmoon/dist/glue.wasm?url';
import type { LuaPet } from '../../engine/behavior/model.ts';
import type { PetSetup } from '../../engine/behavior/pet/brain.ts';
import type { ClipSet } from '../../engine/clips/clip-set.ts';
import { checkPet, type PetCheck, type PetModels } from '../../formats/pet/check/check-pet.ts';
import { preparePet } from '../../formats/pet/prepare.ts';
import { loadLua } from '../../formats/pet/vm/load.ts';

const lua = loadLua(wasmUrl);

export async function prepare(pet: LuaPet, clips: ClipSet | null): Promise<PetSetup> {
  return preparePet(pet, clips, await lua);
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
