import { basename, dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../../../engine/errors.ts';
import { LIMITS } from '../../../engine/limits.ts';
import {
  MODELS_FOLDER,
  MODULES_FOLDER,
  baseName,
  isBlockbenchName,
  isModuleName,
  isSpeciesName,
  stemOf,
} from '../../../formats/file-names.ts';
import { decodeText } from '../../../formats/text.ts';
import type { ModuleSource } from '../../../targets/fmm/simulation/module.ts';
import { modelId } from '../../../targets/fmm/simulation/species.ts';
import { isFolder, isInside, readSource } from '../disk.ts';
import { folderIn, rootAround } from './placement.ts';
import { scanFolder } from './scan.ts';

/** Where a pet's files are: in a plugin's folder, or loose beside each other. */
export interface PluginFolder {
  modelsFolder: string;
  modulesFolder: string;
  speciesPaths: string[];
  /** Paths by model id. */
  models: [id: string, path: string][];
  modules: ModuleSource[];
  warnings: string[];
}

export async function readText(path: string): Promise<string> {
  return decodeText(await readSource(path, LIMITS.textBytes));
}

async function readModules(
  folder: string,
  isLoose: boolean,
  wanted: string | undefined,
): Promise<Pick<PluginFolder, 'modules' | 'warnings'>> {
  const { names, warnings } = await scanFolder(folder, !isLoose);
  const modules: ModuleSource[] = [];
  for (const name of names.filter(isModuleName)) {
    try {
      const text = await readText(join(folder, name));
      // Among loose files, not every Lua file is a pet's.
      if (!isLoose || name === wanted || /\bai\s*\.\s*module\b/.test(text))
        modules.push({ name, text });
    } catch (error) {
      warnings.push(messageOf(error));
    }
  }
  return { modules, warnings };
}

/** `path` is a plugin's folder or a file in it. `givenModules` replaces the folder of modules. */
export async function readPluginFolder(path: string, givenModules?: string): Promise<PluginFolder> {
  if (givenModules !== undefined && !(await isFolder(givenModules)))
    throw new InputError(givenModules, '--modules', 'there is no such folder');
  const opensFolder = await isFolder(path);
  const start = resolve(opensFolder ? path : dirname(path));
  const root = await rootAround(start);
  const ownModels = await folderIn(root, MODELS_FOLDER);
  const beside = await folderIn(root, MODULES_FOLDER);
  // A module that lies elsewhere has to be saved where it is.
  const isApart = beside && isModuleName(path) && !isInside(beside, resolve(path));
  const ownModules = givenModules ? resolve(givenModules) : isApart ? null : beside;

  const loose = ownModules ? null : await readModules(start, true, basename(path));
  const isLoose = loose !== null && loose.modules.length > 0;
  const modulesFolder = ownModules ?? (isLoose ? start : join(root, MODULES_FOLDER));
  const { modules, warnings } = loose ?? (await readModules(modulesFolder, false, undefined));

  const modelsFolder = ownModels ?? root;
  const scans = [
    {
      folder: modelsFolder,
      ...(await scanFolder(modelsFolder, ownModels !== null || opensFolder)),
    },
  ];
  if (ownModels && start === root) scans.push({ folder: root, ...(await scanFolder(root, false)) });
  const paths = scans.flatMap(({ folder, names }) => names.map((name) => join(folder, name)));
  return {
    modelsFolder,
    modulesFolder,
    speciesPaths: paths.filter(isSpeciesName),
    models: paths.filter(isBlockbenchName).map((one) => [modelId(stemOf(baseName(one))), one]),
    modules,
    warnings,
  };
}
