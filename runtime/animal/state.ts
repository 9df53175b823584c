import * as z from 'zod/mini';
import { seededRandom } from '../common/random.ts';
import type { AnimalConfig } from './config.ts';
import { MODES, NEEDS, type Mode, type Need, type Needs, type Vector } from './model.ts';
import { completeConfig } from './settings.ts';
import {
  between,
  fields,
  flag,
  nonNegative,
  oneOf,
  record,
  text,
  vector,
  wholeNumber,
} from './validate.ts';

export interface ThreatMemory {
  readonly id: string;
  readonly position: Vector;
  readonly secondsUnseen: number;
}

/** All that an animal carries from one step to the next, but for a pending action. */
export interface AnimalState {
  mode: Mode;
  reason: string;
  goal: Vector | null;
  needs: Needs;
  /** Needs that reached their threshold and are not satisfied yet. */
  pressing: Record<Need, boolean>;
  /** The need that it is seeing to. */
  serving: Need | null;
  fear: number;
  threat: ThreatMemory | null;
  escapeGoal: Vector | null;
  home: Vector | null;
  wanderGoal: Vector | null;
  secondsToWander: number;
  rejoining: boolean;
  secondsToAct: number;
  lastToken: number;
  generator: number;
}

export interface SavedAnimal {
  version: number;
  config: AnimalConfig;
  state: AnimalState;
}

export const SAVE_VERSION = 1;

/** Forgives the rounding in sums of time steps. */
export const INSTANT = 1e-9;

/** What Mulberry32 adds to its state for each draw. */
const GENERATOR_STRIDE = 0x6d2b79f5;

export function initialState(seed: number): AnimalState {
  return {
    mode: 'idle',
    reason: 'Has not stepped yet',
    goal: null,
    needs: { hunger: 0, thirst: 0, fatigue: 0 },
    pressing: { hunger: false, thirst: false, fatigue: false },
    serving: null,
    fear: 0,
    threat: null,
    escapeGoal: null,
    home: null,
    wanderGoal: null,
    secondsToWander: 0,
    rejoining: false,
    secondsToAct: 0,
    lastToken: 0,
    generator: seed,
  };
}

export function copyState(state: AnimalState): AnimalState {
  return { ...state, needs: { ...state.needs }, pressing: { ...state.pressing } };
}

/** The sequence of `seededRandom`, with its position kept where a save can reach it. */
export function draw(state: AnimalState): number {
  const value = seededRandom(state.generator)();
  state.generator = (state.generator + GENERATOR_STRIDE) >>> 0;
  return value;
}

export const level = between(0, 1);

export const saveVersion = z.literal(SAVE_VERSION, {
  error: ({ input }) => `is ${JSON.stringify(input)}, but only ${SAVE_VERSION} can be read.`,
});

export const savedAnimal: z.ZodMiniType<SavedAnimal> = fields({
  version: saveVersion,
  config: z.pipe(
    record,
    z.transform((given) => completeConfig(given)),
  ),
  state: fields({
    mode: oneOf(MODES),
    reason: text,
    goal: z.nullable(vector),
    needs: fields({ hunger: level, thirst: level, fatigue: level }),
    pressing: fields({ hunger: flag, thirst: flag, fatigue: flag }),
    serving: z.nullable(oneOf(NEEDS)),
    fear: level,
    threat: z.nullable(fields({ id: text, position: vector, secondsUnseen: nonNegative })),
    escapeGoal: z.nullable(vector),
    home: z.nullable(vector),
    wanderGoal: z.nullable(vector),
    secondsToWander: nonNegative,
    rejoining: flag,
    secondsToAct: nonNegative,
    lastToken: wholeNumber,
    generator: wholeNumber,
  }),
});
