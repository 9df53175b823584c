import type { Dice } from '../dice.ts';
import type { Mutation } from '../target.ts';
import { mutateBytes } from './bytes.ts';

// prettier-ignore
export const NUMBERS = [
  0, 1, -1, 2, 3, 0.5, -0.5, 1e-9, 5e-324, 64, 65, 255, 256, 999, 9999, 32_767, -32_768, 65_535,
  65_536, 1e6, 2 ** 31 - 1, -(2 ** 31), 2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1, 1e21, 1e308, -1e308,
];

// prettier-ignore
export const ODD_WORDS = [
  '', ' ', '__proto__', 'constructor', 'toString', 'length', 'null', 'true', '1e999', '0x10', '-0',
  '\0', '\n', '\r', '\t', '\u00a0', '\u2028', '\ufeff', 'é', 'İ', '😀', '"', "'", '\\', '../x', '$&',
  '(', ')', '[', ']', '{', '}', ',', ':', '#', '-', '.', '*', '%',
];

const TOKEN = /\d+(?:\.\d+)?|[\p{L}_]\w*|\s+|[^]/gu;
const NESTS = ['()', '[]', '{}'];

/** Now and then enough to pass a limit of depth, or to show work that grows with the square. */
const repeats = (dice: Dice): number =>
  dice.oneIn(60) ? dice.pick([70, 250, 250, 3000]) : 2 + dice.below(2);

function changeLines(text: string, dice: Dice): string {
  const lines = text.split('\n');
  const [at, other] = [dice.below(lines.length), dice.pick(lines)];
  const line = lines[at].slice(0, 200);
  const stairs = (): string[] =>
    Array.from({ length: Math.min(repeats(dice), 250) }, (_, step) => '  '.repeat(step) + line);
  const replacement = dice.pick([
    () => [],
    () => [other],
    () => [line, other],
    () => [`  ${line}`],
    () => [line.replace(/^ {1,2}/, '')],
    () => Array<string>(repeats(dice)).fill(line),
    stairs,
  ])();
  return lines.toSpliced(at, 1, ...replacement).join('\n');
}

function changeToken(text: string, dice: Dice, words: readonly string[]): string {
  const tokens: string[] = text.match(TOKEN) ?? [''];
  const placeOf = (kind: RegExp): number => {
    let at = dice.below(tokens.length);
    for (let tries = 0; tries < 40 && !kind.test(tokens[at]); tries++)
      at = dice.below(tokens.length);
    return at;
  };
  const put = (kind: RegExp, change: (token: string, at: number) => string) => (): void => {
    const at = placeOf(kind);
    tokens[at] = change(tokens[at], at);
  };
  const [number, word, any] = [/^\d/, /^[a-z]/i, /\S/];
  dice.pick([
    put(number, () => String(dice.pick(NUMBERS))),
    put(number, () => String(dice.pick(NUMBERS))),
    put(number, () => tokens[placeOf(number)]),
    put(word, () => tokens[placeOf(word)]),
    put(/^\w/, () => dice.pick(words)),
    put(/^\w/, () => dice.pick(ODD_WORDS)),
    put(/\s/, (space) => space + dice.pick(words) + space),
    put(any, (token) => token + dice.pick(dice.oneIn(2) ? words : ODD_WORDS)),
    put(any, () => ''),
    put(any, (_, at) =>
      tokens
        .slice(at, at + 1 + dice.below(4))
        .join('')
        .slice(0, 40)
        .repeat(repeats(dice)),
    ),
    put(/^\w/, (token) => {
      const [[open, close], times] = [dice.pick(NESTS), repeats(dice)];
      return open.repeat(times) + token + close.repeat(times);
    }),
  ])();
  return tokens.join('');
}

export function changeText(text: string, dice: Dice, words: readonly string[]): string {
  return text.includes('\n') && dice.oneIn(4)
    ? changeLines(text, dice)
    : changeToken(text, dice, words);
}

/** `words` are pieces of the format's own syntax, for what its seeds do not show. */
export function mutateText(words: readonly string[]): Mutation {
  return (bytes, dice) =>
    dice.oneIn(25)
      ? mutateBytes(bytes, dice)
      : Buffer.from(changeText(bytes.toString(), dice, words));
}
