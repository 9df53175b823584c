import type * as z from 'zod/mini';
import { MAX_STEP_SECONDS, RESOURCE_KINDS } from './model.ts';
import { level } from './state.ts';
import {
  between,
  fields,
  flag,
  list,
  nonNegative,
  oneOf,
  optional,
  text,
  vector,
  wholeNumber,
} from './validate.ts';

export const stepSeconds = between(0, MAX_STEP_SECONDS);

export const someNeeds = fields({
  hunger: optional(level),
  thirst: optional(level),
  fatigue: optional(level),
});

export const resolution = fields({
  token: wholeNumber,
  success: flag,
  /** What really happened, up to the amount asked for, which is the default. */
  amount: optional(nonNegative),
});

const sighting = { id: text, position: vector };
const resource = fields({ ...sighting, kind: oneOf(RESOURCE_KINDS), accessible: flag });
/** With `lineClear`, nothing stands in the way of an attack. */
const prey = fields({ ...sighting, lineClear: flag });
/** Both flags are true if left out. */
const threat = fields({ ...sighting, visible: optional(flag), lineClear: optional(flag) });
/** The species is the animal's own if left out. */
const herdMember = fields({ ...sighting, species: optional(text) });
/** The game's verdict on a goal from an earlier answer, perhaps with the next corner to head for. */
const path = fields({ goal: vector, reachable: flag, waypoint: optional(vector) });

export const observation = fields({
  dt: stepSeconds,
  position: vector,
  velocity: vector,
  alive: flag,
  resources: optional(list(resource)),
  prey: optional(list(prey)),
  threats: optional(list(threat)),
  herd: optional(list(herdMember)),
  /** If left out, every straight line is a valid path. If given, only the listed paths are. */
  navigation: optional(list(path)),
  /** The game approves of resting here. True if left out. */
  canRest: optional(flag),
  /** There is no way to flee. */
  cornered: optional(flag),
  /** Moves the middle of the wander area, which starts at the first observed position. */
  home: optional(vector),
});

export type Observation = z.infer<typeof observation>;
export type Resolution = z.infer<typeof resolution>;
export type Resource = z.infer<typeof resource>;
export type Prey = z.infer<typeof prey>;
export type Threat = z.infer<typeof threat>;
export type HerdMember = z.infer<typeof herdMember>;
export type Path = z.infer<typeof path>;
