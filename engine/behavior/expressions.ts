import type { ValueType } from '../../runtime/behavior/conditions/vocabulary.ts';
import { isElse } from '../../runtime/behavior/machine.ts';
import type { Assignment, Behavior, BrainModel } from '../../runtime/behavior/model.ts';
import type { BehaviorPart } from './part.ts';

export interface ExpressionSite {
  part: BehaviorPart;
  /** For a sentence: "the transition from A to B". */
  owner: string;
  type: ValueType;
}

/** Rebuilds a brain with each of its expressions passed through `change`. */
export function mapExpressions(
  { brain, variables }: Behavior,
  change: (text: string, site: ExpressionSite) => string,
): BrainModel {
  const inNode = (name: string, type: ValueType): ExpressionSite => ({
    part: { kind: 'node', name },
    owner: name,
    type,
  });
  const withSets = <Owner extends { name: string; sets?: readonly Assignment[] | undefined }>(
    owner: Owner,
  ): Owner => {
    const sets = owner.sets?.map(({ variable, to }) => ({
      variable,
      to: change(
        to,
        inNode(owner.name, typeof variables[variable] === 'number' ? 'number' : 'boolean'),
      ),
    }));
    return sets ? { ...owner, sets } : owner;
  };

  if (brain.kind === 'needs') return brain;
  if (brain.kind === 'chain') {
    const chains = brain.chains.map((chain) => ({
      ...chain,
      entries: chain.entries.map((entry) => ({
        ...withSets(entry),
        if: change(entry.if, inNode(entry.name, 'boolean')),
        delay: change(entry.delay, inNode(entry.name, 'number')),
      })),
    }));
    return { ...brain, chains };
  }
  const states = brain.states.map((state) => ({
    ...withSets(state),
    pushes: state.pushes.map((rule) => ({
      ...rule,
      choices: rule.choices.map((choice) =>
        !choice.if || isElse(choice.if)
          ? choice
          : { ...choice, if: change(choice.if, inNode(state.name, 'boolean')) },
      ),
    })),
  }));
  const transitions = brain.transitions.map((transition, index) => {
    const owner = `the transition from ${transition.from ?? 'any state'} to ${transition.to}`;
    return {
      ...transition,
      if: change(transition.if, { part: { kind: 'transition', index }, owner, type: 'boolean' }),
    };
  });
  return { ...brain, states, transitions };
}

/** Whether any of a behavior's expressions has this word. */
export function isRead(behavior: Behavior, word: string): boolean {
  const words = new Set<string>();
  mapExpressions(behavior, (text) => {
    for (const found of text.toLowerCase().match(/\w+/g) ?? []) words.add(found);
    return text;
  });
  return words.has(word.toLowerCase());
}
