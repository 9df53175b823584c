import { groupBy } from '../../../runtime/common/collections.ts';
import { didYouMean } from '../../../runtime/common/prose.ts';
import { coerce } from '../simulation/settings.ts';
import type { Variant } from '../simulation/species.ts';
import { readBehaviors } from './behaviors.ts';
import { VARIANT_KEYS, type KeyContext } from './keys.ts';
import {
  describe,
  isNull,
  lastOfEachKey,
  textOf,
  type Entry,
  type Tree,
  type Warn,
} from './tree.ts';
import { readValue } from './values.ts';

const KNOWN_KEYS = [...VARIANT_KEYS.flatMap(({ path }) => path), 'behaviors'];

/** `model` or `model:weight`. What follows the last colon stays in the name unless it is a number. */
export function splitVariant(text: string): { model: string; weight?: number } {
  const colon = text.lastIndexOf(':');
  const weight = colon < 0 ? undefined : coerce(text.slice(colon + 1), 0);
  return typeof weight === 'number'
    ? { model: text.slice(0, colon).trim(), weight }
    : { model: text.trim() };
}

function fromText(tree: Tree & { kind: 'scalar' }, warn: Warn): Variant | undefined {
  const { line, source } = tree;
  const text = textOf(tree);
  const { model, weight = 1 } = splitVariant(text);
  if (!model) {
    warn(line, 'This variant has no model, so it is skipped.');
    return undefined;
  }
  if (text !== source)
    warn(line, `This variant becomes "${text}". Put ${source} in quotes to keep it as it is.`);
  if (model.includes(':'))
    warn(line, `In the variant "${text}", only a weight can follow a colon, as in fox:3.`);
  if (weight < 0) warn(line, `A weight cannot be below 0, so ${weight} counts as 0.`);
  return { model, weight: Math.max(0, weight), behaviors: [], line };
}

function fromMap(
  line: number,
  entries: ReadonlyMap<string, Entry>,
  context: KeyContext,
  warn: Warn,
): Variant | undefined {
  const values = new Map(
    VARIANT_KEYS.map((key) => {
      const name = key.path.join('.');
      const entry = entries.get(name);
      // Here, unlike in wildSpawn, one biome needs no list.
      const isSingle = key.type === 'list' && entry?.value.kind === 'scalar';
      const readAs = isSingle ? { ...key, type: 'text' as const } : key;
      return [name, readValue(readAs, entry, key.fallback(context), warn)];
    }),
  );
  const [model, weight] = [values.get('model'), values.get('weight')];
  if (typeof model !== 'string' || !model.trim()) {
    warn(line, `This variant has no "model", so it is skipped.${missingModelHint(entries)}`);
    return undefined;
  }
  for (const { key, line } of entries.values())
    if (!KNOWN_KEYS.includes(key))
      warn(line, `A variant has no key "${key}".${didYouMean(key, KNOWN_KEYS)}`);

  const listed = entries.get('behaviors');
  if (listed && listed.value.kind !== 'list' && !isNull(listed.value))
    warn(
      listed.line,
      `"behaviors" needs a list but is ${describe(listed.value)}, so it is ignored.`,
    );
  return {
    model: model.trim(),
    weight: typeof weight === 'number' ? weight : 1,
    babyModel: values.get('babyModel')?.toString().trim() || undefined,
    behaviors: listed?.value.kind === 'list' ? readBehaviors(listed.value.items, warn) : [],
    line,
  };
}

function missingModelHint(entries: ReadonlyMap<string, Entry>): string {
  const [first] = entries.values();
  if (!first || KNOWN_KEYS.includes(first.key)) return '';
  return typeof coerce(textOf(first.value), 0) === 'number' && entries.size === 1
    ? ` For a model and its weight, leave out the space: ${first.key}:${textOf(first.value)}.`
    : didYouMean(first.key, ['model']);
}

/** Undefined if the plugin skips the item. */
export function readVariant(item: Tree, context: KeyContext, warn: Warn): Variant | undefined {
  if (item.kind === 'map')
    return fromMap(item.line, lastOfEachKey(item.entries, warn), context, warn);
  if (item.kind === 'scalar' && !isNull(item)) return fromText(item, warn);
  warn(item.line, `This variant is ${describe(item)} and not a model, so it is skipped.`);
  return undefined;
}

export function readVariants(entry: Entry | undefined, context: KeyContext, warn: Warn): Variant[] {
  if (!entry || isNull(entry.value)) return [];
  if (entry.value.kind !== 'list') {
    warn(entry.line, `"variants" needs a list but is ${describe(entry.value)}, so it is ignored.`);
    return [];
  }
  const variants = entry.value.items.flatMap((item) => readVariant(item, context, warn) ?? []);
  for (const [model, [first, ...repeats]] of groupBy(variants, (variant) => variant.model))
    for (const { line } of repeats)
      warn(
        line,
        `The variant "${model}" is already listed, on line ${first?.line}, and Segue can run only that one. To make it more common, raise its weight.`,
      );
  if (variants.length > 0 && variants.every(({ weight }) => weight === 0))
    warn(entry.line, 'No variant has a weight above 0, so pets wear the species’ own model.');
  return variants;
}
