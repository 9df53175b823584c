import type { Problem } from '../../../engine/checks/problem.ts';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import type { PetBehavior, PetModule } from '../simulation/module.ts';
import { byPrecedence, type RunningModule } from '../simulation/program.ts';
import { lineOfNode } from '../source/parse.ts';
import { fieldOf } from '../source/script.ts';
import { placeFor, type Lineup } from './lineups.ts';
import { Outcomes, type Facts } from './outcomes.ts';
import { definitionOf, problemAt, subjectOf } from './subject.ts';

type Certainty = 'always' | 'never' | 'maybe';

/** Enough to see that `hover` and `stay`, or a day and a night behavior, leave no time between them. */
function situations(wild: boolean): Facts[] {
  return (wild ? [false] : [false, true]).flatMap((staying) =>
    [false, true].map((night) => {
      const facts = Object.entries({ wild, staying, night, day: !night });
      return new Map(facts.map(([name, value]) => [`c.pet.${name}`, value]));
    }),
  );
}

const SITUATIONS = { owned: situations(false), wild: situations(true) };

function answerOf(
  module: PetModule,
  behavior: PetBehavior,
  question: 'can_start' | 'can_continue',
  facts: Facts,
): Certainty {
  if (!behavior.callbacks[question]) return 'always';
  const subject = subjectOf(module.source, module);
  const callback = subject && definitionOf(subject, behavior)?.callbacks.get(question);
  if (!callback) return 'maybe';
  const kinds = new Outcomes(subject, facts).kindsReturnedBy(callback).join();
  return kinds === 'true' ? 'always' : kinds === 'false' ? 'never' : 'maybe';
}

function compete(one: PetBehavior, other: PetBehavior): boolean {
  return one.controls.some((control) => other.controls.includes(control));
}

/** For each behavior that may want to start, the one that keeps it out for good, if there is one. */
function blockersIn(
  modules: readonly RunningModule[],
  facts: Facts,
): Map<PetBehavior, PetBehavior | undefined> {
  const willing = modules
    .flatMap(({ module }) =>
      module.behaviors.map((behavior) => {
        const starts = answerOf(module, behavior, 'can_start', facts);
        const holdsOn =
          starts === 'always' && answerOf(module, behavior, 'can_continue', facts) === 'always';
        return { behavior, starts, holdsOn };
      }),
    )
    .filter(({ starts }) => starts !== 'never')
    .sort((one, other) => byPrecedence(one.behavior, other.behavior));
  return new Map(
    willing.map(({ behavior }, place) => {
      const blocker = willing.slice(0, place).find(
        (rival, rank) =>
          rival.holdsOn &&
          compete(rival.behavior, behavior) &&
          // One that stops the rival over another control would leave this behavior's free.
          willing
            .slice(0, rank)
            .every(
              (above) =>
                !compete(above.behavior, rival.behavior) || compete(above.behavior, behavior),
            ),
      );
      return [behavior, blocker?.behavior];
    }),
  );
}

function lineOfPriority(module: PetModule, behavior: PetBehavior): number {
  const subject = subjectOf(module.source, module);
  const definition = subject && definitionOf(subject, behavior);
  const node = definition && (fieldOf(definition, 'priority') ?? fieldOf(definition, 'id'));
  return node ? lineOfNode(node) : behavior.line;
}

function describe(
  behavior: PetBehavior,
  blockers: readonly PetBehavior[],
  isStandIn: boolean,
): string {
  const rivals = listOf(blockers.map(({ id, priority }) => `${id} (priority ${priority})`));
  const [verb, them] =
    blockers.length > 1
      ? ['go first and between them never let', 'them']
      : ['goes first and never lets', 'it'];
  const lowest = Math.min(...blockers.map(({ priority }) => priority));
  const mend = isStandIn
    ? `Take its module off the list, or have ${them} stop at times.`
    : `Give it a priority below ${lowest}, or have ${them} stop at times.`;
  return `${behavior.id} (priority ${behavior.priority}) can never keep its controls: ${rivals} ${verb} go. ${mend}`;
}

/** Behaviors that are kept out of their controls in every variant, wild or owned. */
export function checkRivals(lineups: readonly Lineup[]): Problem[] {
  const records = new Map<
    PetBehavior,
    { lineup: Lineup; blockers: Set<PetBehavior | undefined> }
  >();
  for (const lineup of lineups)
    for (const side of ['owned', 'wild'] as const)
      for (const facts of SITUATIONS[side])
        for (const [behavior, blocker] of blockersIn(lineup[side], facts))
          getOrCreate(records, behavior, () => ({
            lineup,
            blockers: new Set<PetBehavior | undefined>(),
          })).blockers.add(blocker);
  return [...records].flatMap(([behavior, { lineup, blockers }]) => {
    const { module } =
      [...lineup.owned, ...lineup.wild].find((one) => one.module.behaviors.includes(behavior)) ??
      {};
    if (!module || blockers.has(undefined)) return [];
    const rivals = [...blockers].filter((one) => one !== undefined).sort(byPrecedence);
    const message = describe(behavior, rivals, module.source.isStandIn ?? false);
    const place = placeFor(lineup, module, lineOfPriority(module, behavior));
    return { ...problemAt(module.source, 1, 'never-wins', message), place };
  });
}
