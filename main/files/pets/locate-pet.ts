import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { LIMITS } from '../../../engine/limits.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { SPECIES_SUFFIX, isModuleName } from '../../../formats/file-names.ts';
import { decodeText, encodeText } from '../../../formats/text.ts';
import { wornModel } from '../../../targets/fmm/folder-checks.ts';
import { moduleNameOf, type ModuleSource } from '../../../targets/fmm/simulation/module.ts';
import {
  allUses,
  modelId,
  type Locomotion,
  type Species,
} from '../../../targets/fmm/simulation/species.ts';
import { readSpecies } from '../../../targets/fmm/species/read.ts';
import { newSpecies } from '../../../targets/fmm/species/write.ts';
import { findIgnoringCase, hashOfText, isFolder, readSource } from '../disk.ts';
import { readPluginFolder, readText, type PluginFolder } from './plugin-folder.ts';

/** All that goes with a species file. */
export interface PetFiles extends Omit<PluginFolder, 'warnings'> {
  /** The module that was asked for, by its path from `modulesFolder`. */
  openedModule: string | null;
}

export interface LocatedPet {
  file: SourceFile;
  /** The species is made up, and is not on disk. */
  isNew: boolean;
  pet: PetFiles;
  warnings: string[];
}

export interface PetOptions {
  modules?: string | undefined;
  /** A module runs in the first species that lists it, if there is one, and not alone. */
  prefersSpecies?: boolean;
}

/** By the species' file name, and each module's path from its folder. */
export function textHashes(file: SourceFile, { modules }: PetFiles): Record<string, string> {
  const texts = [{ name: basename(file.name), text: decodeText(file) }, ...modules];
  return Object.fromEntries(texts.map(({ name, text }) => [name, hashOfText(text)]));
}

async function freeSpeciesPath(folder: string, stem: string): Promise<string> {
  for (let number = 1; ; number++) {
    const path = join(folder, (number > 1 ? `${stem}_${number}` : stem) + SPECIES_SUFFIX);
    if (!(await findIgnoringCase(path))) return path;
  }
}

function locomotionFor({ text }: ModuleSource): Locomotion {
  if (text.includes('water_point')) return 'AQUATIC';
  return text.includes('ground_point') ? 'GROUNDED' : 'FLYING';
}

async function speciesListing(
  paths: readonly string[],
  module: string,
): Promise<{ path: string; species: Species } | null> {
  for (const path of paths) {
    const text = await readText(path).catch(() => '');
    const { species } = readSpecies({ name: basename(path), text });
    if (allUses(species).some(({ name }) => name === module)) return { path, species };
  }
  return null;
}

async function aroundModule(
  path: string,
  { warnings, ...folder }: PluginFolder,
  { prefersSpecies }: PetOptions,
): Promise<LocatedPet> {
  const below = relative(folder.modulesFolder, resolve(path)).split(sep).join('/');
  const module = folder.modules.find(({ name }) => name === below) ?? {
    name: basename(path),
    text: await readText(path),
  };
  const name = moduleNameOf(module.name);
  // One from outside the folder takes the place of its namesake.
  const modules = folder.modules.includes(module)
    ? folder.modules
    : [module, ...folder.modules.filter((other) => moduleNameOf(other.name) !== name)];
  const pet = { ...folder, modules, openedModule: module.name };
  const listing = await speciesListing(folder.speciesPaths, name);
  if (listing && prefersSpecies)
    return { file: await readSource(listing.path, LIMITS.textBytes), isNew: false, pet, warnings };
  const [only, another] = folder.models;
  const text = newSpecies({
    model: listing
      ? wornModel(listing.species, undefined)
      : only && !another
        ? only[0]
        : modelId(name),
    locomotion: listing?.species.locomotion ?? locomotionFor(module),
    modules: [{ name }],
  });
  const speciesPath = await freeSpeciesPath(folder.modelsFolder, modelId(name));
  return { file: { name: speciesPath, bytes: encodeText(text) }, isNew: true, pet, warnings };
}

/** Finds what goes with a species, a module, or a plugin's folder, of which the first species is taken. */
export async function locatePet(path: string, options: PetOptions = {}): Promise<LocatedPet> {
  const folder = await readPluginFolder(path, options.modules);
  const opensFolder = await isFolder(path);
  if (!opensFolder && isModuleName(path)) return aroundModule(path, folder, options);
  const { warnings, ...files } = folder;
  const speciesPath = opensFolder ? folder.speciesPaths[0] : path;
  if (speciesPath === undefined) {
    const [module] = folder.modules;
    if (module) return aroundModule(join(folder.modulesFolder, module.name), folder, options);
    throw new InputError(
      path,
      null,
      `this is a folder, not a file, and it holds no ${SPECIES_SUFFIX} file and no pet module`,
    );
  }
  const file = await readSource(speciesPath, LIMITS.textBytes);
  return { file, isNew: false, pet: { ...files, openedModule: null }, warnings };
}

/** An empty species beside a model, which is not on disk until it is saved. */
export async function draftPet(modelPath: string, title: string): Promise<LocatedPet> {
  const { warnings, ...folder } = await readPluginFolder(modelPath);
  // The transliteration tables are large, and opening a pet does not need them.
  const { speciesFileStemOf } = await import('../../../targets/fmm/export/identifiers.ts');
  const name = await freeSpeciesPath(dirname(modelPath), speciesFileStemOf(title));
  const pet = { ...folder, openedModule: null };
  return { file: { name, bytes: new Uint8Array() }, isNew: true, pet, warnings };
}
