import {
  LuaRaise,
  type HostFunction,
  type HostObject,
  type LuaHandle,
  type LuaTable,
  type LuaValue,
} from './vm.ts';

export function isTable(value: LuaValue): value is LuaTable {
  return value instanceof Map;
}

export function isFunction(value: LuaValue): value is LuaHandle {
  return typeof value === 'object' && 'kind' in value && value.kind === 'function';
}

export function typeOf(value: LuaValue): string {
  if (value === undefined) return 'nil';
  if (typeof value !== 'object') return `a ${typeof value}`;
  return 'kind' in value && (value.kind === 'function' || value.kind === 'host')
    ? 'a function'
    : 'a table';
}

export function table(fields: Readonly<Record<string, LuaValue>>): LuaTable {
  return new Map(Object.entries(fields).filter(([, value]) => value !== undefined));
}

export function list(items: readonly LuaValue[]): LuaTable {
  return new Map(items.map((item, index) => [index + 1, item]));
}

/** Null unless it is a table with the keys 1 to n and no others. */
export function itemsOf(value: LuaValue): LuaValue[] | null {
  if (!isTable(value)) return null;
  const items = Array.from({ length: value.size }, (_, index) => value.get(index + 1));
  return items.includes(undefined) ? null : items;
}

export function host(call: HostFunction['call']): HostFunction {
  return { kind: 'host', call };
}

export type Properties = Readonly<Record<string, () => LuaValue>>;
export type Methods = Readonly<Record<string, HostFunction['call']>>;

/** A read-only table for Lua. Its methods are called with a colon, and get what follows `self`. */
export function hostObject(
  name: string,
  properties: Properties,
  methods: Methods = {},
  allowsDot = false,
): HostObject {
  const members = new Map(Object.entries(properties));
  const object: HostObject = {
    kind: 'object',
    get: (key) => members.get(key)?.(),
    set: (key) => {
      throw new LuaRaise(`${name} is read-only, so ${key} cannot be set; keep values in c.memory`);
    },
    keys: () => [...members.keys()],
  };
  for (const [key, call] of Object.entries(methods)) {
    const method = host((...values) => {
      if (values[0] !== object && !allowsDot)
        throw new LuaRaise(`call ${name}:${key} with a colon`);
      try {
        return call(...(values[0] === object ? values.slice(1) : values));
      } catch (error) {
        throw error instanceof LuaRaise ? new LuaRaise(`${name}:${key}: ${error.message}`) : error;
      }
    });
    members.set(key, () => method);
  }
  return object;
}

/** Finite, and capped to its range as the plugin does. */
export function numberArgument(
  value: LuaValue,
  name: string,
  lowest = -Infinity,
  highest = Infinity,
): number {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number !== 'number' || !Number.isFinite(number))
    throw new LuaRaise(
      `${name} has to be a finite number, but is ${typeof value === 'number' ? value : typeOf(value)}`,
    );
  return Math.min(highest, Math.max(lowest, number));
}

export function textArgument(value: LuaValue, name: string): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  throw new LuaRaise(`${name} has to be text, but is ${typeOf(value)}`);
}

export function textsArgument(value: LuaValue, name: string): string[] {
  const items = value === undefined ? [] : itemsOf(value);
  if (!items) throw new LuaRaise(`${name} has to be a list of text, but is ${typeOf(value)}`);
  return items.map((item) => textArgument(item, `an item of ${name}`));
}

export const WORLD_NAME = 'world';

export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Null for a point in another world, which counts as nothing. */
export function spotArgument(value: LuaValue, name: string): Spot | null {
  if (!isTable(value)) throw new LuaRaise(`${name} has to be a point, but is ${typeOf(value)}`);
  const [x = 0, y = 0, z = 0] = ['x', 'y', 'z'].map((axis) =>
    numberArgument(value.get(axis), `${name}.${axis}`),
  );
  return (value.get('world') ?? WORLD_NAME) === WORLD_NAME ? { x, y, z } : null;
}

/** A new table each time, which the module may change. */
export function pointOf(spot: Spot | null | undefined): LuaTable | undefined {
  return spot ? table({ world: WORLD_NAME, x: spot.x, y: spot.y, z: spot.z }) : undefined;
}

export function distanceBetween(one: Spot, other: Spot | null): number {
  return other ? Math.hypot(one.x - other.x, one.y - other.y, one.z - other.z) : Infinity;
}

/** A table of methods only, which may be called with a colon or a dot. */
export function methodTable(name: string, methods: Methods): HostObject {
  return hostObject(name, {}, methods, true);
}
