export const DIETS = ['herbivore', 'carnivore', 'omnivore'] as const;
export const TEMPERAMENTS = ['timid', 'defensive', 'aggressive'] as const;
export const SPACES = ['ground', 'free'] as const;

export type Diet = (typeof DIETS)[number];
export type Temperament = (typeof TEMPERAMENTS)[number];
export type Space = (typeof SPACES)[number];

const DEFAULTS = {
  animalId: 'animal',
  species: 'generic',
  diet: 'herbivore' as Diet,
  temperament: 'timid' as Temperament,
  space: 'ground' as Space,
  walkSpeed: 2,
  runSpeed: 6,
  acceleration: 8,
  senseRadius: 25,
  dangerRadius: 12,
  safeRadius: 20,
  defendDistance: 2,
  attackReach: 1.5,
  hungerRate: 0.005,
  thirstRate: 0.008,
  fatigueRate: 0.003,
  needThreshold: 0.6,
  satisfiedThreshold: 0.2,
  restRecovery: 0.08,
  fearDecay: 0.3,
  threatMemory: 3,
  herdRadius: 12,
  separationDistance: 1,
  followDistance: 3,
  wanderRadius: 8,
  wanderInterval: 5,
  arrivalRadius: 0.4,
  actionInterval: 1,
  attackDamage: 10,
  biteAmount: 0.2,
  sipAmount: 0.3,
  seed: 1,
};

export type AnimalConfig = typeof DEFAULTS;

export type KeyOfKind<Value> = {
  [Key in keyof AnimalConfig]: AnimalConfig[Key] extends Value ? Key : never;
}[keyof AnimalConfig];

export const DEFAULT_CONFIG: Readonly<AnimalConfig> = Object.freeze({ ...DEFAULTS });

/** A named tuning to start an animal from. */
export interface Preset {
  id: string;
  config: Partial<AnimalConfig>;
}
