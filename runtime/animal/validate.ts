import * as z from 'zod/mini';
import { didYouMean } from '../common/prose.ts';
import { AnimalError } from './model.ts';

// The kit takes its commands from scripts, so every field is checked, and each fault is put in words.

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function mustBe(wanted: string): (issue: { input?: unknown }) => string {
  return ({ input }) =>
    input === undefined
      ? `is missing: it must be ${wanted}.`
      : `must be ${wanted}, not ${describe(input)}.`;
}

function choiceError(options: readonly string[], input: unknown): string {
  const hint = typeof input === 'string' ? didYouMean(input, options) : '';
  return mustBe(`one of ${options.join(', ')}`)({ input }) + hint;
}

const TEXT = { error: mustBe('some text') };
export const text = z.string(TEXT).check(z.regex(/\S/, TEXT));

export const flag = z.boolean({ error: mustBe('true or false') });

export const record = z.looseObject({}, { error: mustBe('an object') });

export function oneOf<const Option extends string>(
  options: readonly Option[],
): z.ZodMiniType<Option> {
  return z.literal(options, { error: ({ input }) => choiceError(options, input) });
}

export function between(min: number, max: number, isWhole = false): z.ZodMiniType<number> {
  const words = { error: mustBe(`a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}`) };
  return (isWhole ? z.int(words) : z.number(words)).check(z.gte(min, words), z.lte(max, words));
}

export const wholeNumber = between(0, Number.MAX_SAFE_INTEGER, true);

const NON_NEGATIVE = { error: mustBe('a number of 0 or more') };
export const nonNegative = z.number(NON_NEGATIVE).check(z.gte(0, NON_NEGATIVE));

/** Far enough below overflow that squared distances stay finite. */
const coordinate = between(-1e15, 1e15);

export const vector = z.pipe(
  z.custom((value) => Array.isArray(value) && value.length === 3, { error: mustBe('[x, y, z]') }),
  z.readonly(z.tuple([coordinate, coordinate, coordinate])),
);

/** A script may write null for what it leaves out. */
export function optional<Value>(
  schema: z.ZodMiniType<Value>,
): z.ZodMiniOptional<z.ZodMiniType<Value | undefined>> {
  return z.optional(
    z.pipe(
      z.nullable(schema),
      z.transform((value) => value ?? undefined),
    ),
  );
}

export function list<Item>(schema: z.ZodMiniType<Item>): z.ZodMiniType<readonly Item[]> {
  return z.array(schema, { error: mustBe('a list') });
}

/** An object with these fields and no others, so that a misspelt one is not silently ignored. */
export function fields<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== 'unrecognized_keys') return mustBe('an object')(issue);
      const [stray = ''] = issue.keys;
      return `has no field "${stray}".${didYouMean(stray, Object.keys(shape))}`;
    },
  });
}

/** A typed copy of an untyped value. Throws an error that names the place of the fault, from `name` down. */
export function validated<Value>(
  schema: z.ZodMiniType<Value>,
  value: unknown,
  name: string,
): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  // A misspelt field is also a missing one, and the spelling is what the user has to hear of.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  throw new AnimalError(
    `${z.core.toDotPath([0, ...(issue?.path ?? [])]).replace('[0]', () => name)} ${issue?.message}`,
  );
}
