import { mean } from '../../../runtime/common/collections.ts';
import { effectMethods } from './effects.ts';
import { ROUTE, type SimulatedPet } from './simulated-pet.ts';
import { GROUND } from './terrain.ts';
import {
  distanceBetween,
  hostObject,
  numberArgument,
  pointOf,
  spotArgument,
  textsArgument,
  type Methods,
  type Properties,
  type Spot,
} from './values.ts';
import type { HostObject, LuaValue } from './vm.ts';

const WIDEST = 64;
const THREAT_RANGE = 16;
/** A zombie's. */
const THREAT_HEIGHT = 1.95;

/** What later plugin versions add, and Segue only answers emptily. */
const UNSIMULATED_PROPERTIES = {
  snowing: false,
  attacker: undefined,
  hurt_count: 0,
  march_requested: false,
  marching: false,
};
const UNSIMULATED_METHODS = [
  'strike_attacker',
  'touching_attacker',
  'march_call',
  'march_spot',
  'gift',
  'nearest_item',
  'eat_item',
  'slide_point',
  'set_walk_animation',
  'steer_onto',
  'splash',
  'set_bone_hidden',
];

function speciesObject({ species }: SimulatedPet): HostObject {
  const { follow } = species;
  const fields = {
    id: species.id,
    speed: follow.speed,
    hover_height: species.hoverHeight,
    hover_variance: species.hoverVariance,
    roam_radius: follow.roamRadius,
    follow_distance: follow.distance,
    leash_distance: follow.leashDistance,
    teleport_distance: follow.teleportDistance,
    scale: species.scale,
    baby_scale: species.babyScale,
  };
  return hostObject(
    'c.pet.species',
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, () => value])),
  );
}

/** The middle of the sandbox's mob, which counts as having hurt the owner. The range is that of a box. */
function threatTo({ facts: { owner }, terrain }: SimulatedPet): Spot | null {
  const feet = terrain.spotOf('threat');
  if (!owner || !feet) return null;
  const isNear = Math.max(Math.abs(feet.x - owner.x), Math.abs(feet.z - owner.z)) <= THREAT_RANGE;
  return isNear ? { ...feet, y: feet.y + THREAT_HEIGHT / 2 } : null;
}

function properties(pet: SimulatedPet): Properties {
  const { follow } = pet.species;
  const species = speciesObject(pet);
  const followRange = (): number =>
    pet.ownerPace.isMoving ? follow.distance : follow.idleDistance;
  return {
    wild: () => pet.is('wild'),
    staying: () => pet.isStaying,
    settled: () => !pet.isStaying && (pet.is('wild') || pet.facts.ownerDistance <= follow.distance),
    baby: () => pet.is('baby'),
    migrating: () => pet.is('migrating'),
    model: () => pet.modelName,
    position: () => pointOf(pet.facts.position),
    home: () => pointOf(pet.facts.home),
    anchor: () => pointOf(pet.anchor),
    stay_anchor: () => pointOf(pet.stayAnchor),
    owner_location: () => pointOf(pet.facts.owner),
    owner_distance: () => pet.facts.ownerDistance,
    night: () => pet.is('night'),
    day: () => !pet.is('night'),
    raining: () => pet.raining(),
    speed: () => pet.motion.speed,
    route_cruise: () => (pet.is('migrating') ? ROUTE.cruise : 0),
    species: () => species,
    follow_range: followRange,
    roam_range: () =>
      pet.is('wild')
        ? follow.roamRadius
        : Math.min(Math.max(follow.roamRadius, 0.6 * followRange()), 0.8 * followRange()),
    stuck_ticks: () => pet.motion.stuckTicks,
    threat: () => pointOf(threatTo(pet)),
    ...Object.fromEntries(
      Object.entries(UNSIMULATED_PROPERTIES).map(([name, value]) => [
        name,
        () => pet.notSimulated(`c.pet.${name}`) ?? value,
      ]),
    ),
  };
}

function teleportNearOwner(pet: SimulatedPet, radius: number): boolean {
  const { owner, ownerDistance } = pet.facts;
  const reach = pet.species.locomotion === 'AQUATIC' ? Math.max(radius, 6) : radius;
  const fits = (spot: Spot | null): boolean =>
    spot !== null &&
    distanceBetween(spot, owner) <= ownerDistance - 1 &&
    (pet.motion.flies || distanceBetween(spot, owner) >= 1);
  const spot =
    owner && Array.from({ length: 8 }, () => pet.terrain.restPoint(owner, reach)).find(fits);
  if (!spot) return false;
  pet.motion.teleport(spot);
  pet.refresh();
  pet.effect('teleport');
  return true;
}

function movement(pet: SimulatedPet): Methods {
  return {
    steer_to(point, cruise) {
      pet.require('move', 'look');
      const [to, speed] = [spotArgument(point, 'point'), numberArgument(cruise, 'cruise', 0, 4)];
      return to !== null && pet.motion.steerTo(to, speed);
    },
    stop() {
      pet.require('move');
      pet.motion.stop();
      pet.refresh();
      return undefined;
    },
    teleport_near_owner: (radius) =>
      teleportNearOwner(pet, numberArgument(radius, 'radius', 0, WIDEST)),
  };
}

