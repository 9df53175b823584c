import type {
  Chunk,
  Expression,
  FunctionDeclaration,
  Node,
  ReturnStatement,
  StringLiteral,
} from 'luaparse';
import { LIMITS } from '../../../engine/limits.ts';
import { getOrCreate, groupBy } from '../../../runtime/common/collections.ts';
import { CALLBACKS } from '../simulation/module.ts';
import { memberOf } from './api.ts';
import { Scopes } from './scopes.ts';
import { textOfLiteral } from './tokens.ts';

export interface Call {
  node: Expression;
  callee: Expression;
  /** Such as "c.pet.steer_to", however it is reached. */
  path: string | null;
  /** Without the object, where `c.pet.stop(c.pet)` spells it out. */
  values: readonly Expression[];
}

export interface Field {
  name: string | null;
  key: Expression;
  value: Expression;
}

/** An `ai.module`, `ai.behavior` or `ai.sensor` call. */
export interface Definition {
  kind: 'module' | 'behavior' | 'sensor';
  fields: Field[];
  callbacks: Map<string, FunctionDeclaration>;
}

const KINDS = ['module', 'behavior', 'sensor'] as const;
export const CALLBACK_NAMES: readonly string[] = [...CALLBACKS, 'sense'];
const LONGEST_ALIAS_CHAIN = 20;

function valuesOfCall(node: Node): Expression[] | null {
  if (node.type === 'CallExpression') return node.arguments;
  if (node.type === 'TableCallExpression') return [node.arguments];
  return node.type === 'StringCallExpression' ? [node.argument] : null;
}

export function fieldOf({ fields }: Definition, name: string): Expression | undefined {
  return fields.findLast((field) => field.name === name)?.value;
}

/** What a module's text shows for certain about its values. Wherever it is unsure, it says null. */
export class Script {
  readonly scopes: Scopes;
  readonly definitions: Definition[] = [];
  readonly calls: Call[];
  private readonly callsByNode: Map<Node, Call>;
  private readonly callsByCallee: Map<Node, Call[]>;
  private readonly callsByHolder: Map<Node | undefined, Call[]>;
  private readonly returnsByHolder: Map<Node | undefined, ReturnStatement[]>;
  private readonly callbacks = new Set<Node>();
  private readonly paths = new Map<Node, string | null>();
  /** Lua sets no limit to a chain of fields or calls. */
  private pathsUnderWay = 0;

  constructor(chunk: Chunk) {
    this.scopes = new Scopes(chunk);
    this.calls = this.scopes.nodes.flatMap((node) => {
      const values = valuesOfCall(node);
      return values && 'base' in node ? { node, callee: node.base, path: null, values } : [];
    });
    this.callsByNode = new Map(this.calls.map((call) => [call.node, call]));
    this.callsByCallee = groupBy(this.calls, ({ callee }) => this.resolve(callee));
    this.callsByHolder = groupBy(this.calls, ({ node }) => this.scopes.functionOf(node));
    this.returnsByHolder = groupBy(
      this.scopes.nodes.filter((node) => node.type === 'ReturnStatement'),
      (node) => this.scopes.functionOf(node),
    );
    for (const call of this.calls) this.define(call);
    // They were worked out before it was known which parameters are the context.
    this.paths.clear();
    for (const call of this.calls) {
      const [first] = call.values;
      call.path = this.pathOf(call.callee);
      const owner = this.accessOf(this.resolve(call.callee))?.owner;
      if (first && owner?.startsWith('c.') && this.pathOf(first) === owner)
        call.values = call.values.slice(1);
    }
  }

  /** Looks through variables that are assigned only once. */
  resolve(expression: Expression): Expression {
    let found = expression;
    for (let step = 0; step < LONGEST_ALIAS_CHAIN && found.type === 'Identifier'; step++) {
      const { values = [], parameter } = this.scopes.variables.get(found) ?? {};
      if (parameter || values.length !== 1 || !values[0]) break;
      found = values[0];
    }
    return found;
  }

  /** Such as "c.pet.species", whatever the variables on the way are called. */
  pathOf(expression: Expression): string | null {
    if (this.pathsUnderWay >= LIMITS.textDepth) return null;
    return getOrCreate(this.paths, expression, () => {
      // Ends a cycle.
      this.paths.set(expression, null);
      this.pathsUnderWay++;
      const path = this.findPath(this.resolve(expression));
      this.pathsUnderWay--;
      return path;
    });
  }

  /** For `owner.name`, `owner:name` and `owner['name']`. */
  accessOf(node: Node): { owner: string; name: string } | null {
    if (node.type !== 'MemberExpression' && node.type !== 'IndexExpression') return null;
    const owner = this.pathOf(node.base);
    const name = node.type === 'MemberExpression' ? node.identifier.name : this.textOf(node.index);
    return owner === null || name === null ? null : { owner, name };
  }

