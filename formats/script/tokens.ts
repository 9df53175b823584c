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

export const COMMENT_MARK = /#|\/\/|;/.source;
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

/** Finds the tokens of one line as they are asked for, since all of them take thirty times its size. */
export class TokenScanner {
  /** The line's comment, once the tokens before it have been read. */
  comment: string | null = null;
  private position = 0;

  /** `offset` is where the line starts in the whole text. */
  constructor(
    private readonly content: string,
    private readonly offset: number,
  ) {}

  next(): Token | undefined {
    if (this.position >= this.content.length) return undefined;
    anyToken ??= new RegExp(
      KINDS.map((kind) => `(${TOKEN_PATTERNS[kind].source})`).join('|'),
      'gu',
    );
    anyToken.lastIndex = this.position;
    const match = anyToken.exec(this.content);
    this.position = match ? anyToken.lastIndex : this.content.length;
    if (!match) return undefined;
    const text = match[0];
    const kind = KINDS[match.indexOf(text, 1) - 1] ?? 'unknown';
    const from = this.offset + match.index;
    if (kind !== 'comment') return { kind, text, from, to: from + text.length };
    this.comment = text.replace(MARK_AND_SPACE, '').trimEnd();
    return undefined;
  }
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
