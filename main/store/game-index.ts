import { stat } from 'node:fs/promises';
import { dirname, sep } from 'node:path';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { isGameFileName, resourceNamed } from '../../formats/pe/names.ts';
import { isInside, readSource } from '../files/disk.ts';
import { fileOf, readContainer, type Container } from '../files/game/container.ts';
import type { GameIndex } from '../files/game/finder.ts';
import type { GameFolders, StoredEntry } from './game-folders.ts';
import { isDamage } from './sqlite.ts';

/** A pet's textures and sounds come from the same few large libraries. */
const KEPT_CONTAINERS = 4;

function stepsOf(path: string): string[] {
  return path.toLowerCase().split(sep);
}

function sharedStart(one: readonly string[], other: readonly string[]): number {
  const first = one.findIndex((step, index) => step !== other[index]);
  return first < 0 ? one.length : first;
}

/** Lower is better, and an earlier number outweighs all later ones. */
function rankOf(entry: StoredEntry, folders: readonly string[], near: string): number[] {
  const spelled = folders.map((folder) => folder.toLowerCase()).reverse();
  return [
    isInside(entry.folder, near) ? 0 : 1,
    -sharedStart(stepsOf(entry.folder), stepsOf(near)),
    entry.isResource ? 0 : -sharedStart(spelled, stepsOf(dirname(entry.file)).reverse()),
    // The rest puts the game's own libraries before other breeds, and before backups.
    entry.isResource && !isGameFileName(entry.file) ? 1 : 0,
    stepsOf(entry.file).length - stepsOf(entry.folder).length,
    entry.file.length,
  ];
}

function byRank(one: readonly number[], other: readonly number[]): number {
  return one.map((value, index) => value - (other[index] ?? 0)).find(Boolean) ?? 0;
}

/** The index holds only where things are. Their bytes come from disk, so they are never stale. */
export function storedIndex(folders: () => GameFolders | null): GameIndex {
  const kept = new Map<string, Promise<Container>>();

  /** A command that only reads the store cannot set a damaged one aside, and does without it. */
  function lookUp<Result>(query: (folders: GameFolders) => Result): Result | null {
    try {
      const opened = folders();
      return opened && query(opened);
    } catch (error) {
      if (isDamage(error)) return null;
      throw error;
    }
  }

  async function containerAt(path: string): Promise<Container> {
    const { ino, size, mtimeMs, ctimeMs } = await stat(path);
    const key = JSON.stringify([path, ino, size, mtimeMs, ctimeMs]);
    const container = kept.get(key) ?? readContainer(path);
    kept.delete(key);
    kept.set(key, container);
    container.catch(() => kept.delete(key));
    for (const old of [...kept.keys()].slice(0, -KEPT_CONTAINERS)) kept.delete(old);
    return container;
  }

  async function readEntry({ file, name, isResource }: StoredEntry): Promise<SourceFile | null> {
    if (!isResource) return readSource(file, LIMITS.scpBytes);
    const container = await containerAt(file);
    const resource = resourceNamed(container.resources, name);
    return resource ? fileOf(container, resource) : null;
  }

  return {
    async read(steps, near) {
      const ranked = (lookUp((index) => index.entriesNamed(steps.at(-1) ?? '')) ?? [])
        .map((entry) => ({ entry, rank: rankOf(entry, steps.slice(0, -1), near) }))
        .sort((one, other) => byRank(one.rank, other.rank));
      for (const { entry } of ranked) {
        // A file may have gone since it was indexed.
        const file = await readEntry(entry).catch(() => null);
        if (file) return file;
      }
      return null;
    },
    speciesNames: (key) => lookUp((index) => index.speciesNames(key)) ?? [],
    hasSpecies: () => lookUp((index) => index.hasSpecies()) ?? false,
    isChosenShare: (share) => lookUp((index) => index.isChosenShare(share)) ?? false,
  };
}
