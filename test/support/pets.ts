import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Problem } from '../../engine/checks/problem.ts';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { Simulation, type RunSetup } from '../../engine/sandbox/simulation.ts';
import { readBbmodel } from '../../formats/bbmodel/read.ts';
import type { LogEntry, LogType } from '../../runtime/behavior/brain.ts';
import type { Change } from '../../runtime/behavior/model.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { NO_SETTINGS } from '../../runtime/clips/settings.ts';
import { wornModel } from '../../targets/fmm/folder-checks.ts';
import type { LuaPet } from '../../targets/fmm/lua-pet.ts';
import { petRun } from '../../targets/fmm/prepare.ts';
import { PetBrain, petReportIn, type PetReport } from '../../targets/fmm/simulation/brain.ts';
import { ID_PREFIX, type ModuleSource } from '../../targets/fmm/simulation/module.ts';
import type { PetModel } from '../../targets/fmm/simulation/pet-model.ts';
import { readSpecies } from '../../targets/fmm/species/read.ts';
import { loadLua } from '../../targets/fmm/vm/load.ts';
import { REPOSITORY } from './data.ts';

export const createVm = await loadLua();

export const HOGLET_FOLDER = join(REPOSITORY, 'samples', 'hoglet');

export function hogletClips(): ClipSet {
  const bytes = readFileSync(join(HOGLET_FOLDER, 'models', 'hoglet.bbmodel'));
  return clipSetOf(readBbmodel({ name: 'hoglet.bbmodel', bytes }).skeleton, NO_SETTINGS);
}

/** Its clips last a second, and key nothing. */
export function petModelWith(names: string[], bones: string[] = []): PetModel {
  const clipOf = (name, index) => ({
    index,
    name,
    ticks: 20,
    overrides: true,
    bones: [],
    events: [],
  });
  return { clips: new Map(names.map((name, index) => [name, clipOf(name, index)])), bones };
}

/** For `checkPet`, with this as the model of the variant that runs. */
export function modelsFor({ species, variant }, model: PetModel | null) {
  return new Map(model ? [[wornModel(readSpecies(species).species, variant), model]] : []);
}

export function hogletPet(): LuaPet {
  const fileIn = (folder: string, name: string): ModuleSource => ({
    name,
    text: readFileSync(join(HOGLET_FOLDER, folder, name), 'utf8'),
  });
  return {
    species: fileIn('models', 'hoglet.pet.yml'),
    modules: [fileIn('pet_behaviors', 'forage.lua')],
  };
}

/** A module file around its fields, which start on line 1. */
export function moduleOf(name: string, fields: string): ModuleSource {
  const text = `return ai.module { id = '${ID_PREFIX}${name}', revision = 1, ${fields} }`;
  return { name: `${name}.lua`, text };
}

/** `species` is the text of `test.pet.yml`. The stand-ins are there without being given. */
export function petOf(species: string, ...modules: ModuleSource[]): LuaPet {
  return { species: { name: 'test.pet.yml', text: species }, modules };
}

export interface PetRunOptions {
  /** Sandbox things and switches, set before the first tick. */
  given?: Readonly<Record<string, Change['to']>>;
  changes?: readonly (readonly [tick: number, set: string, to: Change['to']])[];
  seed?: number;
  clips?: ClipSet;
}

export function petSetup(pet: LuaPet, options: PetRunOptions = {}): RunSetup {
  const { given = {}, changes = [], seed = 1, clips } = options;
  return {
    ...petRun(pet, clips ?? null, createVm),
    scenario: {
      seed,
      changes: [
        ...Object.entries(given).map(([set, to]) => ({ tick: 0, set, to })),
        ...changes.map(([tick, set, to]) => ({ tick, set, to })),
      ],
    },
  };
}

/** A pet in the sandbox, with its log kept. Its VM is closed when the test ends. */
export class PetRun extends Simulation {
  readonly entries: LogEntry[] = [];

  constructor(pet: LuaPet, options: PetRunOptions = {}) {
    super(petSetup(pet, options));
    onTestFinished(() => this.close());
  }

  get report(): PetReport {
    const report = petReportIn(this.brain?.report());
    if (!report) throw new Error('This is not a pet.');
    return report;
  }

  get problems(): readonly Problem[] {
    return this.brain instanceof PetBrain ? this.brain.problems : [];
  }

  /** The running behaviors, without the prefix of their ids. */
  get active(): string[] {
    return (this.brain?.report().active ?? []).map((id) => id.replace(ID_PREFIX, ''));
  }

  /** Runs every tick before this one. */
  to(tick: number): this {
    while (this.tick < tick) this.entries.push(...this.step().log);
    return this;
  }

  /** Throws if it does not come true within so many ticks. */
  until(holds: (run: this) => boolean, within = 1200): this {
    const last = this.tick + within;
    while (!holds(this)) {
      if (this.tick >= last) throw new Error(`Not within ${within} ticks: ${String(holds)}`);
      this.to(this.tick + 1);
    }
    return this;
  }

  /** What `read` gives after each of the next ticks. */
  watch<Seen>(ticks: number, read: (run: this) => Seen): Seen[] {
    return Array.from({ length: ticks }, () => read(this.to(this.tick + 1)));
  }

  all(type: LogType): LogEntry[] {
    return this.entries.filter((entry) => entry.type === type);
  }

  named(type: LogType): string[] {
    return this.all(type).map(({ name }) => name.replace(ID_PREFIX, ''));
  }

  /** As "name@tick". */
  timed(type: LogType): string[] {
    return this.all(type).map(({ name, tick }) => `${name.replace(ID_PREFIX, '')}@${tick}`);
  }

  /** As the debugger shows it. Null while it is not set. */
  memory(name: string): string | null {
    return this.report.memories.find((memory) => memory.name === name)?.text ?? null;
  }
}
