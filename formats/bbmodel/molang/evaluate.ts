import { getOrCreate } from '../../../engine/collections.ts';
import { count } from '../../../engine/prose.ts';
import { seededRandom, type Random } from '../../../engine/random.ts';
import { mathFunctions } from './functions.ts';
import { MolangFault, parseMolang, type Expression } from './parse.ts';

export interface Outcome {
  value: number;
  /** Why there is no value. */
  fault: string | null;
  /** The names that had no value, and counted as 0. */
  unknown: string[];
  /** If not, it is the same at every time. */
  isTimed: boolean;
  steps: number;
}

const TICKS_PER_SECOND = 20;
const MOST_STEPS = 10_000;
const DEEPEST = 400;

const CLOCKS = new Set(['query.anim_time', 'query.life_time', 'time']);

const CONSTANTS = new Map([
  ['true', 1],
  ['false', 0],
  ['math.pi', Math.PI],
  ['query.delta_time', 1 / TICKS_PER_SECOND],
]);

const OPERATORS: Record<string, (left: number, right: number) => number | boolean> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
};

const fresh = (): Outcome => ({ value: 0, fault: null, unknown: [], isTimed: false, steps: 0 });

/** Evaluates Molang. An outcome depends only on the text, the time and the seed. */
export class Molang {
  private readonly parsed = new Map<string, Expression | MolangFault>();
  private readonly functions = mathFunctions(() => this.draw());
  private readonly variables = new Map<string, number>();
  private outcome = fresh();
  private random: Random | null = null;
  private hasReturned = false;
  private time = 0;
  private seed = 0;

  /** `placeholders` gives the Molang that stands in for a name. */
  constructor(private readonly placeholders: ReadonlyMap<string, string>) {}

  evaluate(text: string, time: number, seed = 0): Outcome {
    this.outcome = fresh();
    this.random = null;
    this.hasReturned = false;
    this.time = time;
    this.seed = seed;
    if (this.variables.size > 0) this.variables.clear();
    try {
      this.outcome.value = this.run(text, 0);
    } catch (error) {
      if (!(error instanceof MolangFault)) throw error;
      this.outcome.fault = error.message;
    }
    return this.outcome;
  }

  /** A draw holds for a tick, as it would in the game. */
  private draw(): number {
    this.outcome.isTimed = true;
    this.outcome.steps++;
    this.random ??= seededRandom(this.seed * 1_000_003 + Math.floor(this.time * TICKS_PER_SECOND));
    return this.random();
  }

  private run(text: string, depth: number): number {
    const parsed = getOrCreate(this.parsed, text, () => {
      try {
        return parseMolang(text);
      } catch (error) {
        if (error instanceof MolangFault) return error;
        throw error;
      }
    });
    if (parsed instanceof MolangFault) throw parsed;
    const value = this.valueOf(parsed, depth);
    this.hasReturned = false;
    return value;
  }

  private lookUp(name: string, depth: number): number | undefined {
    if (CLOCKS.has(name)) {
      this.outcome.isTimed = true;
      return this.time;
    }
    const known = this.variables.get(name) ?? CONSTANTS.get(name);
    const placeholder = this.placeholders.get(name);
    return known ?? (placeholder === undefined ? undefined : this.run(placeholder, depth));
  }

  private unknown(name: string): number {
    this.outcome.unknown.push(name);
    return 0;
  }

  private call(name: string, parts: readonly Expression[], depth: number): number {
    const apply = this.functions.get(name);
    if (!apply && name.startsWith('math.') && !CONSTANTS.has(name))
      throw new MolangFault(`there is no function ${name.slice(0, 40)}`);
    if (!apply) return this.lookUp(name, depth) ?? this.unknown(name);
    if (parts.length !== apply.length)
      throw new MolangFault(`${name} takes ${count(apply.length, 'value')}`);
    return apply(...parts.map((part) => this.valueOf(part, depth)));
  }

  private operate(operator: string, left: Expression, right: Expression, depth: number): number {
    if (operator === '??' && left.kind === 'name')
      return this.lookUp(left.name, depth) ?? this.valueOf(right, depth);
    const first = this.valueOf(left, depth);
    if (operator === '??') return first;
    if (operator === '&&') return Number(first !== 0 && this.valueOf(right, depth) !== 0);
    if (operator === '||') return Number(first !== 0 || this.valueOf(right, depth) !== 0);
    return Number(OPERATORS[operator]?.(first, this.valueOf(right, depth)));
  }

  private valueOf(node: Expression, outerDepth: number): number {
    const depth = outerDepth + 1;
    if (depth > DEEPEST || ++this.outcome.steps > MOST_STEPS)
      throw new MolangFault('it takes too many steps, or a placeholder refers to itself');
    switch (node.kind) {
      case 'number':
        return node.value;
      case 'name':
        return this.lookUp(node.name, depth) ?? this.unknown(node.name);
      case 'call':
        return this.call(node.name, node.parts, depth);
      case 'operator':
        return this.operate(node.operator, node.left, node.right, depth);
      case 'choice':
        return this.valueOf(this.valueOf(node.test, depth) ? node.yes : node.no, depth);
      case 'assign':
      case 'return': {
        const value = this.valueOf(node.value, depth);
        if (node.kind === 'assign') this.variables.set(node.name, value);
        else this.hasReturned = true;
        return value;
      }
      case 'block': {
        let value = 0;
        for (const part of node.parts) if (!this.hasReturned) value = this.valueOf(part, depth);
        return value;
      }
    }
  }
}
