const KEYWORDS = new Set(
  (
    'and break do else elseif end false for function goto if in local nil not or repeat return ' +
    'then true until while'
  ).split(' '),
);

const ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
};

/** Lua 5.1 has only decimal escapes. Three digits each, so that a digit may follow. */
function byteEscapes(character: string): string {
  return [...new TextEncoder().encode(character)]
    .map((byte) => `\\${String(byte).padStart(3, '0')}`)
    .join('');
}

/** A string literal for a UTF-8 file. Letters of any language stay as they are. */
export function luaString(text: string): string {
  const escaped = text.replace(
    /["\\\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu,
    (character) => ESCAPES[character] ?? byteEscapes(character),
  );
  return `"${escaped}"`;
}

/** Reads back as the same number. */
export function luaNumber(value: number): string {
  if (Number.isNaN(value)) return '(0 / 0)';
  if (Number.isFinite(value)) return String(value);
  return value > 0 ? 'math.huge' : '-math.huge';
}

/** What stands before `=` in a table: `walk`, `["end"]` or `[3]`. */
export function luaKey(key: string | number): string {
  if (typeof key === 'number') return `[${luaNumber(key)}]`;
  return /^[A-Za-z_]\w*$/.test(key) && !KEYWORDS.has(key) ? key : `[${luaString(key)}]`;
}

/** A comment of one line. The space after the dashes keeps `[[` from opening a long one. */
export function luaComment(text: string): string {
  return `-- ${text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]+/gu, ' ')}`.trimEnd();
}
