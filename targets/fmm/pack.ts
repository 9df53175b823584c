import type { Severity } from '../../engine/checks/problem.ts';
import { MODELS_FOLDER, MODULES_FOLDER } from '../../formats/file-names.ts';
import type { TextFile } from '../../formats/text.ts';
import type { PetCheck } from './check/check-pet.ts';
import type { LuaPet } from './lua-pet.ts';
import { LATER_MODULES } from './simulation/library.ts';
import { ID_PREFIX, moduleNameOf } from './simulation/module.ts';
import { allUses } from './simulation/species.ts';
import { readSpecies } from './species/read.ts';
import { STAND_INS } from './stand-ins.ts';

export function isShippedName(name: string): boolean {
  return LATER_MODULES.includes(name) || STAND_INS.some((one) => moduleNameOf(one.name) === name);
}

/** A species and the user's modules that it needs, laid out for the plugin's folder, with their problems. */
export function packPet(
  pet: LuaPet,
  { modules, problems }: PetCheck,
): { files: TextFile[]; errors: string[]; notes: string[] } {
  const uses = allUses(readSpecies(pet.species).species);
  const needed = new Set(uses.map(({ name }) => name));
  const files = [{ name: `${MODELS_FOLDER}/${pet.species.name}`, text: pet.species.text }];
  const notes: string[] = [];
  for (const name of needed) {
    const outline = modules.find((module) => module.name === name);
    for (const id of outline?.dependencies ?? []) needed.add(id.slice(ID_PREFIX.length));
    const source =
      outline && !outline.isStandIn && pet.modules.find((one) => one.name === outline.file);
    if (!source) continue;
    if (isShippedName(name))
      notes.push(
        `${source.name} is left out, as it would replace the plugin’s own ${name}. To take changes to it along, make a copy under a new name.`,
      );
    else files.push({ name: `${MODULES_FOLDER}/${source.name}`, text: source.text });
  }
  const messages = (wanted: Severity): string[] =>
    problems
      .filter(
        ({ severity, place: { file = '' } }) =>
          severity === wanted && (file === pet.species.name || needed.has(moduleNameOf(file))),
      )
      .map(({ place, message }) => `${place.file}, line ${place.line}: ${message}`);
  for (const { name, file, loads } of modules)
    if (!loads && !needed.has(name))
      notes.push(`${file} does not load. It is left out, as this species does not run it.`);
  return { files, errors: messages('error'), notes: [...notes, ...messages('warning')] };
}
