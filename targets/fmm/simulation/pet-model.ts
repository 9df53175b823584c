import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import type { Animation, Skeleton } from '../../../runtime/clips/model.ts';
import { memoize } from '../../../runtime/common/collections.ts';

/** An animation as the plugin has it: a frame for each tick. It knows nothing of a sidecar. */
export interface PetClip {
  /** Its place among the model's animations. */
  index: number;
  name: string;
  ticks: number;
  /** Blockbench's Override. */
  overrides: boolean;
  /** The nodes that it keys, on any channel. */
  bones: readonly number[];
  events: readonly { name: string; frame: number }[];
}

/** What the plugin needs of a model. Plain data, so that it can go to a worker. */
export interface PetModel {
  /** Of two with one name, the later. */
  clips: ReadonlyMap<string, PetClip>;
  /** By node. */
  bones: readonly string[];
}

/** What the plugin plays by itself, under anything that a module asks for. */
export const BASE_NAMES = [
  'spawn',
  'idle',
  'idle.long',
  'walk',
  'swim',
  'idle.swim',
  'ride',
  'idle.ride',
] as const;

export type BaseName = (typeof BASE_NAMES)[number];

const OTHER_SPELLINGS = new Map(
  Object.entries({
    long_idle: 'idle.long',
    attack_melee: 'attack.melee',
    attack_ranged: 'attack.ranged',
  }).flatMap(([old, dotted]) => [[old, dotted] as const, [dotted, old] as const]),
);

export function ticksOf(seconds: number): number {
  return Math.ceil(seconds * TICKS_PER_SECOND);
}

export function petClipOf(animation: Animation, index: number): PetClip {
  const { name, seconds, tracks, events, blockbench } = animation;
  const ticks = ticksOf(blockbench?.length ?? seconds);
  return {
    index,
    name: name ?? '',
    ticks,
    overrides: blockbench?.overrides ?? true,
    // The plugin reads no key of an animation that has no length.
    bones: blockbench && ticks > 0 ? [...new Set(tracks.map(({ node }) => node))] : [],
    events: events.map(({ name, time }) => ({
      name,
      frame: Math.min(Math.floor(time * TICKS_PER_SECOND), ticks - 1),
    })),
  };
}

export const petModelOf = memoize(({ animations, nodes }: Skeleton): PetModel => ({
  clips: new Map(animations.map(petClipOf).map((clip) => [clip.name, clip])),
  bones: nodes.map(({ name }) => name),
}));

/** By the name as it is given, then in lower case. The model's own names are never lowered. */
export function clipNamed({ clips }: PetModel, name: string): PetClip | undefined {
  const lowered = name.toLowerCase();
  const otherSpelling = OTHER_SPELLINGS.get(lowered) ?? lowered;
  return clips.get(name) ?? clips.get(lowered) ?? clips.get(otherSpelling);
}

/** What `play_animation` finds. Without "attack.bite", the plugin plays "attack". */
export function clipRequested(model: PetModel, name: string): PetClip | undefined {
  // This one name is never sought with its capitals.
  if (roleOf(name) === 'death') return clipNamed(model, 'death');
  const dot = name.lastIndexOf('.');
  return (
    clipNamed(model, name) ??
    (dot > 0 ? clipRequested(model, name.slice(0, dot).toLowerCase()) : undefined)
  );
}

/** What asking for an animation of this name does. Only a custom one is sure to play, and to end the one before it. */
export function roleOf(name: string): 'base' | 'death' | 'attack' | 'custom' {
  const lowered = name.toLowerCase();
  if (/^(idle|walk|spawn)$/.test(lowered)) return 'base';
  if (/^attack($|\.|_(melee|ranged)$)/.test(lowered)) return 'attack';
  return lowered === 'death' ? 'death' : 'custom';
}

/** The nodes that some animation of the base layer moves. */
export function baseBonesOf(model: PetModel): number[] {
  return [...new Set(BASE_NAMES.flatMap((name) => clipNamed(model, name)?.bones ?? []))];
}

export function hasBone(model: PetModel | null, name: string): boolean {
  return name !== '' && !!model?.bones.some((bone) => bone.toLowerCase() === name.toLowerCase());
}
