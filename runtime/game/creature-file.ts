import type { Formula } from '../behavior/conditions/formula.ts';
import type { Behavior, BrainModel } from '../behavior/model.ts';
import { ClipSet } from '../clips/clip-set.ts';
import type { JoinTable, JoinTarget } from '../clips/joining.ts';
import type { ClipEvent, ModelNode, Skeleton, Track } from '../clips/model.ts';
import type { EntityOptions } from '../clips/settings.ts';
import { NO_RIG, type Rig } from '../controller/interpreter.ts';
import type { Controller } from '../controller/model.ts';
import { Names } from '../controller/names.ts';
import type { Rule } from '../controller/routes.ts';

export const CREATURE_FORMAT = 'segue-creature';
export const CREATURE_VERSION = 1;

/** `NAME.creature.json`: all that a game needs beside the model. docs/creature.schema.json describes it. */
export interface CreatureFile {
  format: typeof CREATURE_FORMAT;
  version: number;
  /** The .glb, from this file's folder. */
  model: string;
  /** In the order of the model's own nodes. */
  nodes: Omit<ModelNode, 'probes' | 'angles'>[];
  bounds: Skeleton['bounds'];
  rootBone: string | undefined;
  entity: EntityOptions;
  /** `animation` is the index of the model's animation that holds the clip's keys. */
  clips: {
    name: string;
    animation: number;
    seconds: number;
    loop: boolean;
    turn?: number | undefined;
    events: ClipEvent[];
  }[];
  controller: Controller;
  rule: Rule;
  /** By "FROM TO", the links from one state to another, for a runtime that does not search. */
  routes: Record<string, number[]>;
  /** The variables that its blends and steps read. */
  inputs: readonly string[];
  start: number;
  stateNames: Record<number, string>;
  actionNames: Record<number, string>;
  joins: (JoinTarget & JoinTable & { from: string })[];
  variables: Behavior['variables'];
  triggers: readonly string[];
  brain: BrainModel | null;
  /** The meaning of each text in the brain. */
  formulas: Record<string, Formula>;
}

/** A creature file with its model's keys. Any number of actors can share one. */
export interface Species {
  file: CreatureFile;
  rig: Rig & { clips: ClipSet };
  names: Names;
}

export function checkCreatureFile(json: unknown): CreatureFile {
  const { format, version = 0 } = (json ?? {}) as Partial<CreatureFile>;
  if (format !== CREATURE_FORMAT)
    throw new Error('This is not a creature file. Segue exports one as NAME.creature.json.');
  if (version > CREATURE_VERSION)
    throw new Error(
      `This creature file is version ${version}, and this runtime reads up to ${CREATURE_VERSION}. Update the runtime.`,
    );
  return json as CreatureFile;
}

function labelled(names: Record<number, string>): Record<string, { name: string }> {
  return Object.fromEntries(Object.entries(names).map(([number, name]) => [number, { name }]));
}

/** `tracks` has the keys of each of the model's animations, in its order. */
export function speciesOf(file: CreatureFile, tracks: readonly Track[][]): Species {
  const nodes = file.nodes.map((node) => ({ ...node, probes: [] }));
  const order = [...nodes.keys()].filter((node) => nodes[node]?.parent === -1);
  for (const parent of order)
    nodes.forEach((node, index) => node.parent === parent && order.push(index));
  const animations = file.clips.map(({ animation, ...clip }) => {
    const keys = tracks[animation];
    if (!keys)
      throw new Error(`${file.model} lacks the clip "${clip.name}". Export the creature again.`);
    return { ...clip, tracks: keys };
  });
  const clips = new ClipSet(
    { nodes, order, animations, bounds: file.bounds },
    { entries: [], entity: file.entity, rootBone: file.rootBone },
  );
  const keyOf = (from: string, { clip, loops, start }: JoinTarget): string =>
    JSON.stringify([from, clip, loops, start]);
  const joins = new Map(file.joins.map((join) => [keyOf(join.from, join), join]));
  return {
    file,
    rig: { ...NO_RIG, clips, joinTable: (from, target) => joins.get(keyOf(from, target)) ?? null },
    names: new Names(
      { states: labelled(file.stateNames), actions: labelled(file.actionNames), clips: {} },
      undefined,
      true,
    ),
  };
}
