import {
  effectiveController,
  type ControllerDocument,
} from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { luaKey } from '../../../formats/lua/quote.ts';
import { scopeOf, type Scope } from '../../../runtime/behavior/conditions/vocabulary.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import type { Thing, Value } from '../../../runtime/behavior/world.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import type { Names } from '../../../runtime/controller/names.ts';
import type { Rule } from '../../../runtime/controller/routes.ts';
import { isBlockbenchSet } from '../simulation/graph-clips.ts';
import type { MemoryType } from '../simulation/module.ts';
import type { Locomotion } from '../simulation/species.ts';
import { candidatesFor, type IdRegistry, type Meaning } from './id-registry.ts';
import { identifier, unusedName } from './identifiers.ts';
import type { ModelChanges } from './model-plan.ts';
import { Notes } from './notes.ts';

export interface PetExportOptions {
  /** Any text. It is made into an id. */
  species: string;
  /** The stem of the model's file. */
  model: string;
  locomotion: Locomotion;
  /** Null for an SCP. */
  clips: ClipSet | null;
  isBlockbench: boolean;
  /** A Blockbench model is used as it is, even where the pet then looks different. */
  keepsModel?: boolean | undefined;
  rule: Rule;
  /** `stay` and `follow_owner` go ahead of the graph. */
  keepsOwnerFirst: boolean;
}

/** A part of the graph. */
export interface Site extends Meaning {
  /** For a sentence: "the transition from A to B". */
  place: string;
  /** What its settings' names start with. */
  stem: string;
}

interface SettingOptions extends Pick<Meaning, 'qualifier'> {
  help?: string;
}

/** An action or a pose in the module's tables: its name, or its number if it has none of its own. */
export type Key = string | number;

/** The plugin gives settings of these names a meaning of its own. */
const RESERVED_SETTINGS = ['wild', 'pets'];
/** The module's fixed code reads these by name. */
const SHARED_SETTINGS = {
  wander_radius: 'Blocks around its owner, or its home when wild',
  player_range: 'Blocks within which a wild pet takes the nearest player for its owner',
  water_range: 'Blocks within which it looks for water',
  arrival_distance: 'Blocks within which it is at a thing',
  danger_distance: 'Blocks within which a threat is a danger',
};

/** `table.key`, or `table["key"]` where Lua needs that. */
export function luaIndex(table: string, key: Key): string {
  const written = luaKey(key);
  return written.startsWith('[') ? table + written : `${table}.${written}`;
}

/** A module while it is being written: all that its parts have asked for so far. */
export class Draft {
  readonly controller: Controller;
  readonly names: Names;
  readonly scope: Scope;
  readonly notes = new Notes();
  readonly errors = new Notes();
  readonly settings = new Map<string, { value: Value; help?: string | undefined }>();
  /** The fixed code's, by their names without the module's. */
  readonly memories = new Map<string, MemoryType>();
  /** The variables that the graph changes. */
  readonly variables = new Map<string, { memory: string; setting: string; type: MemoryType }>();
  readonly things = new Set<Thing>();
  /** Each event that a condition asks for, with where. */
  readonly events = new Map<string, string[]>();
  /** By a setting's id, every id that it could get, depending on what else the graph holds. */
  readonly settingIds: Record<string, string[]> = {};
  moves = false;
  /** What a corrected copy of the model needs, if there is to be one. */
  modelChanges: ModelChanges | null = null;
  private readonly settingsByWord = new Map<string, string>();
  private readonly settingsByOwner = new Map<Meaning, Set<string>>();

  constructor(
    readonly name: string,
    document: ControllerDocument,
    readonly behavior: Behavior,
    readonly options: PetExportOptions,
    readonly ids: IdRegistry,
  ) {
    this.controller = effectiveController(document);
    this.names = namesOf(document);
    this.scope = scopeOf(behavior, this.names, options.clips);
  }

  /** Returns the name that it got. Settings of one owner that not even a `qualifier` tells apart are numbered. */
  addSetting(
    owner: Meaning,
    wanted: string,
    value: Value,
    { help, qualifier }: SettingOptions = {},
  ): string {
    const siblings = getOrCreate(this.settingsByOwner, owner, () => new Set<string>());
    const numbered = unusedName(
      wanted,
      (other) =>
        siblings.has(`${other} ${qualifier}`) ||
        RESERVED_SETTINGS.includes(other) ||
        Object.hasOwn(SHARED_SETTINGS, other),
    );
    siblings.add(`${numbered} ${qualifier}`);
    const meaning = { ...owner, qualifier };
    const name = this.ids.claim('setting', numbered, meaning);
    this.settingIds[name] = candidatesFor(numbered, meaning);
    this.settings.set(name, { value, help });
    return name;
  }

  /** Adds a setting for a part of the graph, and returns the Lua that reads it. */
  setting(site: Site, measure: string, value: Value, options?: SettingOptions): string {
    return luaIndex('c.settings', this.addSetting(site, `${site.stem}_${measure}`, value, options));
  }

  /** Returns the name of the one setting for a sense or variable, however often it is read. */
  wordSetting(word: string, fallback: string, value: Value, help: string): string {
    return getOrCreate(this.settingsByWord, word, () =>
      this.addSetting({ kind: 'word', names: [word] }, identifier(word, fallback), value, { help }),
    );
  }

  sharedSetting(name: keyof typeof SHARED_SETTINGS, value: number): string {
    this.settings.set(name, { value, help: SHARED_SETTINGS[name] });
    return luaIndex('c.settings', name);
  }

  get mayCopyModel(): boolean {
    const { clips, keepsModel } = this.options;
    return !keepsModel && clips !== null && isBlockbenchSet(clips);
  }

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
