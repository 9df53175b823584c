import { Entities, type EntityKind } from './entities.ts';
import { petObject } from './pet-object.ts';
import type { SimulatedPet } from './simulated-pet.ts';
import {
  hostObject,
  methodTable,
  numberArgument,
  pointOf,
  spotArgument,
  table,
  textArgument,
} from './values.ts';
import { LuaRaise, type HostObject, type LuaTable, type LuaValue } from './vm.ts';

const SIGHT = 32;
const BITE_REACH = 2.5;
const FASTEST_FLIGHT = 4;

function positive(value: LuaValue, name: string): number {
  const number = numberArgument(value, name);
  if (number <= 0) throw new LuaRaise(`${name} has to be above 0`);
  return number;
}

/** Everything that a callback is given, but its settings. */
export class Context {
  target: EntityKind | null = null;
  private requestedAt = -1;
  private readonly entities: Entities;
  private readonly shared: [string, LuaValue][];

  constructor(
    private readonly pet: SimulatedPet,
    memory: HostObject,
  ) {
    this.entities = new Entities(pet);
    this.shared = Object.entries({
      generation: 1,
      memory,
      pet: petObject(pet),
      perception: this.perception(),
      actuator: this.actuator(),
      entity: this.entities.objects.pet,
      actions: hostObject('c.actions', {}, { request: (id) => this.request(id) }, true),
    });
  }

  /** A new table for each callback. */
  tableWith(settings: LuaValue): LuaTable {
    return new Map([...this.shared, ['tick', this.pet.tick], ['settings', settings]]);
  }

  private perception(): HostObject {
    const { entities, pet } = this;
    return methodTable('c.perception', {
      current_target: () =>
        this.target && entities.spotOf(this.target) ? entities.objects[this.target] : undefined,
      can_see(entity) {
        const kind = entities.kindOf(entity);
        return kind !== null && entities.distanceTo(kind) <= SIGHT;
      },
      nearest_player: (range) =>
        entities.distanceTo('owner') <= positive(range, 'range')
          ? entities.objects.owner
          : undefined,
      navigation() {
        const { path, stuckTicks, progress } = pet.motion;
        return table({
          destination_active: path !== null,
          navigation_in_progress: path !== null,
          consecutive_stuck_ticks: stuckTicks,
          destination: pointOf(path?.to),
          last_progress: table({ tick: progress.tick, position: pointOf(progress.at) }),
        });
      },
    });
  }

  private actuator(): HostObject {
    const { entities, pet } = this;
    const { motion } = pet;
    const holding =
      (control: Parameters<SimulatedPet['require']>, act: (...values: LuaValue[]) => LuaValue) =>
      (...values: LuaValue[]): LuaValue => {
        pet.require(...control);
        return act(...values);
      };
    return methodTable('c.actuator', {
      move_to: holding(['move'], (point, speed = 1) => {
        const [to, pace] = [spotArgument(point, 'point'), positive(speed, 'speed')];
        return to !== null && motion.walkTo(to, pace);
      }),
      stop_moving: holding(['move'], () => void motion.stop()),
      look_at: holding(['look'], (point) => {
        const spot = spotArgument(point, 'point');
        return spot ? void motion.lookAt(spot) : undefined;
      }),
      steer_flight: holding(['move', 'look'], (...given) => {
        const [x = 0, y = 0, z = 0] = ['x', 'y', 'z'].map((axis, index) =>
          numberArgument(given[index], axis),
        );
        const share = Math.min(1, FASTEST_FLIGHT / Math.hypot(x, y, z));
        if (motion.flies) motion.fly({ x: x * share, y: y * share, z: z * share });
        return motion.flies;
      }),
      jump: holding(['jump'], () => void motion.jump()),
      set_target: holding(['target'], (entity) => (this.target = entities.kindOf(entity)) !== null),
      clear_target: holding(['target'], () => void (this.target = null)),
      attack: holding(['attack'], (entity) => {
        const kind = entities.kindOf(entity);
        if (kind === null || entities.distanceTo(kind) > BITE_REACH) return false;
        pet.effect('attack', kind === 'owner' ? 'on the player' : 'on the hostile mob');
        return true;
      }),
      stop_all: () => {
        if (pet.caller.isSensor) pet.require();
        return void this.release(pet.caller.controls ?? []);
      },
    });
  }

  /** What the plugin does itself when a behavior lets go of its controls. */
  release(controls: readonly string[]): void {
    if (controls.includes('move')) this.pet.motion.stop();
    if (controls.includes('target')) this.target = null;
  }

  private request(id: LuaValue): string {
    const { pet } = this;
    pet.require('action');
    pet.notSimulated(`the action "${textArgument(id, 'id').slice(0, 100)}"`);
    const isFirst = this.requestedAt !== pet.tick;
    this.requestedAt = pet.tick;
    return isFirst ? 'accepted' : 'deferred';
  }
}
