import jsep from 'jsep';
import { RUN_LIMITS } from '../../common/limits.ts';
import { didYouMean } from '../../common/prose.ts';
import {
  NUMBER_OPERATORS,
  expressionOf,
  type Expression,
  type ExpressionFault,
  type Formula,
  type Operator,
} from './formula.ts';
import {
  FUNCTIONS,
  OPERATOR_WORDS,
  type Builtin,
  type Scope,
  type ValueType,
} from './vocabulary.ts';

jsep.addBinaryOp('or', 1);
jsep.addBinaryOp('and', 2);
jsep.addBinaryOp('=', 6);
jsep.addUnaryOp('not');

interface Typed {
  type: ValueType;
  formula: Formula;
}

const LONGEST = 1000;
const TYPE_NAMES = { number: 'a number', boolean: 'true or false' };

/** A word of the text, and where it starts. */
interface Token {
  text: string;
  from: number;
}

class Refusal extends Error {
  /** Without a token, the fault is the whole text's. */
  constructor(
    message: string,
    readonly token?: Token,
  ) {
    super(message);
  }
}

class Compiler {
  private position = 0;

  constructor(
    private readonly text: string,
    private readonly scope: Scope,
  ) {}

  /** The parser keeps no positions, so each word is looked up as it is met, from left to right. */
  private pass(text: string): Token | undefined {
    const from = text ? this.text.indexOf(text, this.position) : -1;
    if (from < 0) return undefined;
    this.position = from + text.length;
    return { text, from };
  }

  expect(type: ValueType, node: jsep.Expression, user: string, token?: Token): Formula {
    return this.require(type, this.compile(node as jsep.CoreExpression), user, token);
  }

  private require(type: ValueType, typed: Typed, user: string, token?: Token): Formula {
    if (typed.type === type) return typed.formula;
    const hint =
      token?.text === 'not'
        ? ' Put a comparison in brackets.'
        : type === 'boolean'
          ? ' Compare it, as in "> 0".'
          : '';
    throw new Refusal(
      `${user} needs ${TYPE_NAMES[type]}, but is given ${TYPE_NAMES[typed.type]}.${hint}`,
      token,
    );
  }

  private compile(node: jsep.CoreExpression): Typed {
    switch (node.type) {
      case 'Literal': {
        const { value } = node;
        const token = this.pass(node.raw);
        if (typeof value !== 'number' && typeof value !== 'boolean')
          throw new Refusal(`${node.raw} is not a number, true or false.`, token);
        return { type: typeof value === 'number' ? 'number' : 'boolean', formula: value };
      }
      case 'Identifier':
        return this.word(node.name);
      case 'CallExpression':
        return this.call(node);
      case 'BinaryExpression':
        return this.binary(node);
      case 'UnaryExpression': {
        const { operator, argument } = node;
        const token = this.pass(operator);
        const isNot = operator === 'not' || operator === '!';
        if (!isNot && operator !== '-')
          throw new Refusal(`"${operator}" cannot be used here.`, token);
        const inner = this.expect(isNot ? 'boolean' : 'number', argument, `"${operator}"`, token);
        return isNot
          ? { type: 'boolean', formula: ['not', inner] }
          : { type: 'number', formula: ['negate', inner] };
      }
      case 'Compound':
        throw new Refusal('Join the parts with "and" or "or".');
      default:
        throw new Refusal(
          'Only names, numbers, comparisons, arithmetic, "and", "or" and "not" can be used.',
        );
    }
  }

  private word(name: string): Typed {
    const token = this.pass(name);
    const matches = (candidate: { name: string }): boolean =>
      candidate.name.toLowerCase() === name.toLowerCase();
    const word = this.scope.words.find(matches);
    if (!word) {
      const builtin = FUNCTIONS.find(matches);
      if (builtin)
        throw new Refusal(
          `${builtin.name} needs a value: ${builtin.name}(${builtin.argument}).`,
          token,
        );
      const known = this.scope.words.map((candidate) => candidate.name);
      throw new Refusal(
        `There is no sense or variable "${name}".${didYouMean(name, known)}`,
        token,
      );
    }
    return { type: word.type, formula: ['read', word.name] };
  }

