import { getOrCreate } from '../../../runtime/common/collections.ts';
import { count } from '../../../runtime/common/prose.ts';
import { seededRandom, type Random } from '../../../runtime/common/random.ts';
import { COMPARISONS, PHASES, asNumber, mathFunctions, type MolangValue } from './functions.ts';
import { MolangFault, parseMolang, type Expression } from './parse.ts';

type Call = Extract<Expression, { kind: 'call' }>;

export interface Outcome {
  value: number;
  /** Why there is no value. */
  fault: string | null;
  /** The names that had no value, and counted as 0. */
  unknown: string[];
  /** If not, it is the same at every time. */
  isTimed: boolean;
  /** It read a placeholder, or took the animation's time for the creature's age. */
  hasStandIns: boolean;
  steps: number;
  /** How many times each sine, remainder or rounding in the text has gone round. */
  phases: [call: Call, turns: number][];
}

const TICKS_PER_SECOND = 20;
const MOST_STEPS = 10_000;
const DEEPEST = 400;
/** Molang itself stops a loop here. */
const MOST_PASSES = 1024;

const CLOCKS = new Map<string, (seconds: number) => number>([
  ['query.anim_time', (seconds) => seconds],
  ['query.life_time', (seconds) => seconds],
  ['time', (seconds) => seconds],
  ['query.time_stamp', (seconds) => Math.floor(seconds * TICKS_PER_SECOND)],
]);

const CONSTANTS = new Map([
  ['true', 1],
  ['false', 0],
  ['math.pi', Math.PI],
  ['query.delta_time', 1 / TICKS_PER_SECOND],
]);

/** What Blockbench takes for these, unless a placeholder says otherwise. */
const DEFAULTS = new Map([['query.model_scale', 1 / 16]]);

const OPERATORS: Record<string, (left: number, right: number) => number | boolean> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => (right === 0 ? 0 : left / right),
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

const fresh = (): Outcome => ({
  value: 0,
  fault: null,
  unknown: [],
  isTimed: false,
  hasStandIns: false,
  steps: 0,
  phases: [],
});

/**
 * Evaluates Molang. An outcome depends only on the text, the time and the seed.
 *
 * Blockbench uses MolangJS, and the tests compare this with it. It cannot serve here: nothing can
 * stop its nested loops or a billion dice, its random numbers take no seed, and it reads a mistake
 * as 0 without saying so.
 */
export class Molang {
  private readonly parsed = new Map<string, Expression | MolangFault>();
  private readonly functions = mathFunctions(() => this.draw());
  private readonly variables = new Map<string, MolangValue>();
  private outcome = fresh();
  private random: Random | null = null;
  /** Set while the statements after a `return`, `break` or `continue` are being passed over. */
  private jump: 'return' | 'break' | 'continue' | null = null;
  private time = 0;
  private seed = 0;

  /** `placeholders` gives the Molang that stands in for a name. */
  constructor(private readonly placeholders: ReadonlyMap<string, string>) {}

