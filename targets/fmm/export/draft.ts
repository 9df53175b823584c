import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { luaString } from '../../../formats/lua/quote.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import type { Movement, Thing, Value } from '../../../runtime/behavior/world.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import type { Rule } from '../../../runtime/controller/routes.ts';
import { ModuleDraft, luaIndex, type Meaning, type Site } from '../../lua/draft.ts';
import { identifier } from '../../lua/identifier.ts';
import { isBlockbenchSet } from '../simulation/graph-clips.ts';
import type { MemoryType } from '../simulation/module.ts';
import type { Locomotion } from '../simulation/species.ts';
import { candidatesFor, type IdRegistry } from './id-registry.ts';
import { unusedName } from './identifiers.ts';
import { petMovement } from './movement.ts';
import type { ModelChanges } from './model-plan.ts';
import { addThing } from './places.ts';
import { wordLua } from './words.ts';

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

interface SettingOptions extends Pick<Meaning, 'qualifier'> {
  help?: string;
}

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

/** A pet's module while it is being written: all that its parts have asked for so far. */
export class Draft extends ModuleDraft {
  readonly settings = new Map<string, { value: Value; help?: string | undefined }>();
  /** The variables that the graph changes. */
  readonly variables = new Map<string, { memory: string; setting: string; type: MemoryType }>();
  readonly things = new Set<Thing>();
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
    behavior: Behavior,
    readonly options: PetExportOptions,
    readonly ids: IdRegistry,
  ) {
    super(document, behavior, options.clips);
  }

  tunable(site: Site, measure: string, value: number, qualifier?: string): string {
    return this.setting(site, measure, value, { qualifier });
  }

  weight(site: Site, value: number): string {
    return luaString(this.addSetting(site, `${site.stem}_weight`, value));
  }

  range(name: keyof typeof SHARED_SETTINGS, value: number): string {
    this.settings.set(name, { value, help: SHARED_SETTINGS[name] });
    return luaIndex('c.settings', name);
  }

  read(name: string, site: Site): string {
    return wordLua(this, name, site);
  }

  write(name: string, lua: string): string | null {
    const { memory, type } = this.variables.get(name) ?? {};
    if (memory === undefined) return null;
    return `c.memory:set(${luaString(memory)}, ${type === 'number' ? `finite(${lua})` : lua})`;
  }

  needThing(thing: Thing, site: Site): void {
    addThing(this, thing, site);
  }

  move(movement: Movement, site: Site): string | null {
    return petMovement(this, movement, site);
  }

  layered(action: number, { place }: Site): undefined {
    this.notes.add(
      `${this.names.action(action)} is layered, but a pet plays one animation at a time, so it is left out.`,
      place,
    );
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

  get mayCopyModel(): boolean {
    const { clips, keepsModel } = this.options;
    return !keepsModel && clips !== null && isBlockbenchSet(clips);
  }
}
