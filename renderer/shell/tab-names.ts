import { useCallback, useSyncExternalStore } from 'react';
import { pathToReopen } from '../../documents/paths.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { fileIn, useFile } from '../scope/file.ts';
import type { Scope } from '../scope/scope.ts';
import { useTabs } from '../scope/tabs.ts';

const partsUpwards = (path: string): string[] => path.split(/[/\\]/).reverse();

/** The folders that tell a file from its namesakes: for each, the nearest in which they differ. Empty if it has no namesake. */
function tellingFolders(path: string, all: readonly string[]): string {
  const own = partsUpwards(path);
  const depths = all
    .filter((other) => labelOfPath(other) === labelOfPath(path))
    .map(partsUpwards)
    .map((namesake) => own.findIndex((folder, depth) => namesake[depth] !== folder));
  return own
    .filter((_, depth) => depths.includes(depth))
    .reverse()
    .join(' › ');
}

function pathIn(tab: Scope): string {
  const file = fileIn(tab);
  return file ? pathToReopen(file) : '';
}

/** Follows every tab's file, since a Save As in one can give it the name of another. */
export function useTellingFolders(tab: Scope): string {
  const tabs = useTabs((state) => state.tabs);
  const subscribe = useCallback(
    (listener: () => void) => {
      const stops = tabs.map((one) => useFile.of(one).subscribe(listener));
      return () => stops.forEach((stop) => stop());
    },
    [tabs],
  );
  return useSyncExternalStore(subscribe, () => tellingFolders(pathIn(tab), tabs.map(pathIn)));
}
