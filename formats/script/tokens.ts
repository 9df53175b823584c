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
  indent: number;
  tokens: Token[];
  comment: string | null;
}

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/u;

/** Tried in this order. `190-193` is a range, never 190 and minus 193. */
export const TOKEN_PATTERNS = {
  comment: /(?:#|\/\/|;)[^\n]*/u,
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

/** Splits text into lines of tokens, leaving out the blank ones. */
export function tokenize(text: string): Line[] {
  const lines: Line[] = [];
  anyToken ??= new RegExp(KINDS.map((kind) => `(${TOKEN_PATTERNS[kind].source})`).join('|'), 'gu');
  let from = 0;
  for (const content of text.split('\n')) {
    const margin = content.slice(0, content.length - content.trimStart().length);
    const indent = margin.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length;
    const line: Line = { from, to: from + content.length, indent, tokens: [], comment: null };
    for (const match of content.matchAll(anyToken)) {
      const kind = KINDS[match.indexOf(match[0], 1) - 1] ?? 'unknown';
      const start = from + match.index;
      if (kind === 'comment') line.comment = match[0].replace(/^(#|\/\/|;) ?/, '').trimEnd();
      else line.tokens.push({ kind, text: match[0], from: start, to: start + match[0].length });
    }
    if (line.tokens.length > 0 || line.comment !== null) lines.push(line);
    from += content.length + 1;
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
