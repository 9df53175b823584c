import { TICKS_PER_SECOND, type Movement } from '../../../runtime/behavior/world.ts';
import type { Site } from '../../lua/draft.ts';
import { movementCall } from '../../lua/node-fields.ts';
import { WALKING_PACE, paceFor } from '../simulation/motion.ts';
import type { Draft } from './draft.ts';

const WANDER_RADIUS = 4;
/** In blocks a second. */
const SLOWEST_WALK = Number((paceFor(0) * WALKING_PACE * TICKS_PER_SECOND).toFixed(2));

/** As in movement.lua. */
const TURNING_SPEED = 0.05;

/** The call that steers a pet, with notes on how it moves otherwise than the sandbox's creature. */
export function petMovement(draft: Draft, movement: Movement, site: Site): string | null {
  const { notes, options } = draft;
  if (options.locomotion === 'STATIONARY') {
    notes.add('a stationary pet cannot move, so it plays the actions where it is.', site.place);
    return null;
  }
  if (
    options.locomotion !== 'FLYING' &&
    movement.speed > (movement.kind === 'goTo' ? TURNING_SPEED : 0) &&
    movement.speed < SLOWEST_WALK
  )
    notes.add(
      `a pet that walks or swims cannot go slower than about ${SLOWEST_WALK} blocks a second, so it goes at that.`,
      site.place,
    );
  if (options.keepsOwnerFirst && movement.kind === 'fleeFrom' && movement.thing === 'owner')
    notes.add(
      'an owned pet flees only as far as its follow distance, where follow_owner brings it back.',
      site.place,
    );
  draft.moves = true;
  const speed = draft.setting(site, 'speed', movement.speed, { help: 'Blocks a second' });
  if (movement.kind === 'wander') {
    draft.range('wander_radius', WANDER_RADIUS);
    draft.memories.set('wander_goal', 'position');
  } else draft.needThing(movement.thing, site);
  return movementCall(movement, speed);
}
