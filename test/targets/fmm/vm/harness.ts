import { onTestFinished } from 'vitest';
import type {
  HostFunction,
  HostObject,
  LuaHandle,
  LuaResult,
  LuaTable,
  LuaValue,
  LuaVm,
  LuaVmOptions,
} from '../../../../targets/fmm/simulation/vm.ts';
import { loadLua } from '../../../../targets/fmm/vm/load.ts';

export const createVm = await loadLua();
export const QUIET: LuaVmOptions = { random: () => 0.5, print: () => undefined };

/** Closed when the test ends. */
export function open(options: Partial<LuaVmOptions> = {}): LuaVm {
  const vm = createVm({ ...QUIET, ...options });
  onTestFinished(() => vm.close());
  return vm;
}

export function table(fields: Record<string, LuaValue> = {}): LuaTable {
  return new Map(Object.entries(fields));
}

export function host(call: HostFunction['call']): HostFunction {
  return { kind: 'host', call };
}

export function object(fields: Record<string, LuaValue>): HostObject {
  return {
    kind: 'object',
    get: (key) => fields[key],
    set: (key, value) => void (fields[key] = value),
    keys: () => Object.keys(fields),
  };
}

export function run(
  source: string,
  globals: Record<string, LuaValue> = {},
  vm = open(),
): LuaResult {
  return vm.run('pet.lua', source, table(globals), 250_000);
}

export function value(
  source: string,
  globals: Record<string, LuaValue> = {},
  vm = open(),
): LuaValue {
  const result = run(source, globals, vm);
  if (result.failure) throw new Error(JSON.stringify(result.failure));
  return result.value;
}

export function compile(vm: LuaVm, source: string): LuaHandle {
  return value(source, {}, vm) as LuaHandle;
}

/** What `print` shows for the expressions, with spaces between. */
export function shown(expressions: string): string {
  let text = '';
  value(`print(${expressions})`, {}, open({ print: (line) => (text = line) }));
  return text.replaceAll('\t', ' ');
}
