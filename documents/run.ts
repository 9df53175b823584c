import { graphRun, type RunSetup } from '../engine/sandbox/simulation.ts';
import type { Rig } from '../runtime/controller/interpreter.ts';
import type { Rule } from '../runtime/controller/routes.ts';
import type { CreateLuaVm } from '../targets/fmm/simulation/vm.ts';
import type { SegueDocument } from './document.ts';

/** All of a run in the sandbox but its scenario. Lua is slow to load, so `loadLua` is called only for a pet. */
export async function runOf(
  document: SegueDocument,
  rule: Rule,
  rig: Rig,
  loadLua: () => Promise<CreateLuaVm>,
): Promise<Omit<RunSetup, 'scenario'>> {
  if (document.kind !== 'pet') return graphRun(document, rule, rig);
  const { petRun } = await import('../targets/fmm/prepare.ts');
  return petRun(document.pet, rig.clips ?? null, await loadLua());
}
