import { problem, type Problem, type ProblemCode } from '../../../engine/checks/problem.ts';
import { modelsWornBy, wornModel } from '../folder-checks.ts';
import type { LuaPet } from '../lua-pet.ts';
import { baseFaults } from '../simulation/clip-faults.ts';
import type { PetModel } from '../simulation/pet-model.ts';
import type { RunningModule } from '../simulation/program.ts';
import type { CreateLuaVm } from '../simulation/vm.ts';
import { readSpecies } from '../species/read.ts';
import { STAND_INS } from '../stand-ins.ts';
import { checkAnswers, isAnswerExplained } from './answers.ts';
import { checkControls } from './controls.ts';
import { checkDialect } from './dialect.ts';
import { checkEffects } from './effects.ts';
import { lineupsOf, type Lineup } from './lineups.ts';
import { loadAll } from './loading.ts';
import { checkMemories } from './memories.ts';
import { checkNames, placeUnknownField } from './names.ts';
import { outlineOf, type ModuleOutline } from './outline.ts';
import { probe } from './probe.ts';
import { checkRivals } from './rivals.ts';
import { subjectOf, type Subject } from './subject.ts';

export type { ModuleOutline };

/** By the names that the species file gives them. */
export type PetModels = ReadonlyMap<string, PetModel>;

/** Plain data, so that it can come back from a worker. */
export interface PetCheck {
  problems: Problem[];
  /** The user's, and then the stand-ins that they do not replace. */
  modules: ModuleOutline[];
  /** The names of the modules that run for the chosen variant, dependencies included. */
  program: { owned: string[]; wild: string[] };
}

const CAUSES_OF_FAILURE: readonly ProblemCode[] = [
  'callback-failed',
  'module-syntax',
  'not-simulated',
  'undeclared-memory',
  'unknown-name',
];

function onSameLine({ place: one }: Problem, { place: other }: Problem): boolean {
  return one.file === other.file && one.line === other.line;
}

/** Each once, by file and line. */
function tidied(problems: readonly Problem[]): Problem[] {
  const unique = new Map(problems.map((one) => [JSON.stringify([one.place, one.message]), one]));
  return [...unique.values()].sort(({ place: one }, { place: other }) => {
    const [first, second] = [one.file ?? '', other.file ?? ''];
    return first === second ? (one.line ?? 0) - (other.line ?? 0) : first < second ? -1 : 1;
  });
}

/** Those of the user's modules are worth running, and each combination only once. */
function worthProbing(lineups: readonly Lineup[]): Lineup[] {
  const seen = new Set<string>();
  return lineups.filter((lineup) => {
    const own = [...lineup.owned, ...lineup.wild].filter(({ module }) => !module.source.isStandIn);
    const key = JSON.stringify(own.map(({ module, settings }) => [module.name, ...settings]));
    return own.length > 0 && seen.size < seen.add(key).size;
  });
}

/** The text gives the cause and the mend, so a run's account of the same fault is left out. */
function isExplained(failure: Problem, known: readonly Problem[], subjects: Subject[]): boolean {
  const { code, message, place } = failure;
  const subject = subjects.find(({ source }) => source.name === place.file);
  if (code === 'not-boolean' && subject && isAnswerExplained(subject, place.line)) return true;
  return known.some((other) => {
    if (code === 'not-simulated') return other.code === code && onSameLine(other, failure);
    if (code === 'undeclared-memory' && other.code === code)
      return (
        other.place.file === place.file && message.includes(/".*?"/.exec(other.message)?.[0] ?? '')
      );
    if (failure.severity !== 'error') return other.message === message;
    return onSameLine(other, failure) && CAUSES_OF_FAILURE.includes(other.code);
  });
}

function checkOnModel(lineup: Lineup, model: PetModel | null): Problem[] {
  const place = { file: lineup.species.file, line: lineup.variant?.line ?? 1 };
  const bases = model ? baseFaults(model) : [];
  return [
    ...checkEffects(lineup, model),
    ...bases.map(({ code, text }) => problem(code, text, place)),
  ];
}

/** What the other variants' models and the babies' lack, beyond what is `known` of the chosen one. */
function checkOtherModels(
  lineups: readonly Lineup[],
  models: PetModels,
  known: readonly Problem[],
  createVm: CreateLuaVm,
): Problem[] {
  const worn = lineups
    .filter(({ kind }) => kind !== 'unlisted')
    .flatMap((lineup) =>
      modelsWornBy(lineup.species, lineup.variant).map((name, age) => ({
        lineup,
        name,
        isBaby: age > 0,
      })),
    );
  return worn.slice(1).flatMap(({ lineup, name, isBaby }) => {
    const model = models.get(name);
    if (!model) return [];
    const read = checkOnModel(lineup, model);
    // Only a run finds the names that a module works out, as an exported graph does.
    const run = worthProbing([lineup]).flatMap((one) => probe(one, model, createVm));
    return [
      ...read,
      ...run.filter(({ message }) => !read.some((other) => other.message === message)),
    ]
      .filter(({ code }) => code.endsWith('-animation'))
      .filter(
        ({ code, message }) =>
          code !== 'fatal-animation' || !known.some((other) => other.message === message),
      )
      .map((found) => ({
        ...found,
        message: `For the ${isBaby ? 'baby model' : 'variant'} ${name}: ${found.message}`,
      }));
  });
}

/** Where a model is not among `models`, every animation of it is taken to exist. */
export function checkPet(pet: LuaPet, models: PetModels, createVm: CreateLuaVm): PetCheck {
  const { species, problems: speciesProblems } = readSpecies(pet.species);
  const { library, entries } = loadAll([...pet.modules, ...STAND_INS], createVm);
  const own = entries.filter(({ source }) => !source.isStandIn);
  const subjects = own.flatMap(({ source, module }) => subjectOf(source, module) ?? []);
  const available = entries.flatMap(({ module }) => module ?? []);
  const lineups = lineupsOf(
    species,
    pet.variant,
    own.flatMap(({ module }) => module ?? []),
    library,
  );
  const model = models.get(wornModel(species, pet.variant)) ?? null;
  // A module that this species does not list is meant for some other model.
  const modelOf = (lineup: Lineup): PetModel | null => (lineup === lineups[0] ? model : null);

  const found = [
    ...speciesProblems,
    ...library.problems.map((one) => {
      const subject = subjects.find(({ source }) => source.name === one.place.file);
      return subject && one.code === 'unknown-field' ? placeUnknownField(one, subject) : one;
    }),
    ...own.flatMap(({ source }) => checkDialect(source)),
    ...subjects.flatMap((one) => [...checkNames(one), ...checkAnswers(one), ...checkControls(one)]),
    ...lineups.flatMap((lineup) => [
      ...lineup.problems,
      ...checkMemories(lineup, available),
      ...checkOnModel(lineup, modelOf(lineup)),
    ]),
    ...checkRivals(lineups),
  ];
  const failures = worthProbing(lineups)
    .flatMap((lineup) => probe(lineup, modelOf(lineup), createVm))
    .filter((failure) => !isExplained(failure, found, subjects));

  const all = [...found, ...failures];
  const namesOf = (modules: RunningModule[]): string[] => modules.map(({ module }) => module.name);
  return {
    problems: tidied([...all, ...checkOtherModels(lineups, models, all, createVm)]),
    modules: entries.map(({ source, module }) => outlineOf(source, module)),
    program: { owned: namesOf(lineups[0].owned), wild: namesOf(lineups[0].wild) },
  };
}
