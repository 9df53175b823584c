import { basename, join } from 'node:path';
import type { LuaPet } from '../../engine/behavior/model.ts';
import type { PetSetup } from '../../engine/behavior/pet/brain.ts';
import { ID_PREFIX } from '../../engine/behavior/pet/module.ts';
import type { Locomotion } from '../../engine/behavior/pet/species.ts';
import { InputError } from '../../engine/errors.ts';
import { checkPet, type PetCheck } from '../../formats/pet/check/check-pet.ts';
import { exportPet } from '../../formats/pet/export/export-pet.ts';
import { packPet } from '../../formats/pet/pack.ts';
import { petModelOf, preparePet } from '../../formats/pet/prepare.ts';
import { readSpecies } from '../../formats/pet/species/read.ts';
import { loadLua } from '../../formats/pet/vm/load.ts';
import { isBlockbenchName, stemOf } from '../../formats/project/file-names.ts';
import { petOf } from '../../formats/project/pet-codec.ts';
import type { TextFile } from '../../formats/text.ts';
import { placeExport } from '../files/pets/place-export.ts';
import { load, type ControllerOptions, type Loaded } from './load.ts';
import { writeExport } from './output.ts';
import type { Report } from './report.ts';

export interface PetExportOptions extends ControllerOptions {
  out: string;
  species?: string;
  locomotion?: Locomotion;
  graphFirst?: boolean;
  force?: boolean;
}

let lua: ReturnType<typeof loadLua> | undefined;

export async function petSetupOf(pet: LuaPet, { clips }: Loaded): Promise<PetSetup> {
  return preparePet(pet, clips, await (lua ??= loadLua()));
}

export async function checkLoaded(
  pet: LuaPet,
  { clips }: Pick<Loaded, 'clips'>,
): Promise<PetCheck> {
  return checkPet(pet, clips && petModelOf(clips), await (lua ??= loadLua()));
}

export async function inspectPet(pet: LuaPet, loaded: Loaded): Promise<Report> {
  const { id, model, locomotion, variants } = readSpecies(pet.species).species;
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

/** A file that begins otherwise is no earlier export of this one, so it is replaced only on request. */
async function writePlaced(
  { out, force }: PetExportOptions,
  files: readonly TextFile[],
  notes: readonly string[],
): Promise<Report> {
  const placed = await placeExport(out, files);
  const replacing = placed.filter(({ replaces }) => replaces !== null);
  const foreign = replacing.find(
    ({ text, replaces }) => replaces?.split('\n')[0] !== text.split('\n')[0],
  );
  if (foreign && !force)
    throw new InputError(
      join(out, foreign.name),
      null,
      'another file of this name is there. Choose another name or folder, or give --force',
    );
  const kept = replacing.map(
    ({ name }) => `${name} is replaced; its earlier version is kept in History.`,
  );
  return writeExport(out, { files: placed, notes: [...notes, ...kept] });
}

export async function exportPetFiles(path: string, options: PetExportOptions): Promise<Report> {
  const loaded = await load(path, options);
  const { document, located, clips } = loaded;
  const pet = petOf(document);
  if (pet) {
    const { files, errors, notes } = packPet(pet, await checkLoaded(pet, loaded));
    const report = await writePlaced(options, files, [...errors, ...notes]);
    return { ...report, isFinding: errors.length > 0 };
  }
  const model = stemOf(basename(located.modelPath ?? located.file.name));
  const { errors, ...exported } = exportPet(document, {
    species: options.species ?? model,
    model,
    locomotion: options.locomotion ?? 'GROUNDED',
    clips,
    isBlockbench: isBlockbenchName(located.modelPath ?? ''),
    rule: options.rule,
    keepsOwnerFirst: !options.graphFirst,
  });
  if (errors.length > 0) throw new InputError(path, null, errors.join(' '));
  return writePlaced(options, exported.files, exported.notes);
}
