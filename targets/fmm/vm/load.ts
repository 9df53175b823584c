import type { CreateLuaVm } from '../simulation/vm.ts';
import { Machine } from './machine.ts';
import { Vm } from './vm.ts';

/** Making a machine takes much longer than making a VM in it. */
const MOST_IDLE_MACHINES = 4;

/** `wasmUrl` is that of `wasmoon/dist/glue.wasm`. Without it, a copy in the bundle is used. */
export async function loadLua(wasmUrl?: string): Promise<CreateLuaVm> {
  const module = await compileLua(wasmUrl);
  const idle: Machine[] = [];
  return (options) => {
    const machine = idle.pop() ?? new Machine(module);
    return new Vm(machine, options, () => {
      machine.reset();
      if (idle.length < MOST_IDLE_MACHINES) idle.push(machine);
    });
  };
}

export async function compileLua(wasmUrl?: string): Promise<WebAssembly.Module> {
  if (wasmUrl === undefined) {
    const { default: dataUrl } = await import('wasmoon/dist/glue.wasm?url&inline');
    const binary = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
    return WebAssembly.compile(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
  }
  // eslint-disable-next-line no-restricted-globals -- This loads code, not a user's file.
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`Could not load Lua from ${wasmUrl}: ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
