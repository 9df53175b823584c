// All that a game needs to play a creature. Nothing in this folder imports any other part of Segue.

export { FlatWorld } from './behavior/flat-world.ts';
export { TICKS_PER_SECOND, type Movement, type World } from './behavior/world.ts';
export { Actor, type ActorOptions } from './game/actor.ts';
export {
  checkCreatureFile,
  speciesOf,
  type CreatureFile,
  type Species,
} from './game/creature-file.ts';
