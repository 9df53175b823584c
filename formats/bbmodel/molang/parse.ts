import { LIMITS } from '../../../engine/limits.ts';

export type Expression =
  | { kind: 'literal'; value: number | string }
  | { kind: 'name'; name: string }
  | { kind: 'call'; name: string; parts: Expression[] }
  | { kind: 'operator'; operator: string; left: Expression; right: Expression }
  | { kind: 'choice'; test: Expression; yes: Expression; no: Expression }
  | { kind: 'assign'; name: string; value: Expression }
  | { kind: 'return'; value: Expression }
  | { kind: 'loop'; times: Expression; body: Expression }
  | { kind: 'break' | 'continue' }
  | { kind: 'block'; parts: Expression[] };

/** Text that has no value. The message says why. */
export class MolangFault extends Error {}

const LONGEST = 10_000;
const TOKEN =
  /'[^']*'|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?f?|[a-z_][\w.]*|&&|\|\||\?\?|->|[<>=!]=|\S/g;
const ZERO: Expression = { kind: 'literal', value: 0 };

/** Loosest first. The ternary and ?? are looser still. */
const LEVELS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/']];

const SHORT_FORMS = new Map([
  ['q', 'query'],
  ['v', 'variable'],
  ['t', 'temp'],
  ['c', 'context'],
]);

export function fullName(name: string): string {
  return name.toLowerCase().replace(/^\w(?=\.)/, (short) => SHORT_FORMS.get(short) ?? short);
}

/** Not jsep: its operators are global, and the behavior conditions have changed them. */
class Parser {
  private at = 0;
  private depth = 0;

  constructor(private readonly tokens: readonly string[]) {}

  block(end: '}' | undefined): Expression {
    const parts: Expression[] = [];
    while (this.tokens[this.at] !== end) {
      if (this.take(';')) continue;
      parts.push(
        this.take('return') ? { kind: 'return', value: this.expression() } : this.expression(),
      );
      if (this.tokens[this.at] !== end) this.expect(';');
    }
    this.at++;
    return { kind: 'block', parts };
  }

  private take(token: string): boolean {
    const isNext = this.tokens[this.at] === token;
    if (isNext) this.at++;
    return isNext;
  }

  private expect(token: string): void {
    if (!this.take(token)) throw this.unexpected();
  }

  private unexpected(): MolangFault {
    const token = this.tokens[this.at]?.slice(0, 40);
    return new MolangFault(token ? `Segue cannot read it from "${token}" on` : 'it ends too soon');
  }

  private nested(read: () => Expression): Expression {
    if (++this.depth > LIMITS.depth) throw new MolangFault('it is nested too deeply');
    const inner = read();
    this.depth--;
    return inner;
  }

  private expression(): Expression {
    return this.nested(() => {
      const left = this.choice();
      if (this.take('??'))
        return { kind: 'operator', operator: '??', left, right: this.expression() };
      const isVariable = left.kind === 'name' && /^(variable|temp)\./.test(left.name);
      return isVariable && this.take('=')
        ? { kind: 'assign', name: left.name, value: this.expression() }
        : left;
    });
  }

  private choice(): Expression {
    const test = this.binary(0);
    if (!this.take('?')) return test;
    const yes = this.expression();
    return { kind: 'choice', test, yes, no: this.take(':') ? this.expression() : ZERO };
  }

  private binary(level: number): Expression {
    const operators = LEVELS[level];
    if (!operators) return this.operand();
    let left = this.binary(level + 1);
    for (;;) {
      const operator = operators.find((one) => this.take(one));
      if (!operator) return left;
      left = { kind: 'operator', operator, left, right: this.binary(level + 1) };
    }
  }

  private operand(): Expression {
    const sign = ['-', '+', '!'].find((one) => this.take(one));
    if (sign) {
      const right = this.nested(() => this.operand());
      return { kind: 'operator', operator: sign === '!' ? '==' : sign, left: ZERO, right };
    }
    if (this.take('{')) return this.block('}');
    if (this.take('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    const token = this.tokens[this.at] ?? '';
    if (!/^(\w|\.\d|'.)/s.test(token) || token === 'for_each') throw this.unexpected();
    this.at++;
    if (/^[\d.]/.test(token)) return { kind: 'literal', value: parseFloat(token) };
    if (token.startsWith("'")) return { kind: 'literal', value: token.slice(1, -1) };
    if (token === 'break' || token === 'continue') return { kind: token };
    const name = fullName(token);
    if (!this.take('(')) return { kind: 'name', name };
    const parts: Expression[] = [];
    while (!this.take(')')) {
      if (parts.length > 0) this.expect(',');
      parts.push(this.expression());
    }
    if (name !== 'loop') return { kind: 'call', name, parts };
    const [times, body] = parts;
    if (!times || !body || parts.length > 2) throw new MolangFault('loop takes 2 values');
    return { kind: 'loop', times, body };
  }
}

export function parseMolang(text: string): Expression {
  if (text.length > LONGEST) throw new MolangFault('it is too long');
  return new Parser(text.toLowerCase().match(TOKEN) ?? []).block(undefined);
}