  private call({ callee, arguments: given }: jsep.CallExpression): Typed {
    const name = typeof callee.name === 'string' ? callee.name : '';
    const token = this.pass(name);
    const builtin = FUNCTIONS.find((candidate) => candidate.name === name.toLowerCase());
    if (!builtin)
      throw new Refusal(
        `There is no function "${name}".${didYouMean(
          name,
          FUNCTIONS.map((known) => known.name),
        )}`,
        token,
      );
    const [argument, extra] = given;
    if (!argument || extra)
      throw new Refusal(
        `${builtin.name} takes one value: ${builtin.name}(${builtin.argument}).`,
        token,
      );
    if (builtin.argument !== 'number')
      return this.callWithName(builtin, builtin.argument, argument);
    const amount = this.expect('number', argument, builtin.name, token);
    return {
      type: builtin.type,
      formula: ['call', builtin.name, amount],
    };
  }

  private callWithName(
    builtin: Builtin,
    kind: keyof Scope['tables'],
    argument: jsep.Expression,
  ): Typed {
    const table = this.scope.tables[kind];
    const given = argument.name ?? argument.value;
    const text = typeof given === 'string' || typeof given === 'number' ? String(given) : '';
    const token = this.pass(text);
    const takesNumbers = kind === 'cue' || kind === 'state';
    const number =
      typeof given === 'number' && takesNumbers
        ? given
        : table.numberOf(text.replace(/^cursor$/i, 'owner'));
    if (number === undefined) {
      const noun = {
        thing: 'thing',
        cue: 'cue',
        behavior: 'behavior state',
        state: 'animation state',
      }[kind];
      throw new Refusal(
        `There is no ${noun} "${text}".${didYouMean(text, [...table.entries.values()])}`,
        token,
      );
    }
    return {
      type: builtin.type,
      formula: ['ask', builtin.name, number, table.nameOf(number) ?? '', text],
    };
  }

  private binary({ operator, left, right }: jsep.BinaryExpression): Typed {
    const first = this.compile(left as jsep.CoreExpression);
    const token = this.pass(operator);
    const both = (type: ValueType): [Formula, Formula] => [
      this.require(type, first, `"${operator}"`, token),
      this.expect(type, right, `"${operator}"`, token),
    ];
    if (operator === 'and' || operator === '&&')
      return { type: 'boolean', formula: ['and', ...both('boolean')] };
    if (operator === 'or' || operator === '||')
      return { type: 'boolean', formula: ['or', ...both('boolean')] };
    if (['=', '==', '!='].includes(operator))
      return { type: 'boolean', formula: [operator === '!=' ? '!=' : '==', ...both(first.type)] };
    if (!Object.hasOwn(NUMBER_OPERATORS, operator))
      throw new Refusal(`"${operator}" cannot be used here.`, token);
    return {
      type: /[<>]/.test(operator) ? 'boolean' : 'number',
      formula: [operator as Operator, ...both('number')],
    };
  }
}

const OPERATORS_OUTSIDE_QUOTES = new RegExp(
  `"[^"]*"|'[^']*'|\\b(${OPERATOR_WORDS.join('|')})\\b`,
  'gi',
);

function checkDepth(text: string): void {
  let depth = 0;
  for (const { 0: bracket, index: from } of text.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth > RUN_LIMITS.textDepth)
      throw new Refusal(`Brackets nest past the limit of ${RUN_LIMITS.textDepth}.`, {
        text: bracket,
        from,
      });
  }
}

function faultFrom(error: unknown, text: string): ExpressionFault {
  if (error instanceof Refusal) {
    const { from, text: marked } = error.token ?? { from: 0, text };
    return { from, to: from + marked.length, message: error.message };
  }
  const { index, description } = error as { index?: number; description?: string };
  if (index === undefined) throw error;
  const from = Math.max(0, Math.min(index, text.length - 1));
  return { from, to: Math.min(from + 1, text.length), message: `${description?.trim()}.` };
}

/** Checks and compiles a condition or a number. An empty one is true, or 0. It never throws for bad text. */
export function compileExpression(text: string, type: ValueType, scope: Scope): Expression {
  const isBoolean = type === 'boolean';
  if (text.trim() === '') return expressionOf(text, type, undefined);
  try {
    if (text.length > LONGEST)
      throw new Refusal(`An expression has at most ${LONGEST} characters.`);
    checkDepth(text);
    const source = text.replace(
      OPERATORS_OUTSIDE_QUOTES,
      (match, word?: string) => word?.toLowerCase() ?? match,
    );
    return expressionOf(
      text,
      type,
      new Compiler(source, scope).expect(type, jsep(source), isBoolean ? 'A condition' : 'This'),
    );
  } catch (error) {
    return { ...expressionOf(text, type, isBoolean ? false : 0), fault: faultFrom(error, text) };
  }
}
