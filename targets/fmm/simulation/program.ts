import { problem, type Problem, type ProblemCode } from '../../../engine/checks/problem.ts';
import { didYouMean } from '../../../runtime/common/prose.ts';
import { LATER_MODULES, type ModuleLibrary } from './library.ts';
import { ID_PREFIX, type PetBehavior, type PetModule } from './module.ts';
import { applySettings, type Settings } from './settings.ts';
import {
  modulesOfVariant,
  type GivenSetting,
  type ModuleUse,
  type Species,
  type Variant,
} from './species.ts';

export interface RunningModule {
  module: PetModule;
  settings: Settings;
}

/** The modules of one creature, dependencies first. */
export interface Program {
  modules: RunningModule[];
  problems: Problem[];
}

/** The lower priority number goes first, and then the id that sorts first. */
export function byPrecedence(
  one: Pick<PetBehavior, 'priority' | 'id'>,
  other: Pick<PetBehavior, 'priority' | 'id'>,
): number {
  return one.priority - other.priority || (one.id < other.id ? -1 : Number(one.id > other.id));
}

function claimsOf({ memories, behaviors, sensors }: PetModule): string[] {
  return [
    ...[...memories.keys()].map((name) => `the memory ${name.replace(/^fmm:/, '')}`),
    ...behaviors.map(({ id }) => `the behavior id ${id}`),
    ...sensors.map(({ id }) => `the sensor id ${id}`),
  ];
}

class ProgramBuilder {
  readonly program: Program = { modules: [], problems: [] };
  private readonly claims = new Map<string, string>();

  constructor(
    private readonly species: Species,
    private readonly uses: readonly ModuleUse[],
    private readonly library: ModuleLibrary,
  ) {}

  /** With its dependencies, or not at all. */
  add({ name, line }: ModuleUse, isWild: boolean): void {
    const module = this.library.get(name);
    if (!module) return this.reportAbsent(name, line);
    const settings = this.settingsOf(module, true);
    if (settings.get(isWild ? 'wild' : 'pets') === false) return;
    const needed: PetModule[] = [];
    const fault = this.collect(module, [], needed);
    if (fault) return this.report('module-dependency', `${name} is left out: ${fault}`, line);

    const fresh = needed.filter(
      (one) => !this.program.modules.some((other) => other.module === one),
    );
    const claims = new Map(this.claims);
    for (const one of fresh) {
      for (const claim of claimsOf(one)) {
        const holder = claims.get(claim);
        if (holder)
          return this.report(
            'module-clash',
            `${name} is left out: ${one.name} and ${holder} both have ${claim}.`,
            line,
          );
        claims.set(claim, one.name);
      }
    }
    for (const [claim, holder] of claims) this.claims.set(claim, holder);
    this.program.modules.push(
      ...fresh.map((one) => ({ module: one, settings: this.settingsOf(one, false) })),
    );
  }

  private collect(module: PetModule, way: readonly string[], needed: PetModule[]): string | null {
    if (needed.includes(module)) return null;
    if (way.includes(module.name))
      return `${[...way, module.name].join(' → ')} depend on each other.`;
    for (const id of module.dependencies) {
      const dependency = id.startsWith(ID_PREFIX)
        ? this.library.get(id.slice(ID_PREFIX.length))
        : null;
      const hint = didYouMean(
        id,
        this.library.names.map((name) => ID_PREFIX + name).filter((other) => other !== id),
      );
      const fault = dependency
        ? this.collect(dependency, [...way, module.name], needed)
        : `${module.name} needs "${id}", which is not there or does not load.${hint}`;
      if (fault) return fault;
    }
    needed.push(module);
    return null;
  }

  private settingsOf({ name, settings }: PetModule, complains: boolean): Settings {
    const given = this.uses.find((use) => use.name === name)?.settings ?? new Map();
    // The plugin's own module may be newer than the one that the stand-in follows.
    const doubt = this.library.sourceOf(name)?.isStandIn ? ' (by Segue’s stand-in)' : '';
    const known = new Map<string, GivenSetting>(given);
    const later = doubt && name === 'follow_owner' && known.get('wild');
    if (later) known.delete('wild');
    if (later && complains)
      this.report(
        'not-simulated',
        'Later plugin versions give follow_owner the setting wild, which Segue’s stand-in ignores.',
        later.line,
      );
    return applySettings(settings, known, (line, text) => {
      if (complains) this.report('bad-setting', `The module ${name}${doubt} ${text}`, line);
    });
  }

  private reportAbsent(name: string, line: number): void {
    const source = this.library.sourceOf(name);
    if (source)
      this.report(
        'unknown-module',
        `The pet runs without ${name}: see the problem in ${source.name}.`,
        line,
      );
    else if (LATER_MODULES.includes(name))
      this.report(
        'not-simulated',
        `Segue has no stand-in for ${name}, which later plugin versions ship. Put its file in pet_behaviors to run it.`,
        line,
      );
    else
      this.report(
        'unknown-module',
        `There is no module "${name}", so the pet runs without it.${didYouMean(name, [...this.library.names, ...LATER_MODULES])}`,
        line,
      );
  }

  private report(code: ProblemCode, text: string, line: number): void {
    const found = problem(code, text, { file: this.species.file, line });
    // A module's name starts the sentence, and is in lower case.
    this.program.problems.push({ ...found, message: text });
  }
}

export function buildProgram(
  species: Species,
  variant: Variant | undefined,
  library: ModuleLibrary,
  isWild: boolean,
): Program {
  const uses = modulesOfVariant(species, variant);
  const builder = new ProgramBuilder(species, uses, library);
  for (const use of uses) builder.add(use, isWild);
  return builder.program;
}
