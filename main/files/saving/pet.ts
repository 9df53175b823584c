import { basename, dirname, join } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { LIMITS } from '../../../engine/limits.ts';
import {
  MODELS_FOLDER,
  MODULES_FOLDER,
  PROJECT_EXTENSION,
  isModuleName,
  isSpeciesName,
  stemOf,
} from '../../../formats/file-names.ts';
import { decodeText, textOrNull } from '../../../formats/text.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { moduleNameOf } from '../../../targets/fmm/simulation/module.ts';
import { findIgnoringCase, hashOf, hashOfText, isInside, readSource } from '../disk.ts';
import { pathBelow, realPathOf, refuseOutside } from '../folder-bounds.ts';
import { placeInPlugin, pluginRootFor } from '../pets/placement.ts';
import { scanFolder } from '../pets/scan.ts';
import { referenceTo } from '../references.ts';
import type { PlannedFile } from '../writer/plan.ts';
import { planProject, type SavePlan, type SaveRequest } from './request.ts';

type Pet = NonNullable<SaveRequest['pet']>;

/** Where a pet's files go, and the folder that each has to stay in. */
interface Layout {
  species: string;
  moduleAt: (name: string) => string | Promise<string>;
  boundsOf: (path: string) => string;
  models: PlannedFile[];
}

/** In the plugin's folder, or loose beside each other. */
function layoutAsOpened(species: string, { modulesFolder }: Pet): Layout {
  const isPlugin = basename(modulesFolder).toLowerCase() === MODULES_FOLDER;
  const root = isPlugin ? dirname(modulesFolder) : modulesFolder;
  return {
    species,
    moduleAt: (name) => pathBelow(modulesFolder, name),
    boundsOf: (path) => (isInside(root, path) ? root : dirname(path)),
    models: [],
  };
}

async function layoutOfCopy(species: string, copy: NonNullable<Pet['copy']>): Promise<Layout> {
  const root = await pluginRootFor(copy.folder);
  const amongModels = (path: string): Promise<string> =>
    placeInPlugin(root, `${MODELS_FOLDER}/${basename(path)}`);
  const models = copy.modelPaths.map(async (path) => ({
    path: await amongModels(path),
    contents: (await readSource(path, LIMITS.modelBytes)).bytes,
  }));
  return {
    models: await Promise.all(models),
    species: await amongModels(species),
    moduleAt: (name) => placeInPlugin(root, `${MODULES_FOLDER}/${name}`),
    boundsOf: () => root,
  };
}

/** By the word alone, so that a species which cannot be read keeps its modules too. */
async function otherSpeciesListing(module: string, own: string, root: string): Promise<string[]> {
  const users: string[] = [];
  for (const name of (await scanFolder(root, true)).names.filter(isSpeciesName)) {
    const path = join(root, name);
    const text =
      realPathOf(path) === realPathOf(own)
        ? null
        : textOrNull(await readSource(path, LIMITS.textBytes));
    if (
      text
        ?.replace(/#.*/g, '')
        .toLowerCase()
        .split(/[^\w.-]+/)
        .includes(module)
    )
      users.push(basename(name));
  }
  return users;
}

/** Only the files that were edited are planned, so that one which changed on disk meanwhile is left alone. */
export async function planPetSave(request: SaveRequest, pet: Pet): Promise<SavePlan> {
  const { project, expected } = request;
  if (!isSpeciesName(request.path))
    throw new InputError(request.path, null, 'the name has to end in .pet.yml');
  const layout = pet.copy
    ? await layoutOfCopy(request.path, pet.copy)
    : layoutAsOpened(request.path, pet);
  const path = layout.species;
  const speciesText = decodeText({ name: path, bytes: request.bytes });
  const texts = [{ name: basename(path), path, text: speciesText }];
  for (const { name, text } of pet.modules) {
    const modulePath = await layout.moduleAt(name);
    if (!isModuleName(name))
      throw new InputError(modulePath, null, 'a module has to be a .lua file');
    texts.push({ name, path: modulePath, text });
  }

  const files = [...layout.models];
  for (const { name, path: textPath, text } of texts) {
    const readAs = expected?.files?.[name];
    if (readAs === hashOfText(text)) continue;
    const ifGone =
      readAs && isModuleName(name)
        ? 'it is gone. If it was moved, a second module of its name would hide that one'
        : undefined;
    files.push({ path: textPath, contents: text, readAs, ifGone });
  }
  const [removals, notes]: [{ path: string; readAs: string }[], string[]] = [[], []];
  for (const name of pet.removed ?? []) {
    const readAs = expected?.files?.[name];
    if (!readAs || !isModuleName(name) || texts.some((kept) => kept.name === name)) continue;
    const gone = await layout.moduleAt(name);
    refuseOutside(layout.boundsOf(gone), gone);
    const users = await otherSpeciesListing(moduleNameOf(name), path, layout.boundsOf(path));
    if (users.length === 0) removals.push({ path: gone, readAs });
    else notes.push(`${name} stays on disk, as it is still listed by ${listOf(users)}.`);
  }
  const isSpeciesPlanned = files.some((file) => file.path === path);
  const hashes = {
    controller: isSpeciesPlanned ? hashOfText(speciesText) : (expected?.controller ?? ''),
    project: expected?.project ?? null,
    files: Object.fromEntries(texts.map(({ name, text }) => [name, hashOfText(text)])),
  };
  const projectPath = request.projectPath ?? stemOf(path) + PROJECT_EXTENSION;
  // A plugin's folder gets no file of ours until there is a scenario to keep.
  const hasProject = expected ? expected.project : await findIgnoringCase(projectPath);
  if (project && (hasProject || project.scenarios?.length)) {
    const named = { ...project, species: referenceTo(path, projectPath) };
    const projectFile = planProject(projectPath, named, request);
    if (hashOf(projectFile.contents) !== hashes.project) files.push(projectFile);
    hashes.project = hashOf(projectFile.contents);
  }
  return {
    files: files.map((file) => ({ ...file, within: layout.boundsOf(file.path) })),
    removals,
    saved: { path, projectPath, parentPath: null, framesPath: null, hashes, notes },
  };
}
