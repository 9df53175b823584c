import { ModuleLibrary } from '../simulation/library.ts';
import type { ModuleSource, PetModule } from '../simulation/module.ts';
import type { CreateLuaVm, LuaVm } from '../simulation/vm.ts';

/**
 * A VM for reading declarations, whose handles are never called. Modules that never share a pet
 * would share its memory, so one that runs out gets a second try on its own.
 */
function openLoader(createVm: CreateLuaVm): LuaVm {
  const open = (): LuaVm => createVm({ random: () => 0.5, print: () => undefined });
  let vm = open();
  const renew = (): void => {
    vm.close();
    vm = open();
  };
  return {
    run(...values) {
      const result = vm.run(...values);
      if (result.failure?.kind !== 'memory') return result;
      renew();
      return vm.run(...values);
    },
    call: (...values) => vm.call(...values),
    keep: (table) => vm.keep(table),
    caller: () => vm.caller(),
    close: () => vm.close(),
  };
}

/** Loads every module now, so that the library needs its VM no more. */
export function loadAll(
  sources: readonly ModuleSource[],
  createVm: CreateLuaVm,
): { library: ModuleLibrary; entries: { source: ModuleSource; module: PetModule | null }[] } {
  const vm = openLoader(createVm);
  try {
    const library = new ModuleLibrary(vm, sources, () => undefined);
    const entries = library.names.flatMap((name) => {
      const source = library.sourceOf(name);
      return source ? { source, module: library.get(name) } : [];
    });
    return { library, entries };
  } finally {
    vm.close();
  }
}
