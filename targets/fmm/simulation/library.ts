import { problem, type Problem } from '../../../engine/checks/problem.ts';
import { getOrCreate, groupBy } from '../../../runtime/common/collections.ts';
import { loadModule, moduleNameOf, type ModuleSource, type PetModule } from './module.ts';
import type { LuaVm } from './vm.ts';

/** Modules of later plugin versions, for which Segue has no stand-in. */
export const LATER_MODULES = [
  'defend_owner',
  'retaliate',
  'strike_back',
  'huddle',
  'fishing_trip',
  'toboggan',
  'single_file',
  'pebble_gift',
  'fish_thief',
  'march',
];

/** For each name, the file that loads: the user's whose path sorts first, or else the stand-in. */
export function sourcesByName(sources: readonly ModuleSource[]): Map<string, ModuleSource[]> {
  const sorted = sources.toSorted(
    (one, other) =>
      Number(one.isStandIn ?? false) - Number(other.isStandIn ?? false) ||
      (one.name < other.name ? -1 : 1),
  );
  return groupBy(sorted, ({ name }) => moduleNameOf(name));
}

/** Loads modules into one pet's VM as they are asked for, and collects what is wrong with them. */
export class ModuleLibrary {
  readonly problems: Problem[] = [];
  private readonly sources: Map<string, ModuleSource[]>;
  private readonly loaded = new Map<string, PetModule | null>();

  constructor(
    private readonly vm: LuaVm,
    sources: readonly ModuleSource[],
    private readonly note: (name: string) => void,
  ) {
    this.sources = sourcesByName(sources);
  }

  get names(): string[] {
    return [...this.sources.keys()];
  }

  sourceOf(name: string): ModuleSource | undefined {
    return this.sources.get(name)?.[0];
  }

  /** Null if there is none, or it does not load. */
  get(name: string): PetModule | null {
    return getOrCreate(this.loaded, name, () => {
      const [source, ...others] = this.sources.get(name) ?? [];
      if (!source) return null;
      for (const other of others.filter(
        ({ isStandIn, text }) => !isStandIn && text !== source.text,
      )) {
        const message = `The module is skipped: ${source.name} has the same name, and its path sorts first.`;
        this.problems.push(problem('duplicate-module', message, { file: other.name, line: 1 }));
      }
      const { module, problems } = loadModule(this.vm, source, this.note);
      this.problems.push(...problems);
      return module;
    });
  }
}
