import type { Chunk, Expression, FunctionDeclaration, Identifier, Node } from 'luaparse';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import { childrenOf } from './parse.ts';

export interface Variable {
  name: string;
  isGlobal: boolean;
  /** All that is ever assigned to it. Null is a value that the text does not show. */
  values: (Expression | null)[];
  parameter?: { of: FunctionDeclaration; index: number };
}

type Scope = { names: Map<string, Variable>; outer: Scope | null };

/** Deeper than Lua nests, but a long chain of operators can get here. */
const DEEPEST = 500;

function inside(outer: Scope | null): Scope {
  return { names: new Map(), outer };
}

/** Ties each name in a file to its variable, and each node to what holds it. */
export class Scopes {
  /** Each before what it holds. */
  readonly nodes: Node[] = [];
  readonly parents = new Map<Node, Node>();
  /** Field names and labels have none. */
  readonly variables = new Map<Identifier, Variable>();
  readonly globals = new Map<string, Variable>();
  private readonly functions = new Map<Node, FunctionDeclaration | undefined>();
  private readonly way: Node[] = [];

  constructor(chunk: Chunk) {
    this.visit(chunk, inside(null));
  }

  /** The innermost one around a node. */
  functionOf(node: Node): FunctionDeclaration | undefined {
    return this.functions.get(node);
  }

  private visit(node: Node, scope: Scope): void {
    if (this.way.length > DEEPEST) return;
    const parent = this.way.at(-1);
    this.nodes.push(node);
    if (parent) {
      this.parents.set(node, parent);
      this.functions.set(
        node,
        parent.type === 'FunctionDeclaration' ? parent : this.functionOf(parent),
      );
    }
    this.way.push(node);
    this.enter(node, scope);
    this.way.pop();
  }

  private visitAll(nodes: readonly (Node | null)[], scope: Scope): void {
    for (const node of nodes) if (node) this.visit(node, scope);
  }

  private enter(node: Node, scope: Scope): void {
    switch (node.type) {
      case 'Identifier':
        return void this.variables.set(node, this.find(node.name, scope));
      case 'MemberExpression':
        return this.visit(node.base, scope);
      case 'TableKeyString':
        return this.visit(node.value, scope);
      case 'LabelStatement':
      case 'GotoStatement':
        return;
      case 'LocalStatement':
        this.visitAll(node.init, scope);
        for (const [index, name] of node.variables.entries())
          this.declare(name, scope).values.push(node.init[index] ?? null);
        return;
      case 'AssignmentStatement':
        this.visitAll([...node.variables, ...node.init], scope);
        return node.variables.forEach((one, index) => this.assign(one, node.init[index] ?? null));
      case 'FunctionDeclaration':
        return this.enterFunction(node, scope);
      case 'ForNumericStatement':
        this.visitAll([node.start, node.end, node.step], scope);
        return this.enterLoop([node.variable], node.body, scope);
      case 'ForGenericStatement':
        this.visitAll(node.iterators, scope);
        return this.enterLoop(node.variables, node.body, scope);
      case 'RepeatStatement':
        return this.visitAll([...node.body, node.condition], inside(scope));
      default:
        return this.visitAll(childrenOf(node), 'body' in node ? inside(scope) : scope);
    }
  }

  private enterFunction(node: FunctionDeclaration, scope: Scope): void {
    const { identifier } = node;
    const inner = inside(scope);
    if (node.isLocal && identifier?.type === 'Identifier') this.declare(identifier, scope);
    else this.visitAll([identifier], scope);
    if (identifier) this.assign(identifier, node);
    if (identifier?.type === 'MemberExpression' && identifier.indexer === ':')
      this.declare({ type: 'Identifier', name: 'self' }, inner).values.push(null);
    for (const [index, name] of node.parameters.entries())
      if (name.type === 'Identifier') this.declare(name, inner).parameter = { of: node, index };
    this.visitAll(node.body, inner);
  }

  private enterLoop(names: readonly Identifier[], body: readonly Node[], scope: Scope): void {
    const inner = inside(scope);
    for (const name of names) this.declare(name, inner).values.push(null);
    this.visitAll(body, inner);
  }

  private declare(identifier: Identifier, scope: Scope): Variable {
    const variable = { name: identifier.name, isGlobal: false, values: [] };
    scope.names.set(identifier.name, variable);
    this.variables.set(identifier, variable);
    return variable;
  }

  private assign(target: Expression, value: Expression | null): void {
    const variable = target.type === 'Identifier' ? this.variables.get(target) : undefined;
    variable?.values.push(value);
    // A global is nil until the function that sets it has run.
    if (variable?.isGlobal && value?.type !== 'FunctionDeclaration' && this.functionOf(target))
      variable.values.push(null);
  }

  private find(name: string, innermost: Scope): Variable {
    for (let scope: Scope | null = innermost; scope; scope = scope.outer) {
      const found = scope.names.get(name);
      if (found) return found;
    }
    return getOrCreate(this.globals, name, () => ({ name, isGlobal: true, values: [] }));
  }
}
