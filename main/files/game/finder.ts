import { dirname, extname, join } from 'node:path';
import { LIMITS } from '../../../engine/limits.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { baseName } from '../../../formats/file-names.ts';
import { findIgnoringCase, namesIn, readSource } from '../disk.ts';
import { containerPathOf, filesIn, isGameFile, readContainer } from './container.ts';

export type ResourceKind = 'lnz' | 'bmp' | 'palette' | 'wav' | 'text' | 'scp' | 'bhd' | 'bdt';

/** A resource's `name` is a path into its game file, such as `Orange Shorthair.cat/OR.lnz`. */
export interface ResourceFinder {
  /** `name` is a path or a name as an LNZ or a sound list spells it: backslashes, any case. */
  find(kind: ResourceKind, name: string): Promise<SourceFile | null>;
  /** Those inside the opened game file, or beside the opened loose file. */
  own(kind: ResourceKind): Promise<SourceFile[]>;
}

/** The files and resources of the user's game folders. */
export interface GameIndex {
  /** `steps` are the folders that were spelled, if any, and the name. `near` is the opened path. */
  read(steps: readonly string[], near: string): Promise<SourceFile | null>;
  /** The names of the species SCPs that have this key. */
  speciesNames(key: string): string[];
  hasSpecies(): boolean;
  /** Whether the user has chosen files on this network share, so that a project may name it. */
  isChosenShare(share: string): boolean;
}

/** A resource's type is the extension that it would have as a file. */
export const EXTENSIONS: Record<ResourceKind, string> = {
  lnz: '.lnz',
  bmp: '.bmp',
  palette: '.pal',
  wav: '.wav',
  text: '.txt',
  scp: '.scp',
  bhd: '.bhd',
  bdt: '.bdt',
};

function fileNameFor(kind: ResourceKind, spelled: string): string {
  const name = baseName(spelled.trim()).toLowerCase();
  const given = extname(name);
  const isWhole = given === EXTENSIONS[kind] || (kind === 'palette' && given === EXTENSIONS.bmp);
  return isWhole ? name : name + EXTENSIONS[kind];
}

/** Only plain names are left, so that no drive, server or `..` is ever looked at. */
export function foldersIn(spelled: string): string[] {
  const path = spelled.trim().replaceAll('\\', '/');
  return path
    .split('/')
    .slice(0, -1)
    .filter((step) => !/^\.*$|:/.test(step));
}

function readLoose(path: string): Promise<SourceFile | null> {
  return readSource(path, LIMITS.scpBytes).catch(() => null);
}

/** Tries `art\fur\x.bmp`, then `fur\x.bmp`, then `x.bmp`, and never leaves the folder. */
async function findBelow(folder: string, steps: readonly string[]): Promise<SourceFile | null> {
  for (const first of steps.keys()) {
    let path: string | null = folder;
    for (const step of steps.slice(first))
      path = path && (await findIgnoringCase(join(path, step)));
    const file = path && (await readLoose(path));
    if (file) return file;
  }
  return null;
}

async function surroundingsOf(
  path: string,
): Promise<{ folder: string; held: SourceFile[] | null }> {
  const gameFile = (await isGameFile(path)) ? path : await containerPathOf(path);
  if (!gameFile) return { folder: dirname(path), held: null };
  return { folder: dirname(gameFile), held: filesIn(await readContainer(gameFile)) };
}

/** Looks in the opened game file, then in the opened file's folder, then in the game folders. */
export function finderFor(openedPath: string, index?: GameIndex): ResourceFinder {
  let read: ReturnType<typeof surroundingsOf> | undefined;
  const surroundings = (): NonNullable<typeof read> => (read ??= surroundingsOf(openedPath));
  return {
    async find(kind, name) {
      const { folder, held } = await surroundings();
      const wanted = fileNameFor(kind, name);
      const folders = foldersIn(name);
      return (
        held?.find((file) => baseName(file.name).toLowerCase() === wanted) ??
        (await findBelow(folder, [...folders, wanted])) ??
        (await index?.read([...folders, wanted], openedPath)) ??
        null
      );
    },
    async own(kind) {
      const { folder, held } = await surroundings();
      const isOfKind = (name: string): boolean => name.toLowerCase().endsWith(EXTENSIONS[kind]);
      if (held) return held.filter(({ name }) => isOfKind(name));
      const files: SourceFile[] = [];
      for (const name of (await namesIn(folder)).filter(isOfKind).sort()) {
        const file = await readLoose(join(folder, name));
        if (file) files.push(file);
      }
      return files;
    },
  };
}
