// The animal kit is an entry of its own, so that a game with no animals need not ship it.

export { AnimalKit } from './animal/kit.ts';
export { AnimalError } from './animal/model.ts';
export { needsBrain } from './behavior/needs-brain.ts';
