import { effectiveController, type ControllerDocument } from '../../engine/controller/document.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { luaKey } from '../../formats/lua/quote.ts';
import { scopeOf, type Scope } from '../../runtime/behavior/conditions/vocabulary.ts';
import type { Behavior } from '../../runtime/behavior/model.ts';
import type { Movement, Thing } from '../../runtime/behavior/world.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import { Notes } from './notes.ts';

/** What an id stands for. It never holds a position in a list, so reordering cannot change it. */
export interface Meaning {
  /** The kind of thing, such as "transition". */
  kind: string;
  /** The user's names that the id is made from. */
  names: readonly string[];
  /** What tells it from others of the same kind and names, such as a transition's condition. */
  details?: readonly string[];
  /** A word that tells it from others of its owner, such as "below" in `time > 1 and time < 2`. */
  qualifier?: string | undefined;
}

/** A part of the graph. */
export interface Site extends Meaning {
  /** For a sentence: "the transition from A to B". */
  place: string;
  /** What its settings' names start with. */
  stem: string;
}

/** An action or a pose in the module's tables: its name, or its number if it has none of its own. */
export type Key = string | number;

/** `table.key`, or `table["key"]` where Lua needs that. */
export function luaIndex(table: string, key: Key): string {
  const written = luaKey(key);
  return written.startsWith('[') ? table + written : `${table}.${written}`;
}

/** A Lua module while it is being written. Each game says here how its module senses, remembers and moves. */
export abstract class ModuleDraft {
  readonly controller: Controller;
  readonly names: Names;
  readonly scope: Scope;
  readonly notes = new Notes();
  readonly errors = new Notes();
  /** What the fixed code remembers, with the type of each. */
  readonly memories = new Map<string, 'string' | 'integer' | 'number' | 'boolean' | 'position'>();
  /** Each event that a condition asks for, with where. */
  readonly events = new Map<string, string[]>();

  constructor(
    document: ControllerDocument,
    readonly behavior: Behavior,
    readonly clips: ClipSet | null,
  ) {
    this.controller = effectiveController(document);
    this.names = namesOf(document);
    this.scope = scopeOf(behavior, this.names, clips);
  }

  /** The Lua for one of the graph's numbers. `measure` says what it is, for a game that makes a setting of it. */
  abstract tunable(site: Site, measure: string, value: number, qualifier?: string): string;
  /** The same for a choice's weight. */
  abstract weight(site: Site, value: number): string;
  abstract range(name: 'arrival_distance' | 'danger_distance', value: number): string;
  /** The Lua that reads a sense or a variable. */
  abstract read(name: string, site: Site): string;
  /** The statement that sets a variable. Null for one that never changes. */
  abstract write(name: string, lua: string): string | null;
  /** Told of each thing whose distance the graph asks. */
  abstract needThing(thing: Thing, site: Site): void;
  /** The call that moves the creature for a tick, or null if it cannot move. */
  abstract move(movement: Movement, site: Site): string | null;
  /** The action to play beside a choice's own, if the game can. */
  abstract layered(action: number, site: Site): Key | undefined;

  actionKey(id: number): Key {
    return this.names.actions.uniqueNameOf(id) ?? id;
  }

  poseKey(state: number): Key {
    return this.names.states.uniqueNameOf(state) ?? state;
  }

  eventName(cue: number): string {
    return this.scope.tables.cue.nameOf(cue) ?? `cue ${cue}`;
  }
}
