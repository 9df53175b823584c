import { didYouMean } from '../../../runtime/common/prose.ts';
import { fullMemoryName, type MemoryType } from './module.ts';
import { isTable, methodTable, numberArgument, table, textArgument, typeOf } from './values.ts';
import { LuaRaise, type HostObject, type LuaValue } from './vm.ts';

export interface ShownMemory {
  name: string;
  type: MemoryType;
  /** Null while it is not set. */
  text: string | null;
  /** The tick on which it goes. */
  expires: number | null;
}

const UUID = /^[\da-f]{1,8}(-[\da-f]{1,4}){3}-[\da-f]{1,12}$/i;

function fitted(type: MemoryType, value: LuaValue): LuaValue {
  if (type === 'position' && isTable(value)) {
    const world = value.get('world');
    if (typeof world !== 'string')
      throw new LuaRaise('a position needs a world, as well as x, y and z');
    const [x, y, z] = ['x', 'y', 'z'].map((axis) => numberArgument(value.get(axis), axis));
    return table({ world, x, y, z });
  }
  if (
    typeof value === 'number' &&
    Number.isFinite(value) &&
    (type === 'integer' || type === 'number')
  )
    return type === 'integer' ? Math.trunc(value) || 0 : value;
  if (typeof value === 'string' && (type === 'string' || (type === 'uuid' && UUID.test(value))))
    return value;
  if (typeof value === 'boolean' && type === 'boolean') return value;
  const hint = value === undefined ? '; use forget to clear it' : '';
  throw new LuaRaise(
    `this memory holds ${type === 'integer' ? 'an' : 'a'} ${type}, but is given ${typeof value === 'number' && !Number.isFinite(value) ? value : typeOf(value)}${hint}`,
  );
}

function describe(value: LuaValue): string {
  if (isTable(value)) return ['x', 'y', 'z'].map((axis) => describe(value.get(axis))).join(', ');
  return typeof value === 'number'
    ? String(Number(value.toFixed(2)))
    : JSON.stringify(value).slice(0, 200);
}

/** One pet's memories, pooled across its modules. */
export class Memory {
  readonly object: HostObject;
  private readonly values = new Map<string, { value: LuaValue; expires: number | null }>();
  private shown: readonly ShownMemory[] | null = null;
  private tick = 0;

  constructor(private readonly types: ReadonlyMap<string, MemoryType>) {
    this.object = methodTable('c.memory', {
      get: (name) => this.values.get(this.declared(name))?.value,
      contains: (name) => this.values.has(this.declared(name)),
      forget: (name) => void (this.values.delete(this.declared(name)) && (this.shown = null)),
      set: (name, value, ttl) => void this.set(this.declared(name), value, ttl),
    });
  }

  startTick(tick: number): void {
    this.tick = tick;
    for (const [name, { expires }] of this.values) {
      if (expires === null || tick < expires) continue;
      this.values.delete(name);
      this.shown = null;
    }
  }

  /** The same list for as long as nothing changes. */
  report(): readonly ShownMemory[] {
    return (this.shown ??= [...this.types].map(([name, type]) => {
      const { value, expires = null } = this.values.get(name) ?? {};
      return {
        name: name.replace(/^fmm:/, ''),
        type,
        text: value === undefined ? null : describe(value),
        expires,
      };
    }));
  }

  private set(name: string, value: LuaValue, ttl: LuaValue): void {
    const ticks = ttl === undefined ? null : Math.trunc(numberArgument(ttl, 'ttl'));
    if (ticks !== null && ticks <= 0)
      throw new LuaRaise('ttl has to be a positive number of ticks');
    const expires = ticks && this.tick + ticks;
    this.values.set(name, { value: fitted(this.types.get(name) ?? 'string', value), expires });
    this.shown = null;
  }

  private declared(given: LuaValue): string {
    const name = textArgument(given, 'the name');
    if (this.types.has(fullMemoryName(name))) return fullMemoryName(name);
    const known = [...this.types.keys()].map((other) => other.replace(/^fmm:/, ''));
    throw new LuaRaise(`"${name}" is not declared under memories.${didYouMean(name, known)}`);
  }
}
