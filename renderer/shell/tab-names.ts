import { useCallback, useSyncExternalStore } from 'react';
import { pathToReopen } from '../../documents/paths.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { fileIn, useFile } from '../scope/file.ts';
import type { Scope } from '../scope/scope.ts';
import { useTabs } from '../scope/tabs.ts';

const partsUpwards = (path: string): string[] => path.split(/[/\\]/).reverse();

/** The nearest folder above a file that tells it from the others of its name. Null if there are none. */
export function tellingFolder(path: string, all: readonly string[]): string | null {
  const twins = all
    .filter((other) => other !== path && labelOfPath(other) === labelOfPath(path))
    .map(partsUpwards);
  if (twins.length === 0) return null;
  const own = partsUpwards(path);
  const differsFrom = (folder: string, depth: number): boolean[] =>
    twins.map((twin) => twin[depth] !== folder);
  return (
    own.find((folder, depth) => differsFrom(folder, depth).every(Boolean)) ??
    own.find((folder, depth) => differsFrom(folder, depth).some(Boolean)) ??
    null
  );
}

function pathIn(tab: Scope): string {
  const file = fileIn(tab);
  return file ? pathToReopen(file) : '';
}

/** Follows every tab's file, since a Save As in one can give it the name of another. */
export function useTellingFolder(tab: Scope): string | null {
  const tabs = useTabs((state) => state.tabs);
  const subscribe = useCallback(
    (listener: () => void) => {
      const stops = tabs.map((one) => useFile.of(one).subscribe(listener));
      return () => stops.forEach((stop) => stop());
    },
    [tabs],
  );
  return useSyncExternalStore(subscribe, () => tellingFolder(pathIn(tab), tabs.map(pathIn)));
}
