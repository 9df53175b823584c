import type { Controller } from '../../runtime/controller/model.ts';
import { isForPetz, type LabelledController } from './document.ts';

/** No SCP names its species, but a species and all of its breeds share these two states. */
export function looksLikeSameSpecies(one: Controller, other: Controller): boolean {
  return one.neutral === other.neutral && one.wildcard === other.wildcard;
}

/** What to tell someone who compares two SCPs whose numbers may have nothing in common, or null. */
export function speciesWarning(one: LabelledController, other: LabelledController): string | null {
  if (![one, other].every(isForPetz) || looksLikeSameSpecies(one.controller, other.controller))
    return null;
  return 'These may be different species: their neutral or wildcard states differ. If so, the same number means another state, action or frame in each.';
}