  callAt(node: Node): Call | undefined {
    return this.callsByNode.get(node);
  }

  /** Leaving out those of the functions inside it. */
  callsIn(holder: FunctionDeclaration): readonly Call[] {
    return this.callsByHolder.get(holder) ?? [];
  }

  functionAt(expression: Expression | undefined): FunctionDeclaration | undefined {
    const found = expression && this.resolve(expression);
    return found?.type === 'FunctionDeclaration' ? found : undefined;
  }

  /** The value of a literal, or of literals joined with `..`. */
  textOf(expression: Expression | undefined): string | null {
    const parts = expression ? this.partsOf(expression) : [null];
    const texts = parts.map((part) => part && textOfLiteral(part.raw));
    return texts.includes(null) ? null : texts.join('');
  }

  /** What `..` joins, in order. Null stands for a part that is not a literal. */
  partsOf(expression: Expression): (StringLiteral | null)[] {
    const parts: (StringLiteral | null)[] = [];
    const waiting = [expression];
    for (let step = 0, next = waiting.pop(); next; next = waiting.pop()) {
      if (step++ > 4 * LONGEST_ALIAS_CHAIN) return [...parts, null];
      const found = this.resolve(next);
      if (found.type === 'BinaryExpression' && found.operator === '..')
        waiting.push(found.right, found.left);
      else parts.push(found.type === 'StringLiteral' ? found : null);
    }
    return parts;
  }

  /** Where a value can come from: through `and` and `or`, assignments, and helpers. */
  originsOf(expression: Expression | undefined): Expression[] {
    const seen = new Set(expression && [expression]);
    const origins = [];
    for (const one of seen) {
      const earlier = this.stepBack(one);
      if (earlier.length === 0) origins.push(one);
      for (const next of earlier) seen.add(next);
    }
    return origins;
  }

  fieldsOf(expression: Expression | undefined): Field[] {
    const found = expression && this.resolve(expression);
    if (found?.type !== 'TableConstructorExpression') return [];
    return found.fields.flatMap((field) => {
      if (field.type === 'TableValue') return [];
      const name = field.type === 'TableKeyString' ? field.key.name : this.textOf(field.key);
      return { name, key: field.key, value: field.value };
    });
  }

  private stepBack(expression: Expression): Expression[] {
    if (expression.type === 'LogicalExpression')
      return expression.operator === 'or'
        ? [expression.left, expression.right]
        : [expression.right];
    const helper = this.functionAt(this.callAt(expression)?.callee);
    if (helper)
      return (this.returnsByHolder.get(helper) ?? []).flatMap((node) => node.arguments.slice(0, 1));
    if (expression.type !== 'Identifier') return [];
    const { values = [], parameter } = this.scopes.variables.get(expression) ?? {};
    const given = parameter ? this.argumentsFor(parameter.of, parameter.index) : [];
    return [...values, ...given].flatMap((one) => one ?? []);
  }

  private argumentsFor(helper: FunctionDeclaration, index: number): (Expression | undefined)[] {
    return (this.callsByCallee.get(helper) ?? []).map(({ values }) => values[index]);
  }

  private define({ callee, values }: Call): void {
    const kind = KINDS.find((one) => this.pathOf(callee) === `ai.${one}`);
    if (!kind) return;
    const fields = this.fieldsOf(values[0]);
    const callbacks = new Map<string, FunctionDeclaration>();
    for (const { name, value } of fields) {
      const callback = this.functionAt(value);
      if (!callback || !name || !CALLBACK_NAMES.includes(name)) continue;
      callbacks.set(name, callback);
      this.callbacks.add(callback);
    }
    this.definitions.push({ kind, fields, callbacks });
  }

  private findPath(expression: Expression): string | null {
    if (expression.type === 'Identifier') {
      const variable = this.scopes.variables.get(expression);
      if (!variable || variable.values.length > 0) return null;
      if (variable.parameter) return this.pathOfParameter(variable.parameter);
      // A global of one of these names is not what the API calls so.
      return ['c', 'player'].includes(variable.name) ? null : variable.name;
    }
    const access = this.accessOf(expression);
    if (access) return `${access.owner}.${access.name}`;
    const call = this.callAt(expression);
    const method = call && this.accessOf(call.callee);
    return method && memberOf(method.owner, method.name)?.type.startsWith('player')
      ? 'player'
      : null;
  }

  private pathOfParameter({
    of,
    index,
  }: {
    of: FunctionDeclaration;
    index: number;
  }): string | null {
    if (this.callbacks.has(of)) return index === 0 ? 'c' : null;
    const given = this.argumentsFor(of, index).filter(
      (one) => !one || this.scopes.functionOf(one) !== of,
    );
    const [path = null, ...others] = given.map((one) => (one ? this.pathOf(one) : null));
    return others.every((other) => other === path) ? path : null;
  }
}
