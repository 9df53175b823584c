import { z } from 'zod';
import { variableFault } from '../../engine/behavior/edits.ts';
import { LIMITS } from '../../engine/limits.ts';
import { ACTION_KINDS, MODES } from '../../runtime/animal/model.ts';
import type { AnimalNeeds, Behavior, Scenario } from '../../runtime/behavior/model.ts';
import { THINGS } from '../../runtime/behavior/world.ts';
import { isRecord } from '../../runtime/common/collections.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import type { SourceFile } from '../binary.ts';
import { lengthWithin, readJson } from '../json.ts';

// Only shapes are checked here. A wrong name or condition opens, and is listed as a problem.

const action = z.int().nonnegative();
const name = z.string().check(lengthWithin(1, Infinity, 'expected a name'));
const point = z.tuple([z.number(), z.number()]);
const value = z.union([z.number(), z.boolean()], 'expected a number, true or false');
const speed = z.number().nonnegative();
const expression = z.union(
  [z.string(), value.transform(String)],
  'expected an expression, as text',
);

const movement = z.discriminatedUnion('kind', [
  z.looseObject({ kind: z.literal('wander'), speed }),
  z.looseObject({ kind: z.enum(['goTo', 'fleeFrom']), thing: z.enum(THINGS), speed }),
]);
const doings = {
  movement: movement.optional(),
  sets: z.array(z.looseObject({ variable: name, to: expression })).optional(),
};

const pushRule = z.looseObject({
  when: z.enum(['enter', 'idle']),
  interrupt: z.boolean().optional(),
  choices: z.array(
    z.looseObject({
      action,
      if: expression.optional(),
      weight: z.number().nonnegative().optional(),
      layered: action.optional(),
    }),
  ),
});

const machine = z.looseObject({
  kind: z.literal('machine'),
  anyPosition: point.default([-240, 0]),
  states: z.array(
    z.looseObject({
      name,
      global: z.boolean().optional(),
      enters: name.optional(),
      position: point.default([0, 0]),
      pushes: z.array(pushRule).default([]),
      ...doings,
    }),
  ),
  transitions: z
    .array(z.looseObject({ from: name.nullable(), to: name, if: expression.default('') }))
    .default([]),
});

const chain = z.looseObject({
  kind: z.literal('chain'),
  active: name,
  waitAction: action.optional(),
  chains: z.array(
    z.looseObject({
      name,
      extends: name.optional(),
      order: z.array(name).optional(),
      entries: z.array(
        z.looseObject({
          name,
          if: expression.default(''),
          action,
          delay: expression.default('0'),
          ...doings,
        }),
      ),
    }),
  ),
});

const needs = z.looseObject({
  kind: z.literal('needs'),
  preset: z.string().regex(/\S/, 'a preset needs a name'),
  config: z.custom<AnimalNeeds['config']>(isRecord, 'expected an object of settings').default({}),
  modes: z.partialRecord(z.enum(MODES), action.optional()).default({}),
  deeds: z
    .partialRecord(
      z.enum(ACTION_KINDS),
      z.looseObject({ action, confirmOn: z.union([z.int(), name]).optional() }).optional(),
    )
    .default({}),
});

const headcount = z.int().min(1).max(LIMITS.creatures);

const scenario = z.looseObject({
  name: name.default('scenario'),
  seed: z.int().default(DEFAULT_SEED),
  changes: z.array(
    z.looseObject({
      tick: z.int().nonnegative(),
      set: name,
      to: z.union([value, point, z.null()], 'expected a number, true, false, [x, y] or null'),
      of: z.int().nonnegative().optional(),
    }),
  ),
  count: headcount.optional(),
  guests: z
    .array(
      z.looseObject({ file: z.string().min(1), count: headcount, hunts: z.boolean().optional() }),
    )
    .optional(),
});

const variables = z.record(z.string(), value).superRefine((record, context) => {
  for (const key of Object.keys(record)) {
    const message = variableFault(key);
    if (message) context.addIssue({ code: 'custom', path: [key], message });
  }
});

export const scenarioSchema: z.ZodType<Scenario, unknown> = scenario;

export const behaviorSchema: z.ZodType<Behavior, unknown> = z.looseObject({
  variables: variables.default({}),
  triggers: z.array(name).optional(),
  brain: z.discriminatedUnion('kind', [machine, chain, needs]),
  scenarios: z.array(scenario).default([]),
});

/** A scenario in a file of its own has the shape that it has in a project. */
export function readScenario(file: SourceFile): Scenario {
  return readJson(file, scenario);
}
