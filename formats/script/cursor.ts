import { didYouMean } from '../../runtime/common/prose.ts';
import type { NameTable } from '../../runtime/controller/names.ts';
import type { Line } from './lines.ts';
import type { TextRange, Token, TokenKind, TokenScanner } from './tokens.ts';

export interface Fault extends TextRange {
  message: string;
}

export class SyntaxFault extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export function fail({ from, to }: TextRange, message: string): never {
  throw new SyntaxFault({ from, to, message });
}

export type NumberRange = readonly [lowest: number, highest: number];

export const INT32: NumberRange = [-(2 ** 31), 2 ** 31 - 1];
export const UINT32: NumberRange = [0, 2 ** 32 - 1];

/** Reads the tokens of one line. Each reader throws a `SyntaxFault` that says what it expected. */
export class Cursor {
  private readonly scanner: TokenScanner;
  private next: Token | undefined;
  private previous: Token | undefined;

  constructor(readonly line: Line) {
    this.scanner = line.scan();
    this.next = this.scanner.next();
  }

  get atEnd(): boolean {
    return this.next === undefined;
  }

  /** The next token, or at the end of the line the last one. */
  get here(): TextRange {
    return this.next ?? this.previous ?? this.line;
  }

  /** From `start` to the end of the last token that was taken. */
  rangeSince(start: TextRange): TextRange {
    return { from: start.from, to: (this.previous ?? start).to };
  }

  peek(): Token | undefined {
    return this.next;
  }

  take(kind: TokenKind): Token | undefined {
    if (this.next?.kind !== kind) return undefined;
    this.previous = this.next;
    this.next = this.scanner.next();
    return this.previous;
  }

  isAtWord(word: string): boolean {
    return this.peek()?.text.toLowerCase() === word.toLowerCase();
  }

  takeWord(word: string): boolean {
    return this.isAtWord(word) && this.take('word') !== undefined;
  }

  expected(what: string): never {
    const token = this.peek();
    if (token?.kind === 'unknown' && token.text.startsWith('"'))
      fail(token, 'This quote is never closed.');
    fail(
      this.here,
      `Expected ${what}${token ? `, but found "${token.text.slice(0, 40)}"` : ' after this'}.`,
    );
  }

  expectWord(word: string): void {
    if (!this.takeWord(word)) this.expected(`"${word}"`);
  }

  expectEnd(): void {
    if (!this.atEnd) this.expected('the end of the line');
  }

  number(what: string, range: NumberRange): number {
    return this.valueOf(this.take('number') ?? this.expected(what), what, range);
  }

  /** A number that may have a fraction. */
  decimal(what: string, range: NumberRange): number {
    const isPercent = this.peek()?.text.endsWith('%');
    const token = isPercent ? undefined : (this.take('number') ?? this.take('decimal'));
    return this.valueOf(token ?? this.expected(what), what, range);
  }

  private valueOf(token: Token, what: string, [lowest, highest]: NumberRange): number {
    const size = Number(token.text.replace(/^-|%$/g, ''));
    const value = token.text.startsWith('-') ? 0 - size : size;
    if (value < lowest || value > highest) {
      fail(token, `${token.text} is out of range: ${what} goes from ${lowest} to ${highest}.`);
    }
    return value;
  }

  /** A bare word or a quoted string. */
  text(what: string): string {
    const token = this.take('word') ?? this.take('string') ?? this.expected(what);
    if (token.kind === 'word') return token.text;
    if (token.text.startsWith('“')) return token.text.slice(1, -1);
    try {
      return JSON.parse(token.text) as string;
    } catch {
      fail(token, 'This string has a bad escape. Write \\\\ for a backslash and \\" for a quote.');
    }
  }

  /** A number, or a name from the table. */
  reference(noun: string, table: NameTable, range: NumberRange): number {
    const what = `${noun === 'action' ? 'an' : 'a'} ${noun}`;
    if (this.peek()?.kind === 'number') return this.number(what, range);
    const place = this.here;
    const name = this.text(what);
    const number = table.numberOf(name);
    if (number !== undefined) return number;
    const known = [...table.entries.values()];
    const spaced = known.find((other) => other.toLowerCase().startsWith(`${name.toLowerCase()} `));
    const hint = spaced
      ? ` A name with a space needs quotes: "${spaced}".`
      : didYouMean(name, known);
    fail(place, `No ${noun} is named "${name}".${hint}`);
  }
}
