import { create } from 'zustand';
import { petOf } from '../../documents/pet/codec.ts';
import type { Place } from '../../engine/checks/problem.ts';
import { isModuleName } from '../../formats/file-names.ts';
import type { LuaPet } from '../../runtime/behavior/model.ts';
import { memoize } from '../../runtime/common/collections.ts';
import type { ModuleOutline } from '../../targets/fmm/check/outline.ts';
import { ID_PREFIX, moduleNameOf } from '../../targets/fmm/simulation/module.ts';
import type { Species } from '../../targets/fmm/simulation/species.ts';
import { readSpecies } from '../../targets/fmm/species/read.ts';
import { useAnalysis } from './analysis.ts';
import { currentGraphs, useDocumentStore } from './document.ts';
import { select, useSelection } from './selection.ts';

export function currentPet(): LuaPet | null {
  return petOf(currentGraphs());
}

export function usePet(): LuaPet | null {
  return useDocumentStore(({ document }) => petOf(document));
}

export function useIsPet(): boolean {
  return useDocumentStore(({ document }) => petOf(document) !== null);
}

const readOnce = memoize((file: LuaPet['species']) => readSpecies(file).species);

export function speciesOf(pet: LuaPet): Species {
  return readOnce(pet.species);
}

const NO_MODULES: readonly ModuleOutline[] = [];

/** Every module that the pet could list, as of the latest check. */
export function useModules(): readonly ModuleOutline[] {
  return useAnalysis(({ pet }) => pet?.modules ?? NO_MODULES);
}

/** The selected module's name. With none, the species is shown. */
export function useShownModule(): string | null {
  return useSelection(({ part }) => (part?.kind === 'module' ? part.name : null));
}

/** A new object each time, so that asking for the same line again goes there again. */
export const useWantedLine = create<{ wanted: { file: string; line: number } | null }>(() => ({
  wanted: null,
}));

export function showModule(name: string | null): void {
  select(name === null ? {} : { part: { kind: 'module', name } });
}

export function showInCode({ file, line }: Pick<Place, 'file' | 'line'>): void {
  if (file === undefined) return;
  showModule(isModuleName(file) ? moduleNameOf(file) : null);
  useWantedLine.setState({ wanted: { file, line: line ?? 1 } });
}

export function shortId(text: string): string {
  return text.replaceAll(ID_PREFIX, '');
}
