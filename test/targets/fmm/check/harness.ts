import { checkPet, type PetCheck } from '../../../../targets/fmm/check/check-pet.ts';
import type { ModuleSource } from '../../../../targets/fmm/simulation/module.ts';
import type { PetModel } from '../../../../targets/fmm/simulation/pet-model.ts';
import { modelsFor, petModelWith } from '../../../support/pets.ts';
import { createVm } from '../vm/harness.ts';

export const MODEL = petModelWith(['idle', 'wave'], ['body', 'lamp']);

export const MOVES = 'controls = { ai.controls.move, ai.controls.look }';

/** `fields` start on line 2, and `above` is on line 1. */
export function moduleOf(name: string, fields = '', above = ''): ModuleSource {
  const text = `${above} return ai.module { id = 'fmm:pet/${name}', revision = 1,\n${fields}\n}`;
  return { name: `${name}.lua`, text };
}

export function behavior(fields: string, id = 'mine'): string {
  return `behaviors = { ai.behavior { id = 'fmm:pet/${id}', tick = function(c) end, ${fields} } },`;
}

export function sensor(body: string, id = 'mine'): string {
  return `sensors = { ai.sensor { id = 'fmm:pet/${id}', sense = function(c) ${body} end } },`;
}

export function check(
  species: string,
  modules: readonly ModuleSource[] = [],
  model: PetModel | null = null,
  variant?: string,
): PetCheck {
  const pet = { species: { name: 'pet.pet.yml', text: species }, modules, variant };
  return checkPet({ ...pet }, modelsFor(pet, model), createVm);
}

/** Each as "file:line code message". */
export function problemsOf(...given: Parameters<typeof check>): string[] {
  return check(...given).problems.map(
    ({ place, code, message }) => `${place.file}:${place.line} ${code} ${message}`,
  );
}

/** Of a species that lists only this module. */
export function problemsIn(fields: string, above = '', model: PetModel | null = null): string[] {
  return problemsOf('behaviors: [mine]', [moduleOf('mine', fields, above)], model);
}
