// All that a game needs to play a creature. Nothing in this folder imports any other part of Segue.

export { AnimalKit } from './animal/kit.ts';
export { AnimalError } from './animal/model.ts';
export type { Body, Brain, BrainPlan, BrainReport, LogEntry } from './behavior/brain.ts';
export { brainFor } from './behavior/brains.ts';
export { TICKS_PER_SECOND, type World } from './behavior/world.ts';
export { Creature, type CreatureSetup, type TickResult } from './creature.ts';
