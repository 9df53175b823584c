import { indented, localTable } from '../../../formats/lua/table.ts';
import type { Thing } from '../../../runtime/behavior/world.ts';
import type { Site } from '../../lua/draft.ts';
import type { Draft } from './draft.ts';

const PLAYER_RANGE = 32;
const WATER_RANGE = 8;

const FINDERS: Partial<Record<Thing, readonly string[]>> = {
  owner: [
    'if not c.pet.wild then return c.pet.owner_location end',
    'local nearest = c.perception:nearest_player(c.settings.player_range)',
    'return nearest and nearest.current_location',
  ],
  home: [
    '-- An owned pet has no home, so it takes the spot where this module last got hold of it.',
    'if c.pet.home then return c.pet.home end',
    'local spot = c.memory:get(MEMORY.started_at)',
    'if FLIES then spot.y = spot.y - c.pet.species.hover_height end',
    'return spot',
  ],
  water: [
    '-- The plugin offers a random spot, so the one found is kept for half a minute.',
    'if not c.memory:contains(MEMORY.water) then',
    '  local spot = c.pet:water_point(c.pet.position, c.settings.water_range, 0, 1)',
    '  if spot then c.memory:set(MEMORY.water, spot, 600) end',
    'end',
    'return c.memory:get(MEMORY.water)',
  ],
};

/** Gives the module a way to find a thing, and notes how that differs from the sandbox. */
export function addThing(draft: Draft, thing: Thing, { place }: Site): void {
  draft.things.add(thing);
  if (thing === 'owner') {
    draft.range('player_range', PLAYER_RANGE);
  } else if (thing === 'home') {
    draft.notes.add(
      'home is only known to a wild pet. An owned one takes the spot where the graph last started.',
      place,
    );
  } else if (thing === 'water') {
    draft.range('water_range', WATER_RANGE);
    draft.memories.set('water', 'position');
    draft.notes.add(
      `a pet cannot find the nearest water, so it takes any that it finds within ${WATER_RANGE} blocks.`,
      place,
    );
  } else {
    draft.notes.add(
      `a pet cannot sense the ${thing}, so that is always absent. PLACES.${thing} in the module is where to say otherwise.`,
      place,
    );
  }
}

export function placeLines({ things }: Draft): string[] {
  const finders = [...things].flatMap((thing) => [
    `${thing} = function(c)`,
    ...indented(FINDERS[thing] ?? ['-- The plugin tells a pet of no such thing.', 'return nil']),
    'end,',
  ]);
  return [
    '-- Where each thing is: a point, or nil while it is absent.',
    ...localTable('PLACES', finders),
  ];
}
