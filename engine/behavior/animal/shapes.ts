import { didYouMean } from '../../prose.ts';
import { AnimalError, type Vector } from './model.ts';

/** Returns a typed copy of an untyped value, or throws an error that names its `path`. */
export type Shape<Value> = (value: unknown, path: string) => Value;

interface Bounds {
  min: number;
  max: number;
  whole?: boolean;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function withoutUndefined(value: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined));
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isRecord(value) ? 'an object' : String(value);
}

function mustBe(wanted: string, value: unknown): string {
  return value === undefined
    ? `is missing: it must be ${wanted}.`
    : `must be ${wanted}, not ${describe(value)}.`;
}

export function textFault(value: unknown): string | null {
  return typeof value === 'string' && value.trim() !== '' ? null : mustBe('some text', value);
}

export function choiceFault(value: unknown, options: readonly string[]): string | null {
  if (options.some((option) => option === value)) return null;
  const hint = typeof value === 'string' ? didYouMean(value, options) : '';
  return mustBe(`one of ${options.join(', ')}`, value) + hint;
}

export function numberFault(value: unknown, { min, max, whole }: Bounds): string | null {
  const isInBounds = typeof value === 'number' && value >= min && value <= max;
  if (isInBounds && (!whole || Number.isInteger(value))) return null;
  return mustBe(`a ${whole ? 'whole ' : ''}number from ${min} to ${max}`, value);
}

function checked<Value>(faultOf: (value: unknown) => string | null): Shape<Value> {
  return (value, path) => {
    const fault = faultOf(value);
    if (fault) throw new AnimalError(`${path} ${fault}`);
    return value as Value;
  };
}

export const text = checked<string>(textFault);

export const flag = checked<boolean>((value) =>
  typeof value === 'boolean' ? null : mustBe('true or false', value),
);

/** Any object, not copied. */
export const record = checked<Record<string, unknown>>((value) =>
  isRecord(value) ? null : mustBe('an object', value),
);

const anyList = checked<unknown[]>((value) =>
  Array.isArray(value) ? null : mustBe('a list', value),
);

export function oneOf<const Option extends string>(options: readonly Option[]): Shape<Option> {
  return checked((value) => choiceFault(value, options));
}

export function between(min: number, max: number): Shape<number> {
  return checked((value) => numberFault(value, { min, max }));
}

export const wholeNumber = checked<number>((value) =>
  numberFault(value, { min: 0, max: Number.MAX_SAFE_INTEGER, whole: true }),
);

export const nonNegative = checked<number>((value) =>
  Number.isFinite(value) && (value as number) >= 0 ? null : mustBe('a number of 0 or more', value),
);

/** Far enough below overflow that squared distances stay finite. */
const coordinate = between(-1e15, 1e15);

export const vector: Shape<Vector> = (value, path) => {
  if (!Array.isArray(value) || value.length !== 3) {
    throw new AnimalError(`${path} ${mustBe('[x, y, z]', value)}`);
  }
  const axis = (index: number): number => coordinate(value[index], `${path}[${index}]`);
  return [axis(0), axis(1), axis(2)];
};

export function optional<Value>(shape: Shape<Value>): Shape<Value | undefined> {
  return (value, path) => (value === undefined || value === null ? undefined : shape(value, path));
}

export function nullable<Value>(shape: Shape<Value>): Shape<Value | null> {
  return (value, path) => (value === null ? null : shape(value, path));
}

export function list<Item>(shape: Shape<Item>): Shape<Item[]> {
  return (value, path) =>
    Array.from(anyList(value, path), (item, index) => shape(item, `${path}[${index}]`));
}

/** An object with these fields and no others, so that a misspelt one is not silently ignored. */
export function fields<Value>(shapes: {
  [Key in keyof Required<Value>]: Shape<Value[Key]>;
}): Shape<Value> {
  const entries = Object.entries<Shape<unknown>>(shapes);
  const known = Object.keys(shapes);
  return (value, path) => {
    const given = record(value, path);
    const stray = Object.keys(given).find((key) => !known.includes(key));
    if (stray !== undefined) {
      throw new AnimalError(`${path} has no field "${stray}".${didYouMean(stray, known)}`);
    }
    const copy: Record<string, unknown> = {};
    for (const [key, shape] of entries) {
      const item = shape(given[key], `${path}.${key}`);
      if (item !== undefined) copy[key] = item;
    }
    return copy as Value;
  };
}
