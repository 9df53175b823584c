import { dirname, join } from 'node:path';
import { isPetzPalette } from '../../engine/ballz/look/palette.ts';
import { messageOf } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { readPalette } from '../../formats/bmp/palette.ts';
import { baseName, stemOf } from '../../formats/file-names.ts';
import { textureKey } from '../../formats/lnz/coats.ts';
import { NO_LOOK_FILES, type LookFiles } from '../../formats/lnz/load.ts';
import {
  faultAt,
  pathAndNumbers,
  readLnz,
  type Row,
  type SectionName,
} from '../../formats/lnz/read.ts';
import { SAMPLES_FOLDER } from '../install.ts';
import { readSource } from './disk.ts';
import { containerPathOf, isGameFile } from './game/container.ts';
import { finderFor, type GameIndex, type ResourceFinder } from './game/finder.ts';
import { hashOfFileOrResource, pathOnDisk, readFileOrResource } from './game/resource-paths.ts';

export interface LookRequest {
  /** The controller, game file or BHD that is open. */
  path: string;
  framesPath: string | null;
  /** An LNZ or a game file that the user chose, in place of the one that would be found. */
  chosen: string | null;
}

/** A kitten, its adult and the master make three. */
const LONGEST_FAMILY = 8;
const MOST_TEXTURES = 256;

const nameOf = (path: string): string => stemOf(baseName(path)).toLowerCase();

function rowsIn(file: SourceFile, section: SectionName): readonly Row[] {
  try {
    return readLnz(file).sections.get(section) ?? [];
  } catch {
    // It is read again to be drawn, and its fault is reported then.
    return [];
  }
}

/** Of a breed's files, the one that is neither another's young nor, if there is a choice, its parent. */
function adultAmong(files: readonly SourceFile[]): SourceFile[] {
  const without = (among: readonly SourceFile[], section: SectionName): SourceFile[] => {
    const named = among.flatMap((file) =>
      rowsIn(file, section)
        .map((row) => nameOf(pathAndNumbers(row).path))
        .filter((name) => name !== nameOf(file.name)),
    );
    return among.filter((file) => !named.includes(nameOf(file.name)));
  };
  return without(without(files, 'Little one'), 'Default Linez File');
}

async function isPacked(path: string): Promise<boolean> {
  return (await isGameFile(path)) || (await containerPathOf(path)) !== null;
}

/** A saved copy of the sample takes its frames along, but not its look. */
async function sampleLookFor(framesPath: string): Promise<SourceFile | null> {
  const sample = join(SAMPLES_FOLDER, 'mouse', 'mouse');
  const hash = await hashOfFileOrResource(framesPath);
  if (hash === null || hash !== (await hashOfFileOrResource(`${sample}.bhd`))) return null;
  return readSource(`${sample}.lnz`, LIMITS.textBytes).catch(() => null);
}

async function findLnz(request: LookRequest, index?: GameIndex): Promise<SourceFile | null> {
  const { path, framesPath, chosen } = request;
  if (chosen && !(await isGameFile(chosen))) return readFileOrResource(chosen, LIMITS.textBytes);
  const opened = chosen ?? path;
  const finder = finderFor(opened, index);
  const own = await finder.own('lnz');
  const named = own.find((file) => nameOf(file.name) === nameOf(opened));
  const [first, another] = adultAmong(own);
  if (named) return named;
  if (chosen) {
    if (first) return first;
    throw new Error(`${chosen}: this file holds no LNZ`);
  }
  if (first && !another && (await isPacked(path))) return first;
  return (
    (await finder.find('lnz', nameOf(path))) ??
    (first && !another ? first : null) ??
    (framesPath === null
      ? null
      : ((await finderFor(framesPath, index).find('lnz', nameOf(framesPath))) ??
        (await sampleLookFor(framesPath))))
  );
}

async function familyOf(
  first: SourceFile,
  finder: ResourceFinder,
  faults: Set<string>,
): Promise<SourceFile[]> {
  const family = [first];
  for (let child = first; ;) {
    const [row] = rowsIn(child, 'Default Linez File');
    if (!row) return family;
    const { path } = pathAndNumbers(row);
    const parent = await finder.find('lnz', path);
    const isEndless =
      family.length === LONGEST_FAMILY || family.some(({ name }) => name === parent?.name);
    if (!parent || isEndless) {
      const reason = parent
        ? `its parents go round in a circle, or more than ${LONGEST_FAMILY} deep`
        : `its parent ${baseName(path)} was not found, so the sections that it leaves to it are missing`;
      faults.add(faultAt(row, reason));
      return family;
    }
    family.push((child = parent));
  }
}

async function texturesOf(
  files: readonly SourceFile[],
  finder: ResourceFinder,
): Promise<SourceFile[]> {
  const paths = files
    .flatMap((file) => rowsIn(file, 'Texture List'))
    .map((row) => pathAndNumbers(row).path);
  const distinct = [...new Map(paths.map((path) => [textureKey(path), path])).values()];
  const found = await Promise.all(
    distinct.slice(0, MOST_TEXTURES).map((path) => finder.find('bmp', path)),
  );
  return found.filter((file) => file !== null);
}

function holdsGamePalette(file: SourceFile): boolean {
  try {
    return isPetzPalette(readPalette(file));
  } catch {
    return false;
  }
}

/** `petz.pal` is trusted, whatever its colours. Any other file has to look like the game's palette. */
async function paletteOf(
  finder: ResourceFinder,
  textures: readonly SourceFile[],
): Promise<SourceFile | null> {
  return (
    (await finder.find('palette', 'petz')) ??
    (await finder.own('palette')).find(holdsGamePalette) ??
    [...(await finder.own('bmp')), ...textures].find(holdsGamePalette) ??
    null
  );
}

/** Beside the LNZ first, then beside the open file, then in the game folders. */
function finderAround(lnzPath: string, openedPath: string, index?: GameIndex): ResourceFinder {
  const [near, opened] = [finderFor(lnzPath), finderFor(openedPath, index)];
  // Collections of loose LNZ files keep their textures and palette one folder up.
  const above = finderFor(dirname(pathOnDisk(lnzPath)));
  return {
    own: async (kind) => [...(await near.own(kind)), ...(await opened.own(kind))],
    async find(kind, name) {
      for (const finder of [near, above, opened]) {
        const file = await finder.find(kind, name);
        if (file) return file;
      }
      return null;
    },
  };
}

/** Finds a pet's LNZ and all that it refers to. What cannot be found or read is in `faults`. */
export async function findLookFiles(request: LookRequest, index?: GameIndex): Promise<LookFiles> {
  const faults = new Set<string>();
  try {
    const lnz = await findLnz(request, index);
    if (!lnz) return NO_LOOK_FILES;
    const finder = finderAround(lnz.name, request.path, index);
    const adult = await familyOf(lnz, finder, faults);
    const [littleOne] = rowsIn(lnz, 'Little one');
    const child = littleOne && (await finder.find('lnz', pathAndNumbers(littleOne).path));
    const born = child ? await familyOf(child, finder, faults) : [];
    // The young names its parent by the breed's own file, for which a chosen LNZ stands in.
    const young = request.chosen && child && born.length > 1 ? [child, ...adult] : born;
    const textures = await texturesOf([...adult, ...young], finder);
    const palette = await paletteOf(finder, textures);
    return { adult, young, textures, palette, faults: [...faults] };
  } catch (error) {
    return { ...NO_LOOK_FILES, faults: [messageOf(error)] };
  }
}
