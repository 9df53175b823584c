import type { ClipEvent, Track, Vec3 } from './model.ts';

/** Where an event is in the sidecar's text, which holds its comments. */
export interface EventOrigin extends ClipEvent {
  readonly clip: string;
}

export interface SidecarEvent extends ClipEvent {
  /** Absent while the event is as it was read, and null for one that was added since. */
  readonly origin?: EventOrigin | null | undefined;
  /** Keys that Segue does not know, from an event in the array form. */
  readonly others?: Readonly<Record<string, unknown>> | undefined;
}

/** What the sidecar says about one clip. */
export interface ClipEntry {
  readonly name: string;
  readonly seconds?: number | undefined;
  readonly loop?: boolean | undefined;
  readonly events: readonly SidecarEvent[];
  /** Its name in the sidecar's text, which holds its unknown keys and comments. */
  readonly movedFrom?: string | undefined;
}

export const ENTITY_FLAGS = ['no_shadow', 'nearest', 'double_sided', 'no_death_tilt'] as const;

export const LARGEST_SCALE = 64;

/** The options of `cl.render.entity_model`, under the runtime's names. */
export type EntityOptions = Readonly<
  {
    scale?: number | undefined;
    /** In degrees. */
    yaw_offset?: number | undefined;
    /** In blocks, after the scale. */
    offset?: Readonly<Vec3> | undefined;
    shadow_radius?: number | undefined;
    default_clip?: string | undefined;
  } & Partial<Record<(typeof ENTITY_FLAGS)[number], boolean | undefined>>
>;

/** A stretch of another clip. Where it ends as it starts, it holds that one pose. */
export type CutClip = Readonly<{
  kind: 'cut';
  name: string;
  of: string;
  start: number;
  end: number;
  isReversed?: boolean | undefined;
}>;

/** Bound by its bone's name, so that it outlives a new export of the model. Its keys are 32-bit numbers, in base64. */
export type ImportedTrack = Readonly<
  Pick<Track, 'path' | 'interpolation'> & { bone: string; times: string; values: string }
>;

/** A clip from another file. The project holds its keys, so that file may be moved or deleted. */
export type ImportedClip = Readonly<{
  kind: 'imported';
  name: string;
  file: string;
  seconds: number;
  tracks: readonly ImportedTrack[];
}>;

export type MadeClip = CutClip | ImportedClip;

/** All that the user says about a model. The model file itself is never written. */
export interface ModelSettings {
  /** In the sidecar's order. */
  readonly entries: readonly ClipEntry[];
  readonly entity: EntityOptions;
  /** Such as "my_mod:creature". */
  readonly entityType?: string | undefined;
  /** Where absent, the top joint with the most descendants. */
  readonly rootBone?: string | undefined;
  /** Clips that the model's file lacks. Each may be cut from one before it. */
  readonly madeClips?: readonly MadeClip[] | undefined;
  /** The loops whose last pose is brought round to their first. */
  readonly closedLoops?: readonly string[] | undefined;
}

export const NO_SETTINGS: ModelSettings = { entries: [], entity: {} };
