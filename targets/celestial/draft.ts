import { luaNumber } from '../../formats/lua/quote.ts';
import type { Movement } from '../../runtime/behavior/world.ts';
import { ModuleDraft, luaIndex, type Key, type Site } from '../lua/draft.ts';
import { movementCall } from '../lua/node-fields.ts';

/** A mod supplies every sense and does the moving, so the graph is written as it stands. */
export class CelestialDraft extends ModuleDraft {
  tunable(_site: Site, _measure: string, value: number): string {
    return luaNumber(value);
  }

  weight(_site: Site, value: number): string {
    return luaNumber(value);
  }

  range(_name: string, value: number): string {
    return luaNumber(value);
  }

  read(name: string): string {
    return luaIndex('c.values', name);
  }

  write(name: string, lua: string): string {
    return `${this.read(name)} = ${lua}`;
  }

  needThing(): void {}

  move(movement: Movement): string {
    return movementCall(movement, luaNumber(movement.speed));
  }

  layered(action: number): Key {
    return this.actionKey(action);
  }

  /** Its route table needs the states in order. */
  override poseKey(state: number): Key {
    return state;
  }
}
