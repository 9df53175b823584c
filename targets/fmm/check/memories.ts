import type { Problem } from '../../../engine/checks/problem.ts';
import { didYouMean } from '../../../runtime/common/prose.ts';
import { fullMemoryName, type PetModule } from '../simulation/module.ts';
import { modulesIn, type Lineup } from './lineups.ts';
import { shortMemoryName } from './outline.ts';
import { problemAt, subjectOf } from './subject.ts';

/** Memories that no module of the same creature declares. */
export function checkMemories(lineup: Lineup, available: readonly PetModule[]): Problem[] {
  const modules = modulesIn(lineup);
  const pool = modules.flatMap(({ memories }) => [...memories.keys()]);
  return modules.flatMap((module) => {
    const script = module.source.isStandIn ? null : subjectOf(module.source, module)?.script;
    if (!script) return [];
    return script.calls
      .filter(({ path }) => path?.startsWith('c.memory.'))
      .flatMap(({ values }) => script.originsOf(values[0]))
      .flatMap((origin) => {
        const name = script.textOf(origin);
        if (name === null || pool.includes(fullMemoryName(name))) return [];
        const owner = available.find(({ memories }) => memories.has(fullMemoryName(name)));
        // Another species may well list the two together.
        if (owner && lineup.kind === 'unlisted') return [];
        const mend = owner
          ? ` It belongs to ${owner.name}: list that too, or declare a memory of your own.`
          : didYouMean(name, pool.map(shortMemoryName)) || ' Add it under memories, with its type.';
        const message = `The memory "${name}" is not declared, so using it fails.${mend}`;
        return problemAt(module.source, origin, 'undeclared-memory', message);
      });
  });
}
