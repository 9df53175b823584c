import type { Place, Problem } from '../../../engine/checks/problem.ts';
import type { ModuleLibrary } from '../simulation/library.ts';
import { ID_PREFIX, lineOf, type PetModule } from '../simulation/module.ts';
import { buildProgram, type RunningModule } from '../simulation/program.ts';
import {
  modulesOfVariant,
  variantOf,
  type ModuleUse,
  type Species,
  type Variant,
} from '../simulation/species.ts';

/** Modules that run together: those of one variant, or one that the species does not list. */
export interface Lineup {
  /** For an unlisted module, the species with only that on its list. */
  species: Species;
  variant: Variant | undefined;
  kind: 'chosen' | 'other' | 'unlisted';
  uses: readonly ModuleUse[];
  owned: RunningModule[];
  wild: RunningModule[];
  problems: Problem[];
}

function lineupOf(
  species: Species,
  variant: Variant | undefined,
  kind: Lineup['kind'],
  library: ModuleLibrary,
): Lineup {
  const owned = buildProgram(species, variant, library, false);
  const wild = buildProgram(species, variant, library, true);
  return {
    species,
    variant,
    kind,
    uses: modulesOfVariant(species, variant),
    owned: owned.modules,
    wild: wild.modules,
    problems: [...owned.problems, ...wild.problems],
  };
}

function alone(module: PetModule, species: Species, library: ModuleLibrary): Lineup {
  const behaviors = [{ name: module.name, settings: new Map(), line: 1 }];
  const lineup = lineupOf({ ...species, behaviors, variants: [] }, undefined, 'unlisted', library);
  const place = { file: module.source.name, line: lineOf(module.source, 'dependencies') };
  return { ...lineup, problems: lineup.problems.map((found) => ({ ...found, place })) };
}

/** The chosen variant's first. Each of `modules` is in at least one, unless it cannot run at all. */
export function lineupsOf(
  species: Species,
  variantModel: string | undefined,
  modules: readonly PetModule[],
  library: ModuleLibrary,
): [Lineup, ...Lineup[]] {
  const chosen = variantOf(species, variantModel);
  const listed: [Lineup, ...Lineup[]] = [
    lineupOf(species, chosen, 'chosen', library),
    ...species.variants
      .filter((variant) => variant !== chosen)
      .map((variant) => lineupOf(species, variant, 'other', library)),
  ];
  const running = new Set(listed.flatMap(modulesIn));
  const named = new Set(listed.flatMap(({ uses }) => uses.map(({ name }) => name)));
  const rest = modules
    .filter((module) => !running.has(module))
    .map((module) => {
      const lineup = alone(module, species, library);
      // Why a listed one is left out is already said at its line of the species file.
      return named.has(module.name) ? { ...lineup, problems: [] } : lineup;
    });
  return [...listed, ...rest];
}

export function modulesIn({ owned, wild }: Lineup): PetModule[] {
  return [...new Set([...owned, ...wild].map(({ module }) => module))];
}

/** A stand-in is not the user's to mend, so its problems go to the line that brings it in. */
export function placeFor(lineup: Lineup, module: PetModule, line: number): Place {
  if (!module.source.isStandIn) return { file: module.source.name, line };
  const use = lineup.uses.find(({ name }) => name === module.name);
  if (use) return { file: lineup.species.file, line: use.line };
  const needer = modulesIn(lineup).find(({ dependencies }) =>
    dependencies.includes(ID_PREFIX + module.name),
  );
  return needer
    ? placeFor(lineup, needer, lineOf(needer.source, 'dependencies'))
    : { file: lineup.species.file, line: 1 };
}
