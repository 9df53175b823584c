import type { Value } from '../world.ts';
import {
  FUNCTIONS,
  SENSES,
  type Builtin,
  type Evaluate,
  type Senses,
  type ValueType,
} from './vocabulary.ts';

/**
 * A condition or a number, checked and parsed, so that a game needs no parser. A list starts with its
 * operator: `["and", ["read", "night"], [">", ["read", "speed"], 2]]`. A call with a name has that
 * name's number, its spelling in the model, and its spelling in the text.
 */
export type Formula =
  | Value
  | readonly ['read', name: string]
  | readonly ['call', name: string, argument: Formula]
  | readonly ['ask', name: string, number: number, known: string, typed: string]
  | readonly ['not' | 'negate', operand: Formula]
  | readonly [Operator, left: Formula, right: Formula];

export const NUMBER_OPERATORS = {
  '+': (one: number, other: number): Value => one + other,
  '-': (one: number, other: number): Value => one - other,
  '*': (one: number, other: number): Value => one * other,
  '/': (one: number, other: number): Value => one / other,
  '%': (one: number, other: number): Value => one % other,
  '<': (one: number, other: number): Value => one < other,
  '<=': (one: number, other: number): Value => one <= other,
  '>': (one: number, other: number): Value => one > other,
  '>=': (one: number, other: number): Value => one >= other,
};

export type Operator = keyof typeof NUMBER_OPERATORS | 'and' | 'or' | '==' | '!=';

export interface ExpressionFault {
  from: number;
  to: number;
  message: string;
}

export interface Expression {
  /** With a fault, it evaluates to false or 0. */
  fault: ExpressionFault | null;
  formula: Formula;
  evaluate: Evaluate;
  /** The senses and variables that it reads, and its calls that take a name. */
  reads: readonly string[];
  /** The text, with the values that it reads. Draws no random numbers. */
  explain(senses: Senses): string;
}

export function showValue(value: Value): string {
  if (typeof value === 'boolean') return String(value);
  return value === Infinity ? 'absent' : String(Number(value.toFixed(2)));
}

function evaluatorOf(formula: Formula, reads: Map<string, Evaluate>): Evaluate {
  if (typeof formula !== 'object') return () => formula;
  const noted = (name: string, evaluate: Evaluate): Evaluate => (
    reads.set(name, evaluate),
    evaluate
  );
  const callOf = (name: string): Builtin['call'] =>
    FUNCTIONS.find((builtin) => builtin.name === name)?.call ?? (() => false);
  switch (formula[0]) {
    case 'read': {
      const [, name] = formula;
      return noted(
        name,
        SENSES.find((sense) => sense.name === name)?.read ??
          (({ world }) => world.values[name] ?? 0),
      );
    }
    case 'call': {
      const [call, argument] = [callOf(formula[1]), evaluatorOf(formula[2], reads)];
      return (senses) => call(senses, Number(argument(senses)), '');
    }
    case 'ask': {
      const [, name, number, known, typed] = formula;
      const call = callOf(name);
      return noted(`${name}(${typed})`, (senses) => call(senses, number, known));
    }
    case 'not':
    case 'negate': {
      const operand = evaluatorOf(formula[1], reads);
      return formula[0] === 'not'
        ? (senses) => !operand(senses)
        : (senses) => -Number(operand(senses));
    }
    default: {
      const [operator, left, right] = [
        formula[0],
        evaluatorOf(formula[1], reads),
        evaluatorOf(formula[2], reads),
      ];
      if (operator === 'and') return (senses) => left(senses) && right(senses);
      if (operator === 'or') return (senses) => left(senses) || right(senses);
      if (operator === '==' || operator === '!=')
        return (senses) => (left(senses) === right(senses)) === (operator === '==');
      const apply = NUMBER_OPERATORS[operator];
      return (senses) => apply(Number(left(senses)), Number(right(senses)));
    }
  }
}

/** An empty text is true, or 0. */
export function expressionOf(
  text: string,
  type: ValueType,
  given: Formula | undefined,
): Expression {
  const [reads, formula] = [new Map<string, Evaluate>(), given ?? (type === 'boolean' || 0)];
  const evaluate = evaluatorOf(formula, reads);
  function explain(senses: Senses): string {
    const values = [...reads].map(([name, read]) => `${name} is ${showValue(read(senses))}`);
    return values.length > 0 ? `${text} (${values.join(', ')})` : text.trim() ? text : 'always';
  }
  return { fault: null, formula, evaluate, reads: [...reads.keys()], explain };
}
