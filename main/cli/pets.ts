import { basename, join, resolve } from 'node:path';
import type { LuaPet } from '../../engine/behavior/model.ts';
import type { PetSetup } from '../../engine/behavior/pet/brain.ts';
import { ID_PREFIX } from '../../engine/behavior/pet/module.ts';
import type { Locomotion } from '../../engine/behavior/pet/species.ts';
import { clipSetOf } from '../../engine/clips/clip-set.ts';
import { problem, type Problem } from '../../engine/controller/checks/problem.ts';
import { InputError } from '../../engine/errors.ts';
import { checkPet, type PetCheck } from '../../formats/pet/check/check-pet.ts';
import { exportPet } from '../../formats/pet/export/export-pet.ts';
import {
  duplicateSpecies,
  missingModels,
  modelsOf,
  wornModel,
} from '../../formats/pet/folder-checks.ts';
import { packPet } from '../../formats/pet/pack.ts';
import { petModelOf, preparePet } from '../../formats/pet/prepare.ts';
import { readSpecies } from '../../formats/pet/species/read.ts';
import { loadLua } from '../../formats/pet/vm/load.ts';
import { isBlockbenchName, isModuleName, stemOf } from '../../formats/project/file-names.ts';
import { petOf } from '../../formats/project/pet-codec.ts';
import type { TextFile } from '../../formats/text.ts';
import { isFolder } from '../files/disk.ts';
import { readPetModel } from '../files/pets/pet-model.ts';
import { placeExport } from '../files/pets/place-export.ts';
import { readText } from '../files/pets/plugin-folder.ts';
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

export type FileProblem = Problem & { file: string };

let lua: ReturnType<typeof loadLua> | undefined;

export async function petSetupOf(pet: LuaPet, { clips }: Loaded): Promise<PetSetup> {
  return preparePet(pet, clips, await (lua ??= loadLua()));
}

async function checkLoaded(pet: LuaPet, { clips }: Pick<Loaded, 'clips'>): Promise<PetCheck> {
  return checkPet(pet, clips && petModelOf(clips), await (lua ??= loadLua()));
}

/** Each variant that does not run now, with its own model. */
async function problemsOfVariants(pet: LuaPet, { located }: Loaded): Promise<Problem[]> {
  const { species } = readSpecies(pet.species);
  const problems: Problem[] = [];
  for (const variant of modelsOf(species).filter(
    (name) => name !== wornModel(species, pet.variant),
  )) {
    const { model } = await readPetModel({ ...pet, variant }, located);
    const clips = model && clipSetOf(model.skeleton, { entries: [], entity: {} });
    for (const found of clips ? (await checkLoaded({ ...pet, variant }, { clips })).problems : [])
      if (found.code === 'missing-animation')
        problems.push({ ...found, message: `For the variant ${variant}: ${found.message}` });
  }
  return problems;
}

async function problemsOfSpecies(loaded: Loaded): Promise<FileProblem[]> {
  const { located, document, model, path } = loaded;
  const [pet, files] = [petOf(document), located.pet];
  if (!pet || !files) return [];
  const { species } = readSpecies(pet.species);
  const all = await Promise.all(
    files.speciesPaths.map(async (name) =>
      name === resolve(located.file.name)
        ? species
        : readSpecies({ name, text: await readText(name).catch(() => 'isEnabled: false') }).species,
    ),
  );
  const ids = files.models.map(([id]) => id);
  const found = [
    ...(await checkLoaded(pet, loaded)).problems,
    ...(await problemsOfVariants(pet, loaded)),
    ...(all.includes(species) ? duplicateSpecies(all, species) : []),
    ...(located.isNew ? [] : missingModels(species, ids)),
  ];
  const pathOf = (name: string | undefined): string => {
    if (name === undefined || !isModuleName(name)) return located.isNew ? path : located.file.name;
    return name === files.openedModule && isModuleName(path)
      ? path
      : join(files.modulesFolder, name);
  };
  return [
    ...found.map((one) => ({ ...one, file: pathOf(one.place.file) })),
    ...(model?.findings ?? []).map((one) => ({ ...one, file: loaded.modelPath ?? path })),
    ...located.warnings.map((message) => ({
      ...problem('unreadable-companion', '', {}),
      message,
      file: path,
    })),
  ];
}

/** For a folder, those of every species in it; for a module, only its own. Each is given once. */
export async function petProblems(
  loaded: Loaded,
  options: ControllerOptions,
): Promise<FileProblem[]> {
  const { path, located } = loaded;
  const problems = await problemsOfSpecies(loaded);
  if (isModuleName(path)) return problems.filter(({ file }) => file === path);
  for (const other of (await isFolder(path)) ? (located.pet?.speciesPaths.slice(1) ?? []) : [])
    problems.push(...(await problemsOfSpecies(await load(other, options))));
  const keyOf = ({ file, place, code, message }: FileProblem): string =>
    JSON.stringify([code === 'unreadable-companion' || file, place.line, message]);
  return [...new Map(problems.map((one) => [keyOf(one), one])).values()];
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
