import { problem, type Problem, type ProblemCode } from '../../../engine/checks/problem.ts';
import { didYouMean, listOf } from '../../../runtime/common/prose.ts';
import type { SettingValue, Settings } from './settings.ts';
import {
  host,
  hostObject,
  isFunction,
  isTable,
  itemsOf,
  methodTable,
  table,
  typeOf,
} from './values.ts';
import {
  LuaRaise,
  type LuaFailure,
  type LuaHandle,
  type LuaTable,
  type LuaValue,
  type LuaVm,
} from './vm.ts';

export const CONTROLS = ['move', 'look', 'jump', 'target', 'attack', 'use_item', 'action'] as const;
export const MEMORY_TYPES = ['string', 'boolean', 'integer', 'number', 'uuid', 'position'] as const;
export const CALLBACKS = ['can_start', 'can_continue', 'start', 'tick', 'stop'] as const;

export type Control = (typeof CONTROLS)[number];
export type MemoryType = (typeof MEMORY_TYPES)[number];
export type CallbackName = (typeof CALLBACKS)[number];

export const ID_PREFIX = 'fmm:pet/';

const TOP_LEVEL_INSTRUCTIONS = 250_000;
const LONGEST_PROBE = 200;
const KIND_KEY = '__mind_kind';

const FIELDS = {
  module: ['id', 'revision', 'settings', 'memories', 'dependencies', 'behaviors', 'sensors'],
  behavior: ['id', 'priority', 'probe_interval', 'controls', ...CALLBACKS],
  sensor: ['id', 'interval', 'sense'],
};

export interface ModuleSource {
  /** The path below `pet_behaviors`, with forward slashes. */
  name: string;
  text: string;
  /** One of Segue's own, in place of a module that the plugin ships. */
  isStandIn?: boolean | undefined;
}

export interface PetBehavior {
  id: string;
  priority: number;
  probeInterval: number;
  controls: readonly Control[];
  callbacks: Partial<Record<CallbackName, LuaHandle>>;
  line: number;
}

export interface PetSensor {
  id: string;
  interval: number;
  sense: LuaHandle;
  line: number;
}

export interface PetModule {
  name: string;
  source: ModuleSource;
  settings: Settings;
  /** By full name, with its namespace. */
  memories: ReadonlyMap<string, MemoryType>;
  /** Ids. */
  dependencies: readonly string[];
  behaviors: readonly PetBehavior[];
  sensors: readonly PetSensor[];
}

