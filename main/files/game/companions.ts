import { basename } from 'node:path';
import { decodeScp } from '../../../documents/scp/codec.ts';
import { isBreed } from '../../../engine/controller/document.ts';
import { InputError } from '../../../engine/errors.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { stemOf } from '../../../formats/file-names.ts';
import { scpPathsNamedIn } from '../../../formats/pe/named-files.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import { containerPathOf, isGameFile, readContainer } from './container.ts';
import { finderFor, type GameIndex } from './finder.ts';
import { scpPathOf } from './resource-paths.ts';

/** A file that does not parse is nobody's species or breed; opening it says what is wrong. */
function controllerIn(file: SourceFile): Controller | null {
  try {
    return decodeScp(file, null).controller;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** A breed repeats its species' neutral and wildcard states. */
function keyOf({ neutral, wildcard }: Controller): string {
  return `${neutral} ${wildcard}`;
}

/** What the breeds of this SCP have in common, or null if it is no species. */
export function speciesKeyOf(file: SourceFile): string | null {
  const controller = controllerIn(file);
  return controller?.actions.length && !isBreed(controller) ? keyOf(controller) : null;
}

/**
 * A breed's species: the one that its game file's code names, or else the only one in the game
 * folders with its neutral and wildcard states.
 */
export async function findSpecies(
  file: SourceFile,
  index: GameIndex | undefined,
  warnings: string[],
): Promise<string | null> {
  const gameFile = await containerPathOf(file.name);
  if (!gameFile && !index?.hasSpecies()) return null;
  const breed = controllerIn(file);
  if (!breed || !isBreed(breed)) return null;

  const finder = finderFor(file.name, index);
  for (const name of gameFile ? scpPathsNamedIn((await readContainer(gameFile)).file) : []) {
    const named = await finder.find('scp', name);
    if (named && speciesKeyOf(named) !== null) return named.name;
  }
  const matches: string[] = [];
  for (const name of index?.speciesNames(keyOf(breed)) ?? []) {
    const found = await index?.read([name], file.name);
    if (found && speciesKeyOf(found) === keyOf(breed)) matches.push(found.name);
  }
  const [only = null, another] = matches;
  if (!another) return only;
  const names = listOf(
    matches.map((path) => basename(path)),
    5,
  );
  warnings.push(`${file.name}: ${names} could each be its species, so none was chosen`);
  return null;
}

/** Where a species is given as a game file with several SCPs, the breed tells which is meant. */
export async function speciesPathIn(path: string, breedFile: SourceFile): Promise<string> {
  const breed = (await isGameFile(path)) && controllerIn(breedFile);
  if (!breed) return path;
  const scps = await finderFor(path).own('scp');
  const [only, another] = scps.filter((scp) => speciesKeyOf(scp) === keyOf(breed));
  if (only && !another) return only.name;
  if (scps.length < 2) return scpPathOf(path);
  throw new InputError(path, null, `it holds several SCPs; give one as ${(only ?? scps[0])?.name}`);
}

/** `CAT.scp` plays the frames of `CAT.bhd`, wherever in the game that is. */
export async function findFrames(scpPath: string, index?: GameIndex): Promise<string | null> {
  const name = `${basename(stemOf(scpPath))}.bhd`;
  return (await finderFor(scpPath, index).find('bhd', name))?.name ?? null;
}