  evaluate(text: string, time: number, seed = 0): Outcome {
    this.outcome = fresh();
    this.random = null;
    this.jump = null;
    this.time = time;
    this.seed = seed;
    if (this.variables.size > 0) this.variables.clear();
    try {
      this.outcome.value = asNumber(this.run(text, 0));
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

  private run(text: string, depth: number): MolangValue {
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
    this.jump = null;
    return value;
  }

  private lookUp(name: string, depth: number): MolangValue | undefined {
    const clock = CLOCKS.get(name);
    if (clock) {
      this.outcome.isTimed = true;
      this.outcome.hasStandIns ||= name !== 'query.anim_time';
      return clock(this.time);
    }
    const known = this.variables.get(name) ?? CONSTANTS.get(name);
    const placeholder = this.placeholders.get(name);
    this.outcome.hasStandIns ||= known === undefined && placeholder !== undefined;
    return known ?? (placeholder === undefined ? DEFAULTS.get(name) : this.run(placeholder, depth));
  }

  private unknown(name: string): number {
    this.outcome.unknown.push(name);
    return 0;
  }

  private query({ name, parts }: Call, depth: number): MolangValue {
    const values = parts.map((part) => this.valueOf(part, depth));
    const compare = COMPARISONS.get(name);
    if (compare) return Number(compare(values[0] ?? 0, values.slice(1)));
    // A placeholder may stand for one call only, as in: query.is_item_equipped('main_hand') = 1.
    const spelt = values.map((value) => (typeof value === 'string' ? `'${value}'` : value));
    return (
      this.lookUp(name, depth) ??
      this.lookUp(`${name}(${spelt.join()})`, depth) ??
      this.unknown(name)
    );
  }

  private call(call: Call, depth: number): MolangValue {
    const { name, parts } = call;
    const apply = this.functions.get(name);
    if (!apply && name.startsWith('math.') && !CONSTANTS.has(name))
      throw new MolangFault(`there is no function ${name.slice(0, 40)}`);
    if (!apply) return this.query(call, depth);
    if (parts.length !== apply.length)
      throw new MolangFault(`${name} takes ${count(apply.length, 'value')}`);
    const values = parts.map((part) => this.numberOf(part, depth));
    const phaseOf = PHASES.get(name);
    if (phaseOf) this.outcome.phases.push([call, phaseOf(...values)]);
    return apply(...values);
  }

  private operate(
    operator: string,
    left: Expression,
    right: Expression,
    depth: number,
  ): MolangValue {
    if (operator === '??' && left.kind === 'name')
      return this.lookUp(left.name, depth) ?? this.valueOf(right, depth);
    const first = this.valueOf(left, depth);
    if (operator === '??') return first;
    if (operator === '==') return Number(first === this.valueOf(right, depth));
    if (operator === '!=') return Number(first !== this.valueOf(right, depth));
    if (operator === '&&') return Number(first !== 0 && this.valueOf(right, depth) !== 0);
    if (operator === '||') return Number(first !== 0 || this.valueOf(right, depth) !== 0);
    return Number(OPERATORS[operator]?.(asNumber(first), this.numberOf(right, depth)));
  }

  private loop(times: number, body: Expression, depth: number): MolangValue {
    let value: MolangValue = 0;
    for (let pass = 0; pass < Math.min(times, MOST_PASSES); pass++) {
      value = this.valueOf(body, depth);
      const { jump } = this;
      if (jump === 'return') break;
      this.jump = null;
      if (jump === 'break') break;
    }
    return value;
  }

  private numberOf(node: Expression, depth: number): number {
    return asNumber(this.valueOf(node, depth));
  }

  private valueOf(node: Expression, outerDepth: number): MolangValue {
    const depth = outerDepth + 1;
    if (depth > DEEPEST || ++this.outcome.steps > MOST_STEPS)
      throw new MolangFault('it takes too many steps, or a placeholder refers to itself');
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'name':
        return this.lookUp(node.name, depth) ?? this.unknown(node.name);
      case 'call':
        return this.call(node, depth);
      case 'operator':
        return this.operate(node.operator, node.left, node.right, depth);
      case 'choice':
        return this.valueOf(this.numberOf(node.test, depth) ? node.yes : node.no, depth);
      case 'assign':
        this.variables.set(node.name, this.valueOf(node.value, depth));
        return 0;
      case 'loop':
        return this.loop(this.numberOf(node.times, depth), node.body, depth);
      case 'return':
      case 'break':
      case 'continue': {
        const value = node.kind === 'return' ? this.valueOf(node.value, depth) : 0;
        this.jump = node.kind;
        return value;
      }
      case 'block': {
        let value: MolangValue = 0;
        for (const part of node.parts) {
          if (this.jump) break;
          value = this.valueOf(part, depth);
        }
        return value;
      }
    }
  }
}
