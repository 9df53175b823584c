/** Caches a function of one immutable object for as long as that object lives. */
export function memoize<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as Value;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

export function getOrCreate<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  create: () => Value,
): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The item with the highest score, and of several the first. */
export function bestBy<Item>(
  items: readonly Item[],
  score: (item: Item) => number,
): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((best, next) => Math.max(best, next), -Infinity))];
}

/** 0 for no values. */
export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

/** 0 for no values. */
export function median(values: readonly number[]): number {
  return values.toSorted(ascending)[values.length >> 1] ?? 0;
}

export function ascending(one: number, other: number): number {
  return one - other;
}

/** The numbers from `first` to `last`, both included, counting down if need be. */
export function numbersBetween(first: number, last: number): number[] {
  const direction = last < first ? -1 : 1;
  return Array.from(
    { length: Math.abs(last - first) + 1 },
    (_, index) => first + index * direction,
  );
}

/** How many items at the start of a sorted list pass `test`. */
export function countLeading<Item>(sorted: ArrayLike<Item>, test: (item: Item) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(sorted[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function sameItems<Item>(one: ArrayLike<Item>, other: ArrayLike<Item>): boolean {
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}

function sortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** The same text for the same data, whatever the order of its keys. An undefined key counts as absent. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, sortedKeys);
}

export function sameData(one: unknown, other: unknown): boolean {
  return one === other || canonicalJson(one) === canonicalJson(other);
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}

/** A list that grew by `push` has room for 16 more, which adds up where thousands are kept. */
export function fitted<Item>(items: readonly Item[]): Item[] {
  return items.slice();
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function mapValues<Value, Mapped>(
  record: Readonly<Record<string, Value>>,
  change: (value: Value, key: string) => Mapped,
): Record<string, Mapped> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value, key)]),
  );
}

export function filterKeys<Value>(
  record: Readonly<Record<string, Value>>,
  keeps: (key: string) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keeps(key)));
}

export function withoutUndefined<Value extends object>(value: Value): Value {
  return Object.fromEntries(
    Object.entries(value).filter(([, item]) => item !== undefined),
  ) as Value;
}

/** For a function that runs on every frame and mostly has nothing to return, so that it need not make a list. */
export const NOTHING: readonly never[] = [];
