import { basename, dirname, join, resolve } from 'node:path';
import { MODELS_FOLDER, MODULES_FOLDER, baseName } from '../../../formats/file-names.ts';
import { findIgnoringCase, isFolder } from '../disk.ts';
import { pathBelow } from '../folder-bounds.ts';
import { scanFolder } from './scan.ts';

const PLUGIN_NAME = 'freeminecraftmodels';

export async function folderIn(parent: string, name: string): Promise<string | null> {
  const found = await findIgnoringCase(join(parent, name));
  return found && (await isFolder(found)) ? found : null;
}

function isCalled(folder: string, name: string): boolean {
  return basename(folder).toLowerCase() === name;
}

async function isPluginRoot(folder: string): Promise<boolean> {
  return isCalled(folder, PLUGIN_NAME) || (await folderIn(folder, MODULES_FOLDER)) !== null;
}

/** The folder that holds `models` and `pet_behaviors`, from itself or from anywhere inside those two. */
export async function rootAround(start: string): Promise<string> {
  for (let folder = start; dirname(folder) !== folder; folder = dirname(folder)) {
    // Many folders are called "models", so one further up counts only in a plugin's folder.
    if (isCalled(folder, MODELS_FOLDER) && (await isPluginRoot(dirname(folder))))
      return dirname(folder);
    if (folder === start && (await isPluginRoot(start))) return start;
    if (isCalled(folder, MODULES_FOLDER)) return dirname(folder);
  }
  return isCalled(start, MODELS_FOLDER) ? dirname(start) : start;
}

/** The plugin's folder that the user means by choosing it, one inside it, or the server's or its `plugins`. */
export async function pluginRootFor(chosen: string): Promise<string> {
  const plugins = (await folderIn(chosen, 'plugins')) ?? chosen;
  const root = (await folderIn(plugins, PLUGIN_NAME)) ?? (await rootAround(resolve(chosen)));
  return root === resolve(chosen) ? chosen : root;
}

/** The plugin loads one file of each name, whatever its subfolder, so a file goes where its namesake is. */
export async function placeInPlugin(root: string, name: string): Promise<string> {
  pathBelow(root, name);
  const [top = '', ...below] = name.split('/');
  const folder = (await folderIn(root, top)) ?? join(root, top);
  const { names } = await scanFolder(folder, true);
  const wanted = below.join('/');
  const namesake = names.includes(wanted)
    ? wanted
    : names.find((one) => baseName(one).toLowerCase() === baseName(name).toLowerCase());
  return pathBelow(folder, namesake ?? wanted);
}
