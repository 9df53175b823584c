import { petOf, withPet } from '../../documents/kinds.ts';
import type { Place } from '../../engine/checks/problem.ts';
import { isModuleName } from '../../formats/file-names.ts';
import { memoize } from '../../runtime/common/collections.ts';
import { withText, type LuaPet } from '../../targets/fmm/lua-pet.ts';
import { ID_PREFIX, moduleNameOf } from '../../targets/fmm/simulation/module.ts';
import type { Species } from '../../targets/fmm/simulation/species.ts';
import { readSpecies } from '../../targets/fmm/species/read.ts';
import { currentDocument, editDocument, useDocumentStore } from './document.ts';
import { scoped, scopedStore } from './scope.ts';
import { select, useSelection } from './selection.ts';

export function currentPet(): LuaPet | null {
  return petOf(currentDocument());
}

export function usePet(): LuaPet | null {
  return useDocumentStore(({ document }) => petOf(document));
}

export function editPet(
  label: string,
  change: (pet: LuaPet) => LuaPet,
  typingKey?: string,
): boolean {
  return editDocument(label, (document) => withPet(document, change), typingKey);
}

export function editSpecies(label: string, change: (text: string) => string): boolean {
  return editPet(label, (pet) => withText(pet, { ...pet.species, text: change(pet.species.text) }));
}

const readOnce = memoize((file: LuaPet['species']) => readSpecies(file).species);

export function speciesOf(pet: LuaPet): Species {
  return readOnce(pet.species);
}

/** The selected module's name. With none, the species is shown. */
export function useShownModule(): string | null {
  return useSelection(({ part }) => (part?.kind === 'module' ? part.name : null));
}

/** A new object each time, so that asking for the same line again goes there again. */
export const useWantedLine = scopedStore<{ wanted: { file: string; line: number } | null }>(() => ({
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

/** The files of the modules that the user has made, renamed or deleted here. A save takes away those that the pet then lacks, and no others. */
export const handledModules = scoped(() => new Set<string>());
