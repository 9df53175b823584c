/** SnakeYAML makes a date of `2024-01-31`, which fits no key and no setting. */
export interface DateValue {
  date: string;
}

export type ScalarValue = string | number | boolean | null | DateValue;

// The yaml package's own 1.1 schema differs from SnakeYAML: it takes y and n for booleans, and
// "09", "e3" and "." for numbers.
const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const DATE =
  /^\d{4}-(\d\d-\d\d|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?)$/;
const NUMBER_FORMS: readonly [RegExp, (digits: string) => number][] = [
  [/^(0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0|[1-9][\d_]*)$/, Number],
  [/^0_*[0-7][0-7_]*$/, (digits) => parseInt(digits, 8)],
  [/^((\d[\d_]*\.[\d_]*|\._*\d[\d_]*)([eE][-+]?\d+)?|\d[\d_]*[eE][-+]?\d+)$/, Number],
  [
    /^([1-9][\d_]*(:[0-5]?\d)+|\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/,
    (digits) => digits.split(':').reduce((sum, part) => sum * 60 + Number(part), 0),
  ],
  [/^\.(inf|Inf|INF)$/, () => Infinity],
];

/** What unquoted text means to the plugin. */
export function resolvePlain(source: string): ScalarValue {
  if (NULL.test(source)) return null;
  if (TRUE.test(source) || FALSE.test(source)) return TRUE.test(source);
  if (DATE.test(source)) return { date: source };
  if (/^\.(nan|NaN|NAN)$/.test(source)) return NaN;
  const unsigned = source.replace(/^[-+]/, '');
  const size = NUMBER_FORMS.find(([form]) => form.test(unsigned))?.[1](unsigned.replace(/_/g, ''));
  if (size === undefined) return source;
  return source.startsWith('-') ? 0 - size : size;
}

/** Control characters, which YAML refuses, and the line breaks that only YAML 1.1 knows. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/gu;

function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Bare only if it is text in any position, and to any YAML reader. */
function canBeBare(text: string): boolean {
  return (
    /^[\p{L}_]([\p{L}\p{N}_./ -]|:(?=\w))*$/u.test(text) &&
    !/ $|^([yn]|e[-+]?\d+)$/i.test(text) &&
    resolvePlain(text) === text
  );
}

function writeNumber(value: number): string {
  if (Number.isNaN(value)) return '.nan';
  if (!Number.isFinite(value)) return value < 0 ? '-.inf' : '.inf';
  // Strict YAML 1.1 wants a point before an exponent.
  return String(value).replace(/^(-?\d+)e/, '$1.0e');
}

export type Quote = '"' | "'";

/** Always on one line. Text takes the wished quotes where they can hold it. */
export function writeScalar(value: ScalarValue, quote?: Quote): string {
  if (typeof value === 'number') return writeNumber(value);
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'object') return value.date;
  if (quote === "'" && value.search(UNPRINTABLE) < 0) return `'${value.replace(/'/g, "''")}'`;
  return !quote && canBeBare(value) ? value : doubleQuoted(value);
}
