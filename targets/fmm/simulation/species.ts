export const LOCOMOTIONS = ['FLYING', 'GROUNDED', 'AQUATIC', 'AMPHIBIOUS', 'STATIONARY'] as const;

export type Locomotion = (typeof LOCOMOTIONS)[number];

/** The usual one comes first. */
export const LOCOMOTION_LABELS: Record<Locomotion, string> = {
  GROUNDED: 'Walks',
  FLYING: 'Flies',
  AQUATIC: 'Swims',
  AMPHIBIOUS: 'Walks and swims',
  STATIONARY: 'Stays in one place',
};

/** What a species with no `behaviors` runs. */
export const DEFAULT_MODULES: Record<Locomotion, readonly string[]> = {
  FLYING: ['migrate', 'stay', 'follow_owner', 'drift', 'hover'],
  GROUNDED: ['stay', 'follow_owner', 'wander', 'idle_look'],
  AQUATIC: ['stay', 'follow_owner', 'swim'],
  AMPHIBIOUS: ['stay', 'follow_owner', 'wander', 'idle_look'],
  STATIONARY: ['stay', 'follow_owner', 'idle_look'],
};

/** A value as the YAML has it, before it is fitted to the setting's type. */
export interface GivenSetting {
  value: unknown;
  line: number;
}

/** An item of a `behaviors` list. */
export interface ModuleUse {
  /** Trimmed, and in lower case. */
  name: string;
  settings: ReadonlyMap<string, GivenSetting>;
  /** Counted from 1. A default module has the file's first line. */
  line: number;
}

export interface Variant {
  model: string;
  weight: number;
  babyModel?: string | undefined;
  behaviors: readonly ModuleUse[];
  line: number;
}

/** What running a pet needs of its `.pet.yml`, with the defaults filled in. */
export interface Species {
  /** The file's name, for problems. */
  file: string;
  isEnabled: boolean;
  id: string;
  model: string;
  locomotion: Locomotion;
  scale: number;
  babyScale: number;
  babyModel: string | undefined;
  swimAnimation: string;
  /** Null if it cannot be ridden. */
  riding: { animation: string; idleAnimation: string } | null;
  follow: {
    distance: number;
    leashDistance: number;
    teleportDistance: number;
    idleDistance: number;
    roamRadius: number;
    speed: number;
    stay: boolean;
  };
  hoverHeight: number;
  hoverVariance: number;
  behaviors: readonly ModuleUse[];
  /** The file lists none, so `behaviors` are its locomotion's. */
  usesDefaults: boolean;
  variants: readonly Variant[];
}

/** The items of the species' list, and then those of each variant's. */
export function allUses({ behaviors, variants }: Species): ModuleUse[] {
  return [...behaviors, ...variants.flatMap((variant) => variant.behaviors)];
}

/** A variant keeps every module in its place, changes the settings that it gives, and adds its own at the end. */
export function modulesOfVariant(species: Species, variant: Variant | undefined): ModuleUse[] {
  const uses = new Map(species.behaviors.map((use) => [use.name, use]));
  for (const use of variant?.behaviors ?? []) {
    const shared = uses.get(use.name);
    const given = [...use.settings].filter(([, { value }]) => !shared || value !== null);
    uses.set(use.name, {
      ...(shared ?? use),
      settings: new Map([...(shared?.settings ?? []), ...given]),
    });
  }
  return [...uses.values()];
}

/** The chosen variant, or else the first that can be born. */
export function variantOf({ variants }: Species, model: string | undefined): Variant | undefined {
  return (
    variants.find((variant) => variant.model === model) ?? variants.find(({ weight }) => weight > 0)
  );
}

/** How the plugin names a model after its file. */
export function modelId(stem: string): string {
  return stem.toLowerCase().replace(/[^a-z0-9._-]/g, '_');
}