/** The sandbox's fire is a plain one, and always lit. */
function takesFire(
  pet: SimulatedPet,
  fire: Spot,
  blocks: LuaValue,
  soulVariants: LuaValue,
  height: LuaValue,
): boolean {
  const kinds = textsArgument(blocks, 'blocks').map((kind) => kind.toUpperCase());
  const takesPlain = kinds.includes('CAMPFIRE') || !kinds.includes('SOUL_CAMPFIRE');
  const wantsSoul = textsArgument(soulVariants, 'soul_variants').some(
    (model) => model.toLowerCase() === pet.modelName,
  );
  const above = { x: fire.x + 0.5, y: fire.y + numberArgument(height, 'height'), z: fire.z + 0.5 };
  const isInReach =
    pet.is('wild') || distanceBetween(above, pet.facts.owner) <= pet.species.follow.distance - 1;
  return takesPlain && !wantsSoul && isInReach;
}

function spots(pet: SimulatedPet): Methods {
  const { terrain } = pet;
  const near =
    (find: (centre: Spot, radius: number, ...rest: LuaValue[]) => Spot | null): Methods[string] =>
    (point, radius, ...rest) => {
      const [centre, reach] = [
        spotArgument(point, 'center'),
        numberArgument(radius, 'radius', 0, WIDEST),
      ];
      return pointOf(centre && find(centre, reach, ...rest));
    };
  return {
    hover_point: near((centre, radius) => terrain.hoverPoint(centre, radius)),
    rest_point: near((centre, radius) => terrain.restPoint(centre, radius)),
    ground_point: near((centre, radius) => terrain.groundPoint(centre, radius)),
    water_point: near((centre, radius, least, most) =>
      terrain.waterPoint(
        centre,
        radius,
        numberArgument(least, 'min_depth', 0, 16),
        numberArgument(most, 'max_depth', 0, 16),
      ),
    ),
    ground_below(point, depth) {
      const spot = spotArgument(point, 'point');
      return spot
        ? terrain.groundBelow(spot, numberArgument(depth, 'depth', 1, WIDEST))
        : undefined;
    },
    trail_point(back, height) {
      const { owner } = pet.facts;
      const [behind, above] = [numberArgument(back, 'back'), numberArgument(height, 'height')];
      return pointOf(
        owner && {
          x: owner.x - Math.cos(pet.ownerHeading) * behind,
          y: GROUND + (pet.motion.flies ? above : 0),
          z: owner.z - Math.sin(pet.ownerHeading) * behind,
        },
      );
    },
    distance_to: (point) => distanceBetween(pet.facts.position, spotArgument(point, 'point')),
    kin_center(radius, fewest) {
      const [{ position }, reach] = [pet.facts, numberArgument(radius, 'radius', 0, 32)];
      const near = pet.world
        .kin()
        .filter(([x, z]) => Math.hypot(x - position.x, z - position.z) <= reach + 1e-6);
      if (near.length < numberArgument(fewest, 'min', 1, 64)) return undefined;
      return pointOf({
        x: mean(near.map(([x]) => x)),
        y: position.y,
        z: mean(near.map(([, z]) => z)),
      });
    },
    route_target: () => pointOf(pet.routeTarget),
    find_perch(height, radius) {
      const perch = terrain.perchNear(
        pet.facts.position,
        numberArgument(height, 'height', 0, 8),
        numberArgument(radius, 'radius', 0, 4),
      );
      return pointOf(
        pet.is('wild') || distanceBetween(perch, pet.facts.owner) <= pet.species.follow.distance
          ? perch
          : null,
      );
    },
    nearest_campfire(radius, keepTicks, blocks, soulVariants, height) {
      const [fire, reach] = [terrain.campfire(), numberArgument(radius, 'radius', 1, 32)];
      numberArgument(keepTicks, 'keep_ticks');
      const isFound =
        fire &&
        distanceBetween(pet.facts.position, fire) <= reach &&
        takesFire(pet, fire, blocks, soulVariants, height);
      return pointOf(isFound ? fire : null);
    },
    campfire_usable(point, blocks, soulVariants, height) {
      const [spot, fire] = [spotArgument(point, 'fire'), terrain.campfire()];
      const isSame =
        spot !== null &&
        fire !== null &&
        Math.floor(spot.x) === fire.x &&
        Math.floor(spot.z) === fire.z;
      return isSame && takesFire(pet, fire, blocks, soulVariants, height);
    },
  };
}

/** `c.pet`. */
export function petObject(pet: SimulatedPet): HostObject {
  return hostObject('c.pet', properties(pet), {
    ...movement(pet),
    ...spots(pet),
    ...effectMethods(pet),
    ...Object.fromEntries(
      UNSIMULATED_METHODS.map((name) => [name, () => pet.notSimulated(`c.pet:${name}`)]),
    ),
  });
}
