import type * as z from 'zod/mini';
import { withoutUndefined } from '../common/collections.ts';
import { didYouMean } from '../common/prose.ts';
import { Animal } from './animal.ts';
import {
  isDecision,
  readCommand,
  readDecision,
  runCommand,
  type Answer,
  type Decision,
} from './commands.ts';
import { DEFAULT_CONFIG, type AnimalConfig, type Preset } from './config.ts';
import {
  CREATE_HOOK,
  REQUEST_HOOK,
  readHook,
  runHook,
  type Cancellation,
  type HookDocument,
} from './hooks.ts';
import { AnimalError } from './model.ts';
import { SAVE_VERSION, saveVersion, savedAnimal } from './state.ts';
import { fields, list, oneOf, optional, record, text, validated } from './validate.ts';

export type { Answer } from './commands.ts';
export type { HookDocument } from './hooks.ts';

export const DEFAULT_INSTANCE = 'default';
export const MAX_INSTANCES = 128;
export const REQUEST_ACTION = 'animal_behavior_request';
export const EXISTS_CONDITION = 'animal_behavior_exists';

export type KitEvent =
  | { name: 'animal.behavior.created'; payload: { instance: string; preset: string | null } }
  | { name: 'animal.behavior.removed'; payload: { instance: string } }
  | { name: 'animal.behavior.changed'; payload: { instance: string; op: string; result: Answer } }
  | { name: 'animal.behavior.refused'; payload: { instance: string; op: string } & Cancellation };

export interface Refusal extends Cancellation {
  ok: false;
  cancelled: true;
}

export interface KitOptions {
  /** The settings of the `default` instance. */
  config?: Partial<AnimalConfig>;
  presets?: readonly Preset[];
  hooks?: readonly HookDocument[];
  onEvent?: (event: KitEvent) => void;
}

export type SavedKit = z.infer<typeof savedKit>;

const savedKit = fields({
  version: saveVersion,
  instances: list(fields({ id: text, animal: savedAnimal })),
});
const existsArguments = fields({ instance: optional(text) });
const requestArguments = fields({
  instance: optional(text),
  command: record,
});

function requireRoom(animals: ReadonlyMap<string, Animal>, id: string): void {
  if (animals.has(id)) throw new AnimalError(`The instance "${id}" already exists.`);
  if (animals.size >= MAX_INSTANCES)
    throw new AnimalError(`There may be at most ${MAX_INSTANCES} instances.`);
}

function overDefaults(config: object): Record<string, unknown> {
  return { ...DEFAULT_CONFIG, ...withoutUndefined(config) };
}

/** Named animals behind untyped commands, for scripts and mods. Errors are `AnimalError`s. */
export class AnimalKit {
  private animals = new Map<string, Animal>();
  private readonly presets: readonly Preset[];
  private readonly hooks: readonly HookDocument[];
  private readonly emit: (event: KitEvent) => void;

  constructor({ config, presets = [], hooks = [], onEvent = () => {} }: KitOptions = {}) {
    this.presets = presets;
    this.hooks = validated(list(record), hooks, 'hooks').map((hook, index) =>
      readHook(hook, `hooks[${index}]`),
    );
    this.emit = onEvent;
    this.animals.set(DEFAULT_INSTANCE, new Animal(config));
  }

  /** `config` holds settings, and may name a `preset` for them to override. */
  create(instance: string, config: unknown = {}): string {
    requireRoom(this.animals, validated(text, instance, 'id'));
    const { preset: named, ...overrides } = withoutUndefined(validated(record, config, 'config'));
    const preset = validated(optional(text), named, 'config.preset') ?? null;
    const { value, cancellation } = runHook(
      this.hooks,
      CREATE_HOOK,
      overDefaults({ ...this.presetConfig(preset), ...overrides }),
      (merged) => ({ instance, preset, config: merged }),
      (replacement, path) => overDefaults(validated(record, replacement, path)),
    );
    if (cancellation) {
      throw new AnimalError(`creation refused by "${cancellation.by}": ${cancellation.reason}`);
    }
    this.animals.set(instance, new Animal(value));
    this.emit({ name: 'animal.behavior.created', payload: { instance, preset } });
    return instance;
  }

  /** For typed code, which needs no checks of its commands. Hooks and events are passed by. */
  animal(instance: string): Animal {
    const animal = this.animals.get(instance);
    if (!animal) {
      throw new AnimalError(
        `There is no instance "${instance}".${didYouMean(instance, this.ids())}`,
      );
    }
    return animal;
  }

  request(instance: string, command: unknown): Answer | Refusal {
    const animal = this.animal(instance);
    const checked = readCommand(command, 'command');
    return isDecision(checked)
      ? this.decide(instance, animal, checked)
      : runCommand(animal, checked);
  }

  /** Whether there was such an instance. */
  remove(instance: string): boolean {
    const existed = this.animals.delete(instance);
    if (existed) this.emit({ name: 'animal.behavior.removed', payload: { instance } });
    return existed;
  }

  ids(): string[] {
    return [...this.animals.keys()];
  }

  runAction(name: string, args: unknown): Answer | Refusal {
    validated(oneOf([REQUEST_ACTION]), name, 'The action');
    const { instance = DEFAULT_INSTANCE, command } = validated(requestArguments, args, name);
    return this.request(instance, command);
  }

  testCondition(name: string, args: unknown = {}): boolean {
    validated(oneOf([EXISTS_CONDITION]), name, 'The condition');
    return this.animals.has(validated(existsArguments, args, name).instance ?? DEFAULT_INSTANCE);
  }

  save(): SavedKit {
    const busy = [...this.animals].find(([, animal]) => animal.status().action);
    if (busy) {
      throw new AnimalError(
        `Cannot save while an action of "${busy[0]}" is pending: resolve it first.`,
      );
    }
    const instances = [...this.animals].map(([id, animal]) => ({ id, animal: animal.save() }));
    return { version: SAVE_VERSION, instances };
  }

  /** Replaces every instance, or none if any part of the save is wrong. */
  load(saved: unknown): void {
    const animals = new Map<string, Animal>();
    for (const instance of validated(savedKit, saved, 'saved').instances) {
      requireRoom(animals, instance.id);
      const animal = new Animal();
      animal.load(instance.animal);
      animals.set(instance.id, animal);
    }
    this.animals = animals;
  }

  private presetConfig(id: string | null): Partial<AnimalConfig> {
    if (id === null) return {};
    const found = this.presets.find((preset) => preset.id === id);
    if (found) return found.config;
    const known = this.presets.map((preset) => preset.id);
    throw new AnimalError(`There is no preset "${id}".${didYouMean(id, known)}`);
  }

  private decide(instance: string, animal: Animal, asked: Decision): Answer | Refusal {
    const { value, cancellation } = runHook(
      this.hooks,
      REQUEST_HOOK,
      asked,
      (command) => ({ instance, op: command.op, command }),
      readDecision,
    );
    const { op } = value;
    if (cancellation) {
      this.emit({ name: 'animal.behavior.refused', payload: { instance, op, ...cancellation } });
      return { ok: false, cancelled: true, ...cancellation };
    }
    const result = runCommand(animal, value);
    this.emit({ name: 'animal.behavior.changed', payload: { instance, op, result } });
    return result;
  }
}
