import { MODES, type ActionKind, type Mode } from '../animal/model.ts';
import { groupBy, memoize } from '../common/collections.ts';
import type {
  AnimalNeeds,
  Behavior,
  BrainModel,
  Chain,
  PriorityChains,
  Suggester,
} from './model.ts';

/** What all brains have in common: named things that become active, and push actions. */
export interface BehaviorNode {
  name: string;
  /** Those that it routes to. */
  routed: readonly number[];
  /** Those, and the ones that it layers. */
  actions: readonly number[];
}

export const DEEDS_OF_MODE: Partial<Record<Mode, ActionKind>> = {
  eat: 'eat',
  drink: 'drink',
  hunt: 'attack',
  defend: 'attack',
};

export function activeChain(brain: PriorityChains): Chain | undefined {
  return brain.chains.find((chain) => chain.name === brain.active);
}

/** A chain and those that it extends, nearest first. It stops short at a missing or repeated one. */
export function lineageOf(brain: PriorityChains, name: string | undefined): Chain[] {
  const lineage: Chain[] = [];
  const named = (wanted?: string): Chain | undefined =>
    brain.chains.find((chain) => chain.name === wanted);
  for (let chain = named(name); chain && !lineage.includes(chain); chain = named(chain.extends))
    lineage.push(chain);
  return lineage;
}

/** A chain's suggesters in the order that they are asked, inherited ones included. */
export function entriesOf(
  brain: PriorityChains,
  name: string | undefined = brain.active,
): Suggester[] {
  return lineageOf(brain, name).reduceRight((inherited: Suggester[], { entries, order = [] }) => {
    const merged = [
      ...new Map([...inherited, ...entries].map((entry) => [entry.name, entry])).values(),
    ];
    const ranks = new Map([...new Set(order)].map((listed, index) => [listed, index]));
    const rank = (entry: Suggester): number => ranks.get(entry.name) ?? order.length;
    return merged.sort((one, other) => rank(one) - rank(other));
  }, []);
}

function node(
  name: string,
  routed: readonly (number | undefined)[],
  layered: readonly (number | undefined)[] = [],
): BehaviorNode {
  const given = (ids: readonly (number | undefined)[]): number[] => [
    ...new Set(ids.filter((id) => id !== undefined)),
  ];
  return { name, routed: given(routed), actions: given([...routed, ...layered]) };
}

function modeNode({ modes, deeds }: AnimalNeeds, mode: Mode): BehaviorNode {
  const deed = DEEDS_OF_MODE[mode];
  return node(mode, [modes[mode], deed && deeds[deed]?.action]);
}

export const WAITING = 'waiting';

const nodesOfBrain = memoize((brain: BrainModel): BehaviorNode[] => {
  switch (brain.kind) {
    case 'machine':
      return brain.states.map(({ name, pushes }) => {
        const choices = pushes.flatMap((rule) => rule.choices);
        return node(
          name,
          choices.map((choice) => choice.action),
          choices.map((choice) => choice.layered),
        );
      });
    case 'chain':
      return [
        ...entriesOf(brain).map(({ name, action }) => node(name, [action])),
        node(WAITING, [brain.waitAction]),
      ];
    case 'needs':
      return MODES.map((mode) => modeNode(brain, mode));
  }
});

export function nodesOf(behavior: Pick<Behavior, 'brain'> | undefined): readonly BehaviorNode[] {
  return behavior ? nodesOfBrain(behavior.brain) : [];
}

const nodesByName = memoize((brain: BrainModel) =>
  groupBy(nodesOfBrain(brain), ({ name }) => name),
);

export function nodeNamed({ brain }: Behavior, name: string): BehaviorNode | undefined {
  return nodesByName(brain).get(name)?.[0];
}
