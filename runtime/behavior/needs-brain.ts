import { Animal } from '../animal/animal.ts';
import { DEFAULT_CONFIG, type AnimalConfig } from '../animal/config.ts';
import { configFaults } from '../animal/settings.ts';
import { DEFAULT_SEED } from '../common/random.ts';
import type { Body, Brain } from './brain.ts';
import type { AnimalNeeds } from './model.ts';
import { NeedsBrain } from './needs.ts';

/** This is apart from the other brains, so that a game with no animals need not ship the kit. */
export function needsBrain(
  model: AnimalNeeds,
  body: Body,
  seed: number,
  animalOf = (config: Partial<AnimalConfig>): Animal => new Animal(config),
): Brain | null {
  const faults = configFaults(model.config);
  for (const { message } of faults) body.log('error', message);
  if (faults.length > 0) return null;
  // The run's seed varies the animal's own, and the default one leaves it as it is.
  const varied = ((model.config.seed ?? DEFAULT_CONFIG.seed) + seed - DEFAULT_SEED) >>> 0;
  // An animal's seed cannot be 0.
  return new NeedsBrain(model, body, animalOf({ ...model.config, seed: varied || 2 ** 31 }));
}
