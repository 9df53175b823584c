import { isForPetz, type LabelledController } from '../../engine/controller/document.ts';
import { looksLikeSameSpecies } from '../../engine/controller/species.ts';

/** What to tell someone who compares two SCPs whose numbers may have nothing in common, or null. */
export function speciesWarning(one: LabelledController, other: LabelledController): string | null {
  if (![one, other].every(isForPetz) || looksLikeSameSpecies(one.controller, other.controller))
    return null;
  return 'These may be different species: their neutral or wildcard states differ. If so, the same number means another state, action or frame in each.';
}
