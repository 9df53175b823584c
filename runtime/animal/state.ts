import * as z from 'zod/mini';
import { seededRandom } from '../common/random.ts';
import { MODES, NEEDS } from './model.ts';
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

export const savedAnimal = fields({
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
    /** Needs that reached their threshold and are not satisfied yet. */
    pressing: fields({ hunger: flag, thirst: flag, fatigue: flag }),
    /** The need that it is seeing to. */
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

export type SavedAnimal = z.infer<typeof savedAnimal>;
/** All that an animal carries from one step to the next, but for a pending action. */
export type AnimalState = SavedAnimal['state'];
export type ThreatMemory = Readonly<NonNullable<AnimalState['threat']>>;
