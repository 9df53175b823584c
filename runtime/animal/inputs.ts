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
  amount: optional(nonNegative),
});

const sighting = { id: text, position: vector };
const resource = fields({ ...sighting, kind: oneOf(RESOURCE_KINDS), accessible: flag });
const prey = fields({ ...sighting, lineClear: flag });
const threat = fields({ ...sighting, visible: optional(flag), lineClear: optional(flag) });
const herdMember = fields({ ...sighting, species: optional(text) });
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
  navigation: optional(list(path)),
  canRest: optional(flag),
  cornered: optional(flag),
  home: optional(vector),
});
