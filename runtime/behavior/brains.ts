import type { Body, Brain, BrainPlan } from './brain.ts';
import { ChainBrain } from './chain.ts';
import { MachineBrain } from './machine.ts';
import type { AnimalNeeds, BrainModel } from './model.ts';
import { nodesOf } from './nodes.ts';

export type MakeNeedsBrain = (model: AnimalNeeds, body: Body, seed: number) => Brain | null;

/** The brain that runs a behavior graph of any kind. */
export function brainFor(model: BrainModel, needsBrain: MakeNeedsBrain): BrainPlan {
  return {
    stateNames: nodesOf({ brain: model }).map(({ name }) => name),
    create(body, seed) {
      switch (model.kind) {
        case 'machine':
          return new MachineBrain(model, body);
        case 'chain':
          return new ChainBrain(model, body);
        case 'needs':
          return needsBrain(model, body, seed);
      }
    },
  };
}
