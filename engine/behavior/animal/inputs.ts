import {
  MAX_STEP_SECONDS,
  RESOURCE_KINDS,
  type HerdMember,
  type Needs,
  type Observation,
  type Path,
  type Prey,
  type Resolution,
  type Resource,
  type Threat,
} from './model.ts';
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
} from './shapes.ts';
import { level } from './state.ts';

export const stepSeconds = between(0, MAX_STEP_SECONDS);

export const someNeeds = fields<Partial<Needs>>({
  hunger: optional(level),
  thirst: optional(level),
  fatigue: optional(level),
});

export const resolution = fields<Resolution>({
  token: wholeNumber,
  success: flag,
  amount: optional(nonNegative),
});

const sighting = { id: text, position: vector };
const resource = fields<Resource>({ ...sighting, kind: oneOf(RESOURCE_KINDS), accessible: flag });
const prey = fields<Prey>({ ...sighting, lineClear: flag });
const threat = fields<Threat>({ ...sighting, visible: optional(flag), lineClear: optional(flag) });
const herdMember = fields<HerdMember>({ ...sighting, species: optional(text) });
const path = fields<Path>({ goal: vector, reachable: flag, waypoint: optional(vector) });

export const observation = fields<Observation>({
  dt: stepSeconds,
  position: vector,
  velocity: vector,
  alive: flag,
  resources: optional(list(resource)),
  prey: optional(list(prey)),
  threats: optional(list(threat)),
  herd: optional(list(herdMember)),
  navigation: optional(list(path)),
  canRest: optional(flag),
  cornered: optional(flag),
  home: optional(vector),
});