export function moduleNameOf(path: string): string {
  return path
    .replace(/^.*\//, '')
    .replace(/\.lua$/i, '')
    .toLowerCase();
}

export function fullMemoryName(name: string): string {
  return name.includes(':') ? name : `fmm:${name}`;
}

/** The first line that holds a text, for a fault that the VM knows no line of. */
export function lineOf({ text }: ModuleSource, wanted: string): number {
  const lines = text.split('\n').map((line) => line.replace(/--.*/, ''));
  return lines.findIndex((line) => line.includes(wanted)) + 1 || 1;
}

export function describeFailure({ kind, message }: LuaFailure): string {
  return kind === 'syntax' ? `it does not compile: ${message}` : message;
}

class Refusal extends Error {
  constructor(
    message: string,
    readonly near: string | number,
    readonly code: ProblemCode = 'module-invalid',
  ) {
    super(message);
  }
}

function tagger(kind: string): LuaValue {
  return host((value) => {
    if (!isTable(value))
      throw new LuaRaise(`ai.${kind} takes a table, but is given ${typeOf(value)}`);
    return value.set(KIND_KEY, kind);
  });
}

const AI = table({
  ...Object.fromEntries(
    ['module', 'behavior', 'sensor', 'program'].map((kind) => [kind, tagger(kind)]),
  ),
  controls: table(Object.fromEntries(CONTROLS.map((control) => [control, control]))),
});

/** Checks what a module returned, as the plugin does, and notes what the plugin passes over. */
class ModuleReader {
  readonly problems: Problem[] = [];

  constructor(private readonly source: ModuleSource) {}

  report(code: ProblemCode, text: string, near: string | number): void {
    const line = typeof near === 'number' ? near : lineOf(this.source, near);
    this.problems.push(problem(code, text, { file: this.source.name, line }));
  }

  read(value: LuaValue): PetModule {
    const { source } = this;
    const name = moduleNameOf(source.name);
    const fields = this.tagged(value, 'module');
    const id = fields.get('id');
    if (id !== ID_PREFIX + name) {
      const given = typeof id === 'string' ? `"${id}"` : typeOf(id);
      throw new Refusal(
        `its id is ${given}, but its file name makes it "${ID_PREFIX}${name}"`,
        typeof id === 'string' ? id : 'ai.module',
        'module-id',
      );
    }
    this.wholeNumber(fields.get('revision'), 'revision');
    const dependencies = this.listIn(fields, 'dependencies').map((item) =>
      this.text(item, 'a dependency', 'dependencies'),
    );
    const behaviors = this.listIn(fields, 'behaviors').map((item) => this.behavior(item));
    const sensors = this.listIn(fields, 'sensors').map((item) => this.sensor(item));
    for (const ids of [
      dependencies,
      behaviors.map((one) => one.id),
      sensors.map((one) => one.id),
    ]) {
      const twice = ids.find((one, index) => ids.indexOf(one) < index);
      if (twice) throw new Refusal(`it has "${twice}" twice`, twice);
    }
    const settings = new Map(
      this.entriesIn(fields, 'settings').map(([key, item]) => [key, this.setting(key, item)]),
    );
    const memories = new Map(
      this.entriesIn(fields, 'memories').map(([key, item]) => this.memory(key, item)),
    );
    return { name, source, settings, memories, dependencies, behaviors, sensors };
  }

  private behavior(value: LuaValue): PetBehavior {
    const fields = this.tagged(value, 'behavior');
    const id = this.text(fields.get('id'), 'a behavior’s id', 'ai.behavior');
    const callbacks = Object.fromEntries(
      CALLBACKS.map((key) => [key, this.callback(fields, key, id, key === 'tick')]),
    );
    const priority = fields.get('priority') ?? 0;
    if (typeof priority !== 'number' || !Number.isFinite(priority))
      throw new Refusal(`the priority of ${id} has to be a number`, 'priority');
    const controls = this.listIn(fields, 'controls').map((item) => {
      const control = CONTROLS.find(
        (known) => typeof item === 'string' && known === item.toLowerCase(),
      );
      if (!control)
        throw new Refusal(
          `${id} lists a control that is none of ${listOf(CONTROLS, 7)}`,
          'controls',
        );
      return control;
    });
    return {
      id,
      priority: Math.trunc(priority),
      probeInterval: Math.min(
        LONGEST_PROBE,
        this.wholeNumber(fields.get('probe_interval') ?? 1, 'probe_interval'),
      ),
      controls,
      callbacks,
      line: Math.min(...Object.values(callbacks).map((handle) => handle?.line ?? Infinity)),
    };
  }

  private sensor(value: LuaValue): PetSensor {
    const fields = this.tagged(value, 'sensor');
    const id = this.text(fields.get('id'), 'a sensor’s id', 'ai.sensor');
    const interval = fields.get('interval') ?? 1;
    const sense = this.callback(fields, 'sense', id, true) as LuaHandle;
    return {
      id,
      sense,
      line: sense.line,
      interval: this.wholeNumber(
        typeof interval === 'number' ? Math.trunc(interval) : interval,
        'interval',
      ),
    };
  }

  private setting(key: string, value: LuaValue): SettingValue {
    const items = itemsOf(value);
    if (items?.every((item) => typeof item === 'string')) return items;
    if (
      typeof value === 'string' ||
      typeof value === 'boolean' ||
      (typeof value === 'number' && Number.isFinite(value))
    )
      return value;
    throw new Refusal(
      `the setting ${key} has to be a finite number, true or false, text, or a list of text`,
      key,
    );
  }

  private memory(key: string, value: LuaValue): [string, MemoryType] {
    const given = isTable(value) ? value.get('type') : value;
    const type = MEMORY_TYPES.find(
      (known) => typeof given === 'string' && known === given.toLowerCase(),
    );
    if (!type)
      throw new Refusal(`the type of the memory ${key} is none of ${listOf(MEMORY_TYPES)}`, key);
    if (!/^[a-z0-9._-]+:[a-z0-9/._-]+$/.test(fullMemoryName(key)))
      throw new Refusal(
        `the memory "${key}" may have only small letters, digits and . _ - / in its name`,
        key,
      );
    return [fullMemoryName(key), type];
  }

  private tagged(value: LuaValue, kind: keyof typeof FIELDS): LuaTable {
    if (!isTable(value) || value.get(KIND_KEY) !== kind)
      throw kind === 'module'
        ? new Refusal('the file has to return ai.module { … }', 'return')
        : new Refusal(`each of its ${kind}s has to be an ai.${kind} { … }`, `${kind}s`);
    for (const key of value.keys()) {
      if (key === KIND_KEY || FIELDS[kind].includes(String(key))) continue;
      const hint = didYouMean(String(key), FIELDS[kind]);
      const effect = hint.includes('can_start') ? ' Without can_start, it always starts.' : '';
      this.report(
        'unknown-field',
        `A ${kind} has no field "${key}", and the plugin ignores it in silence.${hint}${effect}`,
        String(key),
      );
    }
    return value;
  }

  private callback(
    fields: LuaTable,
    key: string,
    id: string,
    isRequired: boolean,
  ): LuaHandle | undefined {
    const value = fields.get(key);
    if (isFunction(value) || (value === undefined && !isRequired)) return value;
    throw new Refusal(
      `${id} needs a function for ${key}, but has ${typeOf(value)}`,
      value === undefined ? id : key,
    );
  }

  private listIn(fields: LuaTable, key: string): LuaValue[] {
    const items = fields.has(key) ? itemsOf(fields.get(key)) : [];
    if (!items) throw new Refusal(`${key} has to be a list with no gaps`, key);
    return items;
  }

  /** In the order of the file, which Lua's tables do not keep. */
  private entriesIn(fields: LuaTable, key: string): [string, LuaValue][] {
    const value = fields.get(key) ?? table({});
    if (!isTable(value) || [...value.keys()].some((name) => typeof name !== 'string'))
      throw new Refusal(`${key} has to be a table of names and values`, key);
    const after = this.source.text.slice(
      Math.max(0, this.source.text.search(new RegExp(`\\b${key}\\s*=`))),
    );
    const place = (name: unknown): number =>
      after.search(new RegExp(`\\b${String(name).replace(/\W/g, '\\$&')}\\W*=`));
    return ([...value] as [string, LuaValue][]).sort(([one], [other]) => place(one) - place(other));
  }

  private text(value: LuaValue, what: string, near: string): string {
    if (typeof value === 'string' && value.trim() !== '') return value;
    throw new Refusal(`${what} has to be text, but is ${typeOf(value)}`, near);
  }

  private wholeNumber(value: LuaValue, key: string): number {
    if (typeof value === 'number' && value >= 1 && Math.floor(value) === value) return value;
    throw new Refusal(`${key} has to be a whole number from 1 up`, key);
  }
}

/** Runs a module's top level in a VM. `note` hears of each name that the plugin has and Segue does not simulate. */
export function loadModule(
  vm: LuaVm,
  source: ModuleSource,
  note: (name: string) => void,
): { module: PetModule | null; problems: Problem[] } {
  const reader = new ModuleReader(source);
  try {
    if (!/^[a-z0-9._-]+$/.test(moduleNameOf(source.name)))
      throw new Refusal(
        'its file name may have only letters, digits and . _ - in it',
        1,
        'module-id',
      );
    const { value, failure } = vm.run(
      source.name,
      source.text,
      table({ ai: AI, em: helpers(note) }),
      TOP_LEVEL_INSTRUCTIONS,
    );
    if (failure) throw new Refusal(describeFailure(failure), failure.line ?? 1, 'module-failed');
    return { module: reader.read(value), problems: reader.problems };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reader.report(
      error.code,
      `The module is skipped: ${error.message.replace(/\.$/, '')}.`,
      error.near,
    );
    return { module: null, problems: reader.problems };
  }
}

/** The `em` global. Of its helpers, only the two that make a table are simulated. */
function helpers(note: (name: string) => void): LuaValue {
  const known = methodTable('em', {
    create_location: (x, y, z, world, yaw, pitch) => table({ x, y, z, world, yaw, pitch }),
    create_vector: (x, y, z) => table({ x, y, z }),
  });
  const unsimulated = (name: string): LuaValue => {
    note(name);
    const absent = hostObject(name, {});
    return host(() => absent);
  };
  const group = (name: string): LuaValue => ({
    ...known,
    get: (key: string) => unsimulated(`em.${name}.${key}`),
    keys: () => [],
  });
  return {
    ...known,
    get: (key: string) =>
      known.get(key) ??
      (key === 'zone' || key === 'location' ? group(key) : unsimulated(`em.${key}`)),
  };
}
