import { didYouMean } from '../../../runtime/common/prose.ts';
import type { SettingValue } from '../simulation/settings.ts';
import type { SpeciesKey } from './keys.ts';
import { resolvePlain } from './scalars.ts';
import { describe, isNull, textOf, type Entry, type Tree, type Warn } from './tree.ts';

/** Reads the value of one key as Bukkit's getters do. Undefined means that the default applies. */
class ValueReader {
  private readonly name: string;

  constructor(
    private readonly key: SpeciesKey,
    private readonly fallback: SettingValue | undefined,
    private readonly warn: (text: string) => void,
  ) {
    this.name = `"${key.path.join('.')}"`;
  }

  read(tree: Tree): SettingValue | undefined {
    switch (this.key.type) {
      case 'boolean':
        return tree.kind === 'scalar' && typeof tree.value === 'boolean'
          ? tree.value
          : this.refuse(tree, 'true or false', quotesHint(tree, 'boolean'));
      case 'number':
      case 'integer':
        return this.number(tree);
      case 'text':
        return this.text(tree);
      case 'choice':
        return this.option(tree, this.outcome);
      case 'list':
        return this.list(tree);
    }
  }

  private get outcome(): string {
    const { fallback } = this;
    if (fallback === undefined || typeof fallback === 'object') return 'it is ignored';
    return `the default ${typeof fallback === 'number' ? Number(fallback.toFixed(4)) : fallback} applies`;
  }

  private refuse(tree: Tree, wanted: string, hint = '', outcome = this.outcome): undefined {
    this.warn(`${this.name} needs ${wanted} but is ${describe(tree)}, so ${outcome}.${hint}`);
    return undefined;
  }

  private number(tree: Tree): number | undefined {
    if (tree.kind !== 'scalar' || typeof tree.value !== 'number' || !Number.isFinite(tree.value))
      return this.refuse(tree, 'a number', quotesHint(tree, 'number') || commaHint(tree));
    const { value, source } = tree;
    const { type, min = -Infinity, max = Infinity } = this.key;
    if (/^[-+]?0\d+$|:/.test(source) && value !== Number(source))
      this.warn(
        `${this.name} is ${value}: YAML reads ${source} in base ${source.includes(':') ? 60 : 8}.`,
      );
    const whole = type === 'integer' ? Math.trunc(value) : value;
    const held = Math.min(max, Math.max(min, whole));
    if (held !== whole)
      this.warn(
        `${this.name} cannot be ${whole < min ? 'below' : 'above'} ${held}, so ${source} counts as ${held}.`,
      );
    else if (whole !== value)
      this.warn(`${this.name} needs a whole number, so ${source} counts as ${whole}.`);
    return held;
  }

  private text(tree: Tree, outcome = this.outcome): string | undefined {
    if (tree.kind !== 'scalar' || typeof tree.value === 'object')
      return this.refuse(tree, 'text', ' If it is meant as text, put it in quotes.', outcome);
    const text = textOf(tree);
    if (text !== tree.source)
      this.warn(
        `${this.name} becomes "${text}". Put ${tree.source} in quotes to keep it as it is.`,
      );
    return text;
  }

  private option(tree: Tree, outcome: string): string | undefined {
    const { options = [] } = this.key;
    const typed = textOf(tree).toUpperCase();
    if (options.includes(typed)) return typed;
    return this.refuse(tree, `one of ${options.join(', ')}`, didYouMean(typed, options), outcome);
  }

  private list(tree: Tree): string[] | undefined {
    if (tree.kind !== 'list') return this.refuse(tree, 'a list', ' Write it as [one, another].');
    const outcome = 'that item counts for nothing';
    return tree.items.flatMap(
      (item) => (this.key.options ? this.option(item, outcome) : this.text(item, outcome)) ?? [],
    );
  }
}

function quotesHint(tree: Tree, type: 'number' | 'boolean'): string {
  const isText = tree.kind === 'scalar' && typeof tree.value === 'string';
  return isText && typeof resolvePlain(tree.source) === type ? ' Remove the quotes.' : '';
}

function commaHint(tree: Tree): string {
  return /^-?\d+,\d+$/.test(textOf(tree)) ? ' A number has a decimal point, and no comma.' : '';
}

/** The value that the plugin would use, if the entry gives it one. */
export function readValue(
  key: SpeciesKey,
  entry: Entry | undefined,
  fallback: SettingValue | undefined,
  warn: Warn,
): SettingValue | undefined {
  if (!entry || isNull(entry.value)) return undefined;
  return new ValueReader(key, fallback, (text) => warn(entry.line, text)).read(entry.value);
}
