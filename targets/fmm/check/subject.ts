import type { Node } from 'luaparse';
import { problem, type Problem, type ProblemCode } from '../../../engine/checks/problem.ts';
import { memoize } from '../../../runtime/common/collections.ts';
import type { ModuleSource, PetBehavior, PetModule } from '../simulation/module.ts';
import { lineOfNode, parseLua, type Novelty } from '../source/parse.ts';
import { Script, fieldOf, type Definition } from '../source/script.ts';

/** A module under check: its text, and what running its top level gave. */
export interface Subject {
  source: ModuleSource;
  script: Script;
  /** Null if it does not load. */
  module: PetModule | null;
}

/** An edit replaces one source, so the others are not parsed again. */
export const readSource = memoize(
  ({ text }: ModuleSource): { script: Script | null; novelties: Novelty[] } => {
    const { chunk, novelties } = parseLua(text);
    return { script: chunk && new Script(chunk), novelties };
  },
);

export function subjectOf(source: ModuleSource, module: PetModule | null): Subject | null {
  const { script } = readSource(source);
  return script && { source, script, module };
}

/** The message stays as it is, since it may start with a name from the code. */
export function problemAt(
  { name }: Pick<ModuleSource, 'name'>,
  at: Node | number,
  code: ProblemCode,
  message: string,
): Problem {
  const line = typeof at === 'number' ? at : lineOfNode(at);
  return { ...problem(code, message, { file: name, line }), message };
}

/** Where the text defines a loaded behavior, if only one place fits. */
export function definitionOf({ script }: Subject, behavior: PetBehavior): Definition | undefined {
  const fitting = script.definitions.filter((definition) => {
    const [id, tick] = [script.textOf(fieldOf(definition, 'id')), definition.callbacks.get('tick')];
    if (definition.kind !== 'behavior') return false;
    return id === null
      ? tick && lineOfNode(tick) === behavior.callbacks.tick?.line
      : id === behavior.id;
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}
