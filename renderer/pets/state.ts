import { create } from 'zustand';
import type { LuaPet } from '../../engine/behavior/model.ts';
import { ID_PREFIX, moduleNameOf } from '../../engine/behavior/pet/module.ts';
import type { Species } from '../../engine/behavior/pet/species.ts';
import { memoize } from '../../engine/collections.ts';
import type { Place } from '../../engine/controller/checks/problem.ts';
import type { ModuleOutline } from '../../formats/pet/check/outline.ts';
import { readSpecies } from '../../formats/pet/species/read.ts';
import { isModuleName } from '../../formats/project/file-names.ts';
import { petOf } from '../../formats/project/pet-codec.ts';
import { useAnalysis } from '../state/analysis.ts';
import { currentDocument, useDocumentStore } from '../state/document.ts';
import { select, useSelection } from '../state/selection.ts';

export function currentPet(): LuaPet | null {
  return petOf(currentDocument());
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
