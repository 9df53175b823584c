import type { Controller } from '../../runtime/controller/model.ts';

/** No SCP names its species, but a species and all of its breeds share these two states. */
export function looksLikeSameSpecies(one: Controller, other: Controller): boolean {
  return one.neutral === other.neutral && one.wildcard === other.wildcard;
}
