import { entityMatrix } from '../../runtime/clips/entity.ts';
import { originOf, transformed } from '../../runtime/clips/pose.ts';
import { Actor } from '../../runtime/game/actor.ts';
import { modelInThree } from '../support/game.ts';
import { inOrder } from './cases.ts';

/** A case in the JavaScript runtime, with the keys that three.js has loaded: its log, its bones on each tick, and its root motion. */
export async function playedInThree(creature, { seed, ticks, calls }) {
  const actor = new Actor((await modelInThree(creature)).species, { seed });
  const [log, poses, travel] = [[], [], [0, 0, 0]];
  let tick = 0;
  for (const kind of ['action', 'event', 'state', 'clip'])
    actor.on(kind, (name) => log.push(`${tick} ${kind} ${name}`));
  for (; tick < ticks; tick++) {
    for (const [at, call, name, value] of calls) {
      if (at !== tick) continue;
      if (call === 'set') actor.set(name, value);
      else actor.push(name, call === 'cut in');
    }
    // Uneven frames, which end on the tick.
    for (const seconds of tick ? [0.007, 0.03, 0.013] : [0]) {
      actor.update(seconds);
      actor.rootMotion.forEach((part, axis) => (travel[axis] += part));
    }
    const place = entityMatrix(creature.set.entity);
    poses.push(
      actor
        .pose()
        .worldMatrices()
        .map((world) => transformed(originOf(world), place)),
    );
  }
  return { log: inOrder(log), poses, travel };
}
