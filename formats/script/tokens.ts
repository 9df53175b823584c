export type TokenKind =
  'word' | 'number' | 'decimal' | 'string' | 'range' | 'open' | 'close' | 'unknown';

/** A stretch of the whole text, by character offsets. */
export interface TextRange {
  from: number;
  to: number;
}

export interface Token extends TextRange {
  kind: TokenKind;
  text: string;
}

export interface Line extends TextRange {
  readonly indent: number;
  /** False for a line with just a comment. */
  readonly hasTokens: boolean;
  readonly tokens: Token[];
  readonly comment: string | null;
}

const COMMENT_MARK = /#|\/\/|;/.source;
const MARK_AND_SPACE = new RegExp(`^(?:${COMMENT_MARK}) ?`);
const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/u;

/** Tried in this order. `190-193` is a range, never 190 and minus 193. */
export const TOKEN_PATTERNS = {
  comment: new RegExp(`(?:${COMMENT_MARK})[^\\n]*`, 'u'),
  string: /"[^"\\]*(?:\\.[^"\\]*)*"|“[^“”]*”/u,
  range: /\.{2,3}|[–…]|(?<=\d)-(?=\d)/u,
  number: /-?(?:0[xX][\da-fA-F]+|\d+)(?![\p{L}\p{N}_]|\.\d)%?/u,
  decimal: /-?\d*\.\d+(?![\p{L}\p{N}_])/u,
  word: WORD,
  open: /\(/u,
  close: /\)/u,
  unknown: /[^\s,]+/u,
};

const KINDS = Object.keys(TOKEN_PATTERNS) as (keyof typeof TOKEN_PATTERNS)[];
/** Made on first use, as Unicode's classes of letters take milliseconds to set up. */
let anyToken: RegExp | undefined;
const TAB_WIDTH = 4;

type Scanned = Pick<Line, 'tokens' | 'comment'>;

/** Keeps the tokens of one line at a time, since all of a file's take thirty times its size. */
class Scanner {
  private latest: { line: Line; scanned: Scanned } | null = null;

  constructor(private readonly text: string) {}

  scan(line: Line): Scanned {
    if (this.latest?.line === line) return this.latest.scanned;
    anyToken ??= new RegExp(
      KINDS.map((kind) => `(${TOKEN_PATTERNS[kind].source})`).join('|'),
      'gu',
    );
    const tokens: Token[] = [];
    let comment: string | null = null;
    for (const match of this.text.slice(line.from, line.to).matchAll(anyToken)) {
      const kind = KINDS[match.indexOf(match[0], 1) - 1] ?? 'unknown';
      const from = line.from + match.index;
      if (kind === 'comment') comment = match[0].replace(MARK_AND_SPACE, '').trimEnd();
      else tokens.push({ kind, text: match[0], from, to: from + match[0].length });
    }
    this.latest = { line, scanned: { tokens, comment } };
    return this.latest.scanned;
  }
}

class ScannedLine implements Line {
  constructor(
    private readonly scanner: Scanner,
    readonly from: number,
    readonly to: number,
    readonly indent: number,
    readonly hasTokens: boolean,
  ) {}

  get tokens(): Token[] {
    return this.scanner.scan(this).tokens;
  }

  get comment(): string | null {
    return this.scanner.scan(this).comment;
  }
}

/** The first thing on a line, and whether that starts a comment. */
const LINE_START = new RegExp(`(${COMMENT_MARK})|[^\\s,]`);

/** Splits text into lines of tokens, leaving out the blank ones. */
export function tokenize(text: string): Line[] {
  const scanner = new Scanner(text);
  const lines: Line[] = [];
  for (let from = 0, to; from < text.length; from = to + 1) {
    to = text.indexOf('\n', from);
    if (to < 0) to = text.length;
    const content = text.slice(from, to);
    const start = LINE_START.exec(content);
    if (!start) continue;
    const margin = content.slice(0, content.length - content.trimStart().length);
    const indent = margin.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length;
    lines.push(new ScannedLine(scanner, from, to, indent, start[1] === undefined));
  }
  return lines;
}

const RESERVED = /^(rand2|from|to|flagged|aligned|unclosed)$/i;

/** A name as the language spells it: bare if it is one plain word, in quotes otherwise. */
export function quoteName(name: string): string {
  // The first test spares most files the second's setting up.
  const isWord = /^[a-z_]\w*$/i.test(name) || WORD.exec(name)?.[0] === name;
  return isWord && !RESERVED.test(name) ? name : quoteText(name);
}

export function quoteText(text: string): string {
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
