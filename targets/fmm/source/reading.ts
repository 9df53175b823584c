import { memberOf } from './api.ts';
import { CALLBACK_NAMES } from './script.ts';
import { textOfLiteral, tokenize, type Token } from './tokens.ts';

/** A bracket or block that is still open. */
export interface Opening {
  index: number;
  text: string;
  /** How many commas it holds so far. */
  commas: number;
}

const CLOSERS: Readonly<Record<string, readonly string[]>> = {
  ')': ['('],
  ']': ['['],
  '}': ['{'],
  end: ['function', 'if', 'do'],
  until: ['repeat'],
};
const OPENERS = Object.values(CLOSERS).flat();
const CONTEXT_NAMES = ['c', 'ctx', 'context'];
const CONTEXT_PARTS = ['pet', 'memory', 'settings', 'perception', 'actuator'];
const LONGEST_CHAIN = 30;

/** Guesses what half-typed text means from its tokens alone, where no parser would get through. */
export class Reading {
  readonly comments: Token[];
  readonly tokens: Token[];

  constructor(text: string) {
    const all = tokenize(text);
    this.comments = all.filter(({ kind }) => kind === 'comment');
    this.tokens = all.filter(({ kind }) => kind !== 'comment');
  }

  textAt(index: number): string {
    return this.tokens[index]?.text ?? '';
  }

  /** Of the chain of names that ends at a token, such as "c.pet" for `ctx.pet` or an alias of it. */
  pathAt(index: number, depth = 0): string | null {
    const name = this.textAt(index);
    if (this.tokens[index]?.kind !== 'name' || depth > LONGEST_CHAIN) return null;
    if (!['.', ':'].includes(this.textAt(index - 1))) return this.rootAt(index, depth);
    const owner = this.pathAt(index - 2, depth + 1);
    return owner && `${owner}.${name}`;
  }

  /** Outermost first. */
  openingsBefore(end: number): Opening[] {
    const open: Opening[] = [];
    for (let index = 0; index < end; index++) {
      const text = this.textAt(index);
      const innermost = open.at(-1);
      if (OPENERS.includes(text)) open.push({ index, text, commas: 0 });
      else if (text === ',' && innermost) innermost.commas++;
      else if (Object.hasOwn(CLOSERS, text)) {
        const match = open.findLastIndex((one) => CLOSERS[text]?.includes(one.text));
        if (match >= 0) open.length = match;
      }
    }
    return open;
  }

  /** Of the function that takes the table or the arguments which open at a token. */
  calleeOf(index: number): string | null {
    const isWrapped = this.textAt(index) === '{' && this.textAt(index - 1) === '(';
    return this.pathAt(index - (isWrapped ? 2 : 1));
  }

  /** The entries of the module's `settings` or `memories`, each with the start of its value. */
  declared(field: 'settings' | 'memories'): { name: string; value: string }[] {
    const brace = this.tokens.findIndex(
      ({ text }, index) =>
        text === '{' &&
        this.textAt(index - 1) === '=' &&
        this.textAt(index - 2).toLowerCase() === field,
    );
    return brace < 0 ? [] : this.entriesOf(brace);
  }

  entriesOf(brace: number): { name: string; value: string }[] {
    const entries = [];
    for (let index = brace + 1, depth = 1; depth > 0 && index < this.tokens.length; index++) {
      const text = this.textAt(index);
      if (OPENERS.includes(text)) depth++;
      else if (Object.hasOwn(CLOSERS, text)) depth--;
      if (text !== '=' || depth !== 1) continue;
      const isQuoted = this.textAt(index - 1) === ']' && this.tokens[index - 2]?.kind === 'string';
      const name = isQuoted ? textOfLiteral(this.textAt(index - 2)) : this.textAt(index - 1);
      const first = this.textAt(index + 1);
      const value = first === '{' ? '{ … }' : first === '-' ? `-${this.textAt(index + 2)}` : first;
      if (name && name !== ']') entries.push({ name, value });
    }
    return entries;
  }

  private rootAt(index: number, depth: number): string | null {
    const name = this.textAt(index);
    const open = this.openingsBefore(index);
    for (let at = index - 1; at >= 0; at--) {
      if (this.textAt(at) !== name) continue;
      const declaration = this.declarationAt(at);
      if (!declaration) continue;
      const { start, kind } = declaration;
      const home = kind === 'local' ? this.openingsBefore(start).at(-1)?.index : start;
      if (home !== undefined && !open.some((one) => one.index === home)) continue;
      if (kind === 'local') return this.localAt(start, at, index, depth);
      if (this.textAt(at - 1) === '(' && this.isCallback(start)) return 'c';
      return this.looksLikeContext(name) ? 'c' : null;
    }
    return this.looksLikeContext(name) ? 'c' : name;
  }

  /** The `local` or `function` that declares the name at a token. */
  private declarationAt(index: number): { kind: 'local' | 'parameter'; start: number } | null {
    let start = index - 1;
    while (this.textAt(start) === ',') start -= 2;
    if (this.textAt(start) === 'local') return { kind: 'local', start };
    if (this.textAt(start--) !== '(') return null;
    while (this.tokens[start]?.kind === 'name' || ['.', ':'].includes(this.textAt(start))) start--;
    return this.textAt(start) === 'function' ? { kind: 'parameter', start } : null;
  }

  private localAt(start: number, name: number, use: number, depth: number): string | null {
    let at = name + 1;
    while (this.textAt(at) === ',') at += 2;
    if (this.textAt(at) !== '=') return null;
    for (let place = start + 1; ; place += 2) {
      at++;
      while (['.', ':'].includes(this.textAt(at + 1)) && at < use) at += 2;
      if (place === name) break;
      if (this.textAt(++at) !== ',') return null;
    }
    const path = at < use ? this.pathAt(at, depth + 1) : null;
    if (this.textAt(at + 1) !== '(') return path;
    const owner = this.pathAt(at - 2, depth + 1) ?? '';
    return memberOf(owner, this.textAt(at))?.type.startsWith('player') ? 'player' : null;
  }

  private isCallback(start: number): boolean {
    const isValueOfCallback = (index: number): boolean =>
      this.textAt(index - 1) === '=' && CALLBACK_NAMES.includes(this.textAt(index - 2));
    const name = this.textAt(start + 1);
    return (
      isValueOfCallback(start) ||
      this.tokens.some(({ text }, index) => text === name && isValueOfCallback(index))
    );
  }

  private looksLikeContext(name: string): boolean {
    return (
      CONTEXT_NAMES.includes(name) ||
      this.tokens.some(
        ({ text }, index) =>
          text === name &&
          this.textAt(index + 1) === '.' &&
          CONTEXT_PARTS.includes(this.textAt(index + 2)),
      )
    );
  }
}
