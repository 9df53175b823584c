import type { Body } from './brain.ts';
import { DEFAULT_CONFIG } from '../animal/config.ts';
import { configFaults } from '../animal/settings.ts';
import { DEFAULT_SEED } from '../common/random.ts';
import type { Brain, BrainPlan } from './brain.ts';
import { ChainBrain } from './chain.ts';
import { MachineBrain } from './machine.ts';
import type { AnimalNeeds, BrainModel } from './model.ts';
import { NeedsBrain } from './needs.ts';
import { nodesOf } from './nodes.ts';

function needsBrain(model: AnimalNeeds, body: Body, seed: number): Brain | null {
  const faults = configFaults(model.config);
  for (const { message } of faults) body.log('error', message);
  if (faults.length > 0) return null;
  // The run's seed varies the animal's own, and the default one leaves it as it is.
  const varied = ((model.config.seed ?? DEFAULT_CONFIG.seed) + seed - DEFAULT_SEED) >>> 0;
  // An animal's seed cannot be 0.
  return new NeedsBrain({ ...model, config: { ...model.config, seed: varied || 2 ** 31 } }, body);
}

/** The brain that runs a behavior graph of any kind. */
export function brainFor(model: BrainModel): BrainPlan {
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
