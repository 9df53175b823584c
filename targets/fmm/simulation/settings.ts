import { didYouMean } from '../../../runtime/common/prose.ts';
import type { GivenSetting } from './species.ts';

export type SettingValue = number | boolean | string | readonly string[];

export type Settings = ReadonlyMap<string, SettingValue>;

export function describeType(value: SettingValue): string {
  if (typeof value === 'object') return 'a list of text';
  return typeof value === 'number'
    ? 'a number'
    : typeof value === 'string'
      ? 'text'
      : 'true or false';
}

const NUMERIC = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/** A value in the type of a setting's default, as the plugin converts it. Undefined if it will not. */
export function coerce(value: unknown, like: SettingValue): SettingValue | undefined {
  const isText = typeof value === 'string';
  if (typeof like === 'number') {
    const number = isText && NUMERIC.test(value) ? Number(value) : value;
    return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
  }
  if (typeof like === 'boolean') {
    if (isText && /^(true|false)$/i.test(value.trim()))
      return value.trim().toLowerCase() === 'true';
    return typeof value === 'boolean' ? value : undefined;
  }
  if (typeof like === 'string')
    return isText || typeof value === 'number' || typeof value === 'boolean'
      ? String(value)
      : undefined;
  if (isText) return /^[^\s,]+$/.test(value) ? [value] : undefined;
  return Array.isArray(value) && value.every((item) => typeof item === 'string')
    ? value
    : undefined;
}

/** The defaults with a pet file's values on top. One that is wrong leaves its default. */
export function applySettings(
  defaults: Settings,
  given: ReadonlyMap<string, GivenSetting>,
  complain: (line: number, text: string) => void,
): Settings {
  const settings = new Map(defaults);
  for (const [name, { value, line }] of given) {
    const like = defaults.get(name);
    const fitted = like === undefined ? undefined : coerce(value, like);
    if (fitted !== undefined) settings.set(name, fitted);
    else if (like === undefined)
      complain(line, `has no setting "${name}".${didYouMean(name, [...defaults.keys()])}`);
    else
      complain(
        line,
        `needs ${describeType(like)} for ${name}, so the default ${JSON.stringify(like)} stays.`,
      );
  }
  return settings;
}
