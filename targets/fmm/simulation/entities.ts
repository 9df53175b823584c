import type { SimulatedPet } from './simulated-pet.ts';
import {
  WORLD_NAME,
  distanceBetween,
  hostObject,
  isTable,
  numberArgument,
  pointOf,
  spotArgument,
  table,
  type Methods,
  type Properties,
  type Spot,
} from './values.ts';
import type { HostObject, LuaValue } from './vm.ts';

const EYE_HEIGHT = 1.62;

/** They change nothing that a module can see, so they only show in the log. */
const LOGGED = [
  'set_silent',
  'set_invulnerable',
  'set_gravity',
  'set_glowing',
  'set_facing',
  'add_potion_effect',
  'remove_potion_effect',
];
const LOGGED_ON_PLAYERS = ['send_message', 'send_block_change', 'reset_block', 'sleep', 'wake_up'];
const UNSIMULATED_ON_PLAYERS = [
  'get_held_item',
  'consume_held_item',
  'has_item',
  'get_target_entity',
  'show_boss_bar',
  'hide_boss_bar',
  'show_action_bar',
  'show_title',
];

const KINDS = {
  pet: { name: 'c.entity', type: 'ALLAY', uuid: '00000000-0000-4000-8000-000000000001' },
  owner: { name: 'player', type: 'PLAYER', uuid: '00000000-0000-4000-8000-000000000002' },
  threat: { name: 'hostile mob', type: 'ZOMBIE', uuid: '00000000-0000-4000-8000-000000000003' },
};

export type EntityKind = keyof typeof KINDS;

function describeValues(values: readonly LuaValue[]): string {
  return values
    .map((value) => (typeof value === 'object' ? '…' : String(value ?? 'nil')))
    .join(', ')
    .slice(0, 200);
}

/** The pet's hidden body, the player and the hostile mob, as Lua sees them. */
export class Entities {
  readonly objects: Record<EntityKind, HostObject>;
  private readonly lost = { pet: 0, owner: 0, threat: 0 };

  constructor(private readonly pet: SimulatedPet) {
    this.objects = {
      pet: this.create('pet'),
      owner: this.create('owner'),
      threat: this.create('threat'),
    };
  }

  /** Null if it is not in the sandbox. */
  spotOf(kind: EntityKind): Spot | null {
    return kind === 'pet' ? this.pet.motion.position : this.pet.terrain.spotOf(kind);
  }

  distanceTo(kind: EntityKind): number {
    return distanceBetween(this.pet.facts.position, this.spotOf(kind));
  }

  /** From an entity or its uuid. Null for one that is not in the sandbox. */
  kindOf(value: LuaValue): EntityKind | null {
    const uuid = isTable(value) ? value.get('uuid') : value;
    const kind = (Object.keys(KINDS) as EntityKind[]).find(
      (one) => this.objects[one] === value || KINDS[one].uuid === uuid,
    );
    return kind && this.spotOf(kind) ? kind : null;
  }

  private create(kind: EntityKind): HostObject {
    const { pet } = this;
    const { name } = KINDS[kind];
    const logged = (method: string): [string, Methods[string]] => [
      method,
      (...values) => void pet.effect(`${name}:${method}`, describeValues(values)),
    ];
    const ofPlayer: Methods = {
      ...Object.fromEntries(LOGGED_ON_PLAYERS.map(logged)),
      ...Object.fromEntries(
        UNSIMULATED_ON_PLAYERS.map((method) => [
          method,
          () => pet.notSimulated(`player:${method}`),
        ]),
      ),
      get_eye_location: () => {
        const spot = this.spotOf(kind);
        return pointOf(spot && { ...spot, y: spot.y + EYE_HEIGHT });
      },
      get_look_direction: () =>
        table({ x: Math.cos(pet.ownerHeading), y: 0, z: Math.sin(pet.ownerHeading) }),
    };
    return hostObject(
      name,
      this.properties(kind),
      {
        ...Object.fromEntries([...LOGGED, 'teleport', 'remove', 'push', 'set_scale'].map(logged)),
        get_scale: () => 1,
        damage: (amount) => {
          this.lost[kind] += numberArgument(amount, 'amount', 0);
          return logged('damage')[1](amount);
        },
        ...(kind === 'pet' && this.ownMethods()),
        ...(kind === 'owner' && ofPlayer),
      },
      true,
    );
  }

  private properties(kind: EntityKind): Properties {
    const { name, type, uuid } = KINDS[kind];
    const isThere = (): boolean => this.spotOf(kind) !== null;
    return {
      uuid: () => uuid,
      name: () => (kind === 'pet' ? this.pet.species.id : name),
      entity_type: () => type,
      world: () => WORLD_NAME,
      current_location: () => pointOf(this.spotOf(kind)),
      is_valid: isThere,
      is_alive: isThere,
      is_dead: () => !isThere(),
      is_player: () => kind === 'owner',
      is_hostile: () => kind === 'threat',
      is_passive: () => kind === 'pet',
      // Nothing dies in the sandbox.
      health: () => Math.max(1, 20 - this.lost[kind]),
      maximum_health: () => 20,
      ...(kind === 'owner' && { game_mode: () => 'SURVIVAL' }),
    };
  }

  private ownMethods(): Methods {
    const { pet } = this;
    return {
      teleport(point) {
        const spot = spotArgument(point, 'location');
        if (spot) pet.motion.teleport(spot);
        return void pet.effect('teleport');
      },
      remove() {
        pet.isRemoved = true;
        return void pet.effect('removed');
      },
      push(first, y, z) {
        const by = spotArgument(isTable(first) ? first : table({ x: first, y, z }), 'the push');
        const { velocity } = pet.motion;
        if (by)
          pet.motion.velocity = {
            x: velocity.x + by.x,
            y: velocity.y + by.y,
            z: velocity.z + by.z,
          };
        return undefined;
      },
      get_scale: () => pet.size,
      set_scale: (scale) =>
        void (pet.swell *= numberArgument(scale, 'scale', 0.0625, 16) / pet.size),
    };
  }
}
