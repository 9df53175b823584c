import type { Guard } from '../guard.ts';
import { code, inClass } from './classes.ts';

export const NO_MATCH = -1;
export const PERCENT = code('%');
export const CARET = code('^');
export const ZERO = code('0');
const [OPEN, CLOSE, OPEN_SET, CLOSE_SET] = [code('('), code(')'), code('['), code(']')];
const [DOT, DASH, STAR, PLUS, OPTION] = [code('.'), code('-'), code('*'), code('+'), code('?')];
const [DOLLAR, BALANCE, FRONTIER] = [code('$'), code('b'), code('f')];

const MOST_CAPTURES = 32;
const MOST_DEPTH = 200;

export interface Capture {
  start: number;
  /** `position` for `()`. */
  end: number | 'open' | 'position';
}

/** Lua's patterns, paying for each step: the native matcher cannot be interrupted. */
export class Matcher {
  readonly captures: Capture[] = [];
  readonly text: Uint8Array;
  private readonly pattern: Uint8Array;
  private readonly guard: Guard;

  constructor(text: Uint8Array, pattern: Uint8Array, guard: Guard) {
    this.text = text;
    this.pattern = pattern;
    this.guard = guard;
  }

  /** Where the match that begins exactly at `at` ends. */
  matchAt(at: number): number {
    if (this.captures.length > 0) this.captures.length = 0;
    return this.match(at, 0, 0);
  }

  private match(at: number, item: number, depth: number): number {
    const { pattern, text } = this;
    if (depth >= MOST_DEPTH) this.guard.raise('pattern too complex');
    for (;;) {
      this.guard.charge(1);
      if (item >= pattern.length) return at;
      const first = pattern[item];
      if (first === OPEN) return this.openCapture(at, item + 1, depth);
      if (first === CLOSE) return this.closeCapture(at, item + 1, depth);
      if (first === DOLLAR && item + 1 === pattern.length) {
        return at === text.length ? at : NO_MATCH;
      }
      const escaped = first === PERCENT ? (pattern[item + 1] ?? 0) : 0;
      if (escaped === BALANCE) {
        at = this.balanced(at, item + 2);
        item += 4;
      } else if (escaped === FRONTIER) {
        const set = item + 2;
        if (pattern[set] !== OPEN_SET) this.guard.raise("missing '[' after '%f' in pattern");
        item = this.itemEnd(set);
        if (this.inSet(text[at - 1] ?? 0, set, item) || !this.inSet(text[at] ?? 0, set, item)) {
          return NO_MATCH;
        }
      } else if (escaped >= ZERO && escaped <= ZERO + 9) {
        at = this.repeated(at, escaped - ZERO);
        item += 2;
      } else {
        const end = this.itemEnd(item);
        const suffix = pattern[end];
        const optional = suffix === STAR || suffix === DASH || suffix === OPTION;
        if (!this.single(at, item, end)) {
          if (!optional) return NO_MATCH;
        } else if (suffix === STAR) return this.longest(at, item, end, depth);
        else if (suffix === PLUS) return this.longest(at + 1, item, end, depth);
        else if (suffix === DASH) return this.shortest(at, item, end, depth);
        else if (suffix === OPTION) {
          const result = this.match(at + 1, end + 1, depth + 1);
          if (result !== NO_MATCH) return result;
        } else at++;
        item = optional ? end + 1 : end;
      }
      if (at === NO_MATCH) return at;
    }
  }

  /** Just past the character, class or set that begins at `item`. */
  private itemEnd(item: number): number {
    const { pattern } = this;
    let end = item + 1;
    if (pattern[item] === PERCENT) {
      if (end === pattern.length) this.guard.raise("malformed pattern (ends with '%')");
      return end + 1;
    }
    if (pattern[item] !== OPEN_SET) return end;
    if (pattern[end] === CARET) end++;
    do {
      if (end >= pattern.length) this.guard.raise("malformed pattern (missing ']')");
      if (pattern[end++] === PERCENT) end++;
    } while (pattern[end] !== CLOSE_SET);
    this.guard.charge(end - item);
    return end + 1;
  }

  private single(at: number, item: number, end: number): boolean {
    const byte = this.text[at];
    if (byte === undefined) return false;
    const first = this.pattern[item];
    if (first === PERCENT) return inClass(byte, this.pattern[item + 1] ?? 0);
    if (first === OPEN_SET) return this.inSet(byte, item, end);
    return first === DOT || first === byte;
  }

  private inSet(byte: number, item: number, end: number): boolean {
    const { pattern } = this;
    const wanted = pattern[item + 1] !== CARET;
    for (let i = item + (wanted ? 1 : 2); i < end - 1; i++) {
      const member = pattern[i] ?? 0;
      if (member === PERCENT) {
        if (inClass(byte, pattern[++i] ?? 0)) return wanted;
      } else if (pattern[i + 1] === DASH && i + 2 < end - 1) {
        i += 2;
        if (member <= byte && byte <= (pattern[i] ?? 0)) return wanted;
      } else if (member === byte) return wanted;
    }
    return !wanted;
  }

  private longest(from: number, item: number, end: number, depth: number): number {
    let at = from;
    for (; this.single(at, item, end); at++) this.guard.charge(end - item);
    for (; at >= from; at--) {
      const result = this.match(at, end + 1, depth + 1);
      if (result !== NO_MATCH) return result;
    }
    return NO_MATCH;
  }

  private shortest(from: number, item: number, end: number, depth: number): number {
    for (let at = from; ; at++) {
      const result = this.match(at, end + 1, depth + 1);
      if (result !== NO_MATCH || !this.single(at, item, end)) return result;
      this.guard.charge(end - item);
    }
  }

  private openCapture(at: number, item: number, depth: number): number {
    if (this.captures.length >= MOST_CAPTURES) this.guard.raise('too many captures');
    const empty = this.pattern[item] === CLOSE;
    this.captures.push({ start: at, end: empty ? 'position' : 'open' });
    const result = this.match(at, empty ? item + 1 : item, depth + 1);
    if (result === NO_MATCH) this.captures.pop();
    return result;
  }

  private closeCapture(at: number, item: number, depth: number): number {
    const capture = this.captures.findLast(({ end }) => end === 'open');
    if (!capture) this.guard.raise('invalid pattern capture');
    capture.end = at;
    const result = this.match(at, item, depth + 1);
    if (result === NO_MATCH) capture.end = 'open';
    return result;
  }

  private balanced(from: number, item: number): number {
    const { text, pattern } = this;
    if (item + 1 >= pattern.length) {
      this.guard.raise("malformed pattern (missing arguments to '%b')");
    }
    if (text[from] !== pattern[item]) return NO_MATCH;
    for (let at = from + 1, open = 1; at < text.length; at++) {
      this.guard.charge(1);
      if (text[at] === pattern[item + 1]) open--;
      else if (text[at] === pattern[item]) open++;
      if (open === 0) return at + 1;
    }
    return NO_MATCH;
  }

  private repeated(at: number, number: number): number {
    const capture = this.captures[number - 1];
    if (!capture || capture.end === 'open') this.guard.raise(`invalid capture index %${number}`);
    if (capture.end === 'position') return NO_MATCH;
    for (let i = capture.start; i < capture.end; i++) {
      this.guard.charge(1);
      if (this.text[i] !== this.text[at++]) return NO_MATCH;
    }
    return at;
  }
}
