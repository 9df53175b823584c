export interface Token {
  kind: 'name' | 'keyword' | 'number' | 'string' | 'comment' | 'symbol';
  text: string;
  from: number;
  to: number;
  /** Counted from 1. */
  line: number;
  /** A string or long comment that lacks its end. */
  isOpen: boolean;
}

export const KEYWORDS: readonly string[] =
  `and break do else elseif end false for function goto if in
  local nil not or repeat return then true until while`.split(/\s+/);

const LONG_OPENING = /(--)?\[(=*)\[/y;
const SHORT_TOKEN =
  /(--[^\r\n]*)|([a-z_]\w*)|(0x(?:p[+-]|[\w.])*|\.?\d(?:e[+-]|[\w.])*)|\.{1,3}|::|[=~<>]=|\/\/|<<|>>|[^]/iy;
const ESCAPE = /\\(?:z\s*|\r\n|[^]|$)/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

type Scan = Pick<Token, 'kind' | 'to' | 'isOpen'>;

function scanQuoted(text: string, from: number): Scan {
  let at = from + 1;
  while (at < text.length && ![text[from], '\n', '\r'].includes(text[at]))
    at += matchAt(ESCAPE, text, at)?.[0].length ?? 1;
  const isOpen = text[at] !== text[from];
  return { kind: 'string', to: isOpen ? at : at + 1, isOpen };
}

function scan(text: string, from: number): Scan {
  if (text[from] === '"' || text[from] === "'") return scanQuoted(text, from);
  const long = matchAt(LONG_OPENING, text, from);
  if (long) {
    const closing = `]${long[2]}]`;
    const end = text.indexOf(closing, from + long[0].length);
    const to = end < 0 ? text.length : end + closing.length;
    return { kind: long[1] ? 'comment' : 'string', to, isOpen: end < 0 };
  }
  const [all = ' ', comment, word, number] = matchAt(SHORT_TOKEN, text, from) ?? [];
  const wordKind = KEYWORDS.includes(all) ? 'keyword' : 'name';
  const kind = comment ? 'comment' : word ? wordKind : number ? 'number' : 'symbol';
  return { kind, to: from + all.length, isOpen: false };
}

/** Splits any text, however broken, as Lua 5.4 would. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let from = 0, line = 1; from < text.length;) {
    const char = text.charAt(from);
    if (/\s/.test(char)) {
      if (char === '\n') line++;
      from++;
      continue;
    }
    const { kind, to, isOpen } = scan(text, from);
    const token = { kind, text: text.slice(from, to), from, to, line, isOpen };
    tokens.push(token);
    if (kind === 'string' || kind === 'comment') line += token.text.split('\n').length - 1;
    from = to;
  }
  return tokens;
}

const ESCAPED: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** What a string literal says. Null if it spells out bytes beyond ASCII. */
export function textOfLiteral(raw: string): string | null {
  const long = /^\[(=*)\[(?:\r?\n)?([^]*)\]\1\]$/.exec(raw);
  if (long) return long[2] ?? '';
  let isKnown = true;
  const text = raw.slice(1, -1).replace(/\\(z\s*|\d{1,3}|x..|[^])/g, (_, escape: string) => {
    if (escape.startsWith('z')) return '';
    if (!/^[\dxu]/.test(escape)) return ESCAPED[escape] ?? escape;
    const code = Number(escape.replace('x', '0x'));
    isKnown &&= code < 128;
    return String.fromCharCode(code);
  });
  return isKnown ? text : null;
}

export function isIdentifier(name: string): boolean {
  return /^[a-z_]\w*$/i.test(name) && !KEYWORDS.includes(name);
}
