import { dirname, join, resolve } from 'node:path';
import { PET_TRAITS } from '../../documents/pet/traits.ts';
import { problem, type Problem, type ProblemCode } from '../../engine/checks/problem.ts';
import { LIMITS } from '../../engine/limits.ts';
import { isModuleName } from '../../formats/file-names.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import type { ModuleOutline, PetCheck } from '../../targets/fmm/check/check-pet.ts';
import { duplicateSpecies, missingModels } from '../../targets/fmm/folder-checks.ts';
import type { LuaPet } from '../../targets/fmm/lua-pet.ts';
import { ID_PREFIX, moduleNameOf } from '../../targets/fmm/simulation/module.ts';
import { allUses, type Species } from '../../targets/fmm/simulation/species.ts';
import { readSpecies } from '../../targets/fmm/species/read.ts';
import { isFolder, namesIn, readSource } from '../files/disk.ts';
import { withSpeciesProject, type LocatedController } from '../files/locate.ts';
import { readPetModel } from '../files/pets/pet-model.ts';
import { readText } from '../files/pets/plugin-folder.ts';
import type { Loaded } from './load.ts';
import { checkLoaded } from './pets.ts';

export type FileProblem = Problem & { file: string };

type Subject = Pick<Loaded, 'path' | 'model' | 'modelPath'> & {
  located: LocatedController;
  pet: LuaPet;
};

/** What is learnt once of a plugin's folder, for all of its species. */
interface Folder {
  /** By path, in the order in which the plugin loads them. */
  species: Map<string, Species>;
  modules: Map<string, ModuleOutline>;
}

/** Their advice may name any module of the folder. */
const NEEDS_EVERY_MODULE: readonly ProblemCode[] = [
  'module-dependency',
  'undeclared-memory',
  'unknown-module',
];

/** Leaves out the modules that the species never runs, which have been checked already. */
function withOwnModules(pet: LuaPet, species: Species, { modules }: Folder): LuaPet {
  const needed = new Set(allUses(species).map(({ name }) => name));
  for (const name of needed)
    for (const id of modules.get(name)?.dependencies ?? []) needed.add(id.slice(ID_PREFIX.length));
  return { ...pet, modules: pet.modules.filter(({ name }) => needed.has(moduleNameOf(name))) };
}

async function problemsOfSpecies(
  { path, located, pet, model, modelPath }: Subject,
  folder: Folder,
  checked?: PetCheck,
): Promise<FileProblem[]> {
  const files = located.pet;
  if (!files) return [];
  const listed = folder.species.get(resolve(located.file.name));
  const { species } = readSpecies(pet.species);
  const own = withOwnModules(pet, species, folder);
  let { problems } = checked ?? (await checkLoaded(own, { located, model }));
  if (!checked && problems.some(({ code }) => NEEDS_EVERY_MODULE.includes(code)))
    ({ problems } = await checkLoaded(pet, { located, model }));
  const all = [...folder.species.values()].map((one) => (one === listed ? species : one));
  const ids = files.models.map(([id]) => id);
  const found = [
    ...problems,
    ...(listed ? duplicateSpecies(all, species) : []),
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
    ...(model?.findings ?? []).map((one) => ({ ...one, file: modelPath ?? path })),
    ...located.warnings.map((message) => ({
      ...problem('unreadable-companion', '', {}),
      message,
      file: path,
    })),
  ];
}

async function speciesByPath(paths: readonly string[]): Promise<Folder['species']> {
  const all: Folder['species'] = new Map();
  for (const name of paths) {
    const text = await readText(name).catch(() => 'isEnabled: false');
    all.set(name, readSpecies({ name, text }).species);
  }
  return all;
}

/** For a folder, those of every species in it; for a module, only its own. Each is given once. */
export async function petProblems(loaded: Loaded): Promise<FileProblem[]> {
  const { path, located } = loaded;
  const [first, files] = [loaded.pet, located.pet];
  if (!first || !files) return [];
  const checked = await checkLoaded(first, loaded);
  const folder = {
    species: await speciesByPath(files.speciesPaths),
    modules: new Map(checked.modules.map((outline) => [outline.name, outline])),
  };
  const problems = await problemsOfSpecies({ ...loaded, pet: first }, folder, checked);
  if (isModuleName(path)) return problems.filter(({ file }) => file === path);

  const otherPaths = (await isFolder(path)) ? files.speciesPaths.slice(1) : [];
  const listings = new Map<string, Promise<string[]>>();
  for (const name of otherPaths) {
    const file = await readSource(name, LIMITS.textBytes);
    const names = await getOrCreate(listings, dirname(name), () => namesIn(dirname(name)));
    const other = await withSpeciesProject({ file, isNew: false, pet: files, warnings: [] }, names);
    const { pet } = PET_TRAITS.decode(other.file, other.project, files.modules);
    const subject = { path: other.file.name, located: other, pet };
    const worn = await readPetModel(pet, other);
    problems.push(...(await problemsOfSpecies({ ...subject, ...worn }, folder)));
  }
  const keyOf = ({ file, place, code, message }: FileProblem): string =>
    JSON.stringify([code === 'unreadable-companion' || file, place.line, message]);
  return [...new Map(problems.map((one) => [keyOf(one), one])).values()];
}
