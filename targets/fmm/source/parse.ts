import luaparse, { type Chunk, type Node } from 'luaparse';
import { tokenize, type Token } from './tokens.ts';

/** Syntax that came after Lua 5.2. */
export interface Novelty {
  /** An operator, "<const>", "<close>" or "\u{…}". */
  syntax: string;
  line: number;
}

export interface Parsed {
  /** Null if the text is not Lua of any version. */
  chunk: Chunk | null;
  novelties: Novelty[];
}

const NEWER_OPERATORS = ['//', '&', '|', '~', '<<', '>>'];
const ATTRIBUTES = ['const', 'close'];

function isAttribute(tokens: readonly Token[], index: number): boolean {
  return (
    tokens[index]?.text === '<' &&
    ATTRIBUTES.includes(tokens[index + 1]?.text ?? '') &&
    ['>', '>='].includes(tokens[index + 2]?.text ?? '')
  );
}

/** Swaps newer syntax for older of the same length, so that the rest can still be read in place. */
function downgrade(text: string): { text: string; novelties: Novelty[] } {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'comment');
  const novelties: Novelty[] = [];
  let older = '';
  const swap = (from: number, by: string, syntax: string, line: number): void => {
    older += text.slice(older.length, from) + by;
    novelties.push({ syntax, line });
  };
  for (const [index, { kind, text: written, from, line }] of tokens.entries()) {
    if (NEWER_OPERATORS.includes(written)) {
      // Only ~ can be unary, and a minus beside another would start a comment.
      const isUnary = written === '~' && !/[\w)\]}'"]$/.test(tokens[index - 1]?.text ?? '');
      swap(from, isUnary ? '#' : '*'.padEnd(written.length), written, line);
    } else if (isAttribute(tokens, index)) {
      const blank = text.slice(from, (tokens[index + 2]?.from ?? from) + 1).replace(/\S/g, ' ');
      swap(from, blank, `<${tokens[index + 1]?.text}>`, line);
    } else if (kind === 'string' && !written.startsWith('[')) {
      const plain = written.replace(/\\(?:u\{.|[^])/g, asByte);
      if (plain !== written) swap(from, plain, '\\u{…}', line);
    }
  }
  return { text: older + text.slice(older.length), novelties };
}

function asByte(escape: string): string {
  return escape.startsWith('\\u{') ? '\\xFF' : escape;
}

export function parseLua(source: string): Parsed {
  const { text, novelties } = downgrade(source);
  try {
    const options = { luaVersion: '5.2', locations: true, ranges: true, comments: false } as const;
    return { chunk: luaparse.parse(text, options), novelties };
  } catch {
    // The VM words a syntax error as the plugin would.
    return { chunk: null, novelties };
  }
}

export function lineOfNode(node: Node): number {
  return node.loc?.start.line ?? 1;
}

/** Offsets in the text. luaparse's types leave them out. */
export function rangeOf(node: Node): readonly [from: number, to: number] {
  return (node as Node & { range: [number, number] }).range;
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((one: unknown): one is Node => typeof one === 'object' && !!one && 'type' in one);
}
