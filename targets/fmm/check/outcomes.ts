import type { Expression, FunctionDeclaration, Node, Statement } from 'luaparse';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import { fullMemoryName } from '../simulation/module.ts';
import { memberOf } from '../source/api.ts';
import { childrenOf, rangeOf } from '../source/parse.ts';
import type { Call } from '../source/script.ts';
import type { Subject } from './subject.ts';

/** `other` is a number, text, a table or a function. `unknown` is what the text does not show. */
export type Kind = 'true' | 'false' | 'nil' | 'other' | 'unknown';

/** One way out of a function. Without a statement, it runs off the end. */
export interface Exit {
  statement?: Statement & { type: 'ReturnStatement' };
  kinds: readonly Kind[];
}

/** What is taken to be true of `c.pet`, by path. */
export type Facts = ReadonlyMap<string, boolean>;

const EITHER: readonly Kind[] = ['true', 'false'];
const UNKNOWN: readonly Kind[] = ['unknown'];
const COMPARISONS = ['==', '~=', '<', '<=', '>', '>='];
const DEEPEST = 200;

/** A test of one of these can show that the point is there. */
const WITNESSES: Readonly<Record<string, readonly string[]>> = {
  'c.pet.stay_anchor': ['c.pet.staying'],
  'c.pet.home': ['c.pet.wild'],
  'c.pet.anchor': ['c.pet.owner_distance', 'c.pet.owner_location', 'c.pet.settled'],
  'c.pet.owner_location': ['c.pet.owner_distance'],
};

const canHold = (kinds: readonly Kind[]): boolean =>
  kinds.some((kind) => kind !== 'false' && kind !== 'nil');
const canFail = (kinds: readonly Kind[]): boolean =>
  kinds.some((kind) => kind !== 'true' && kind !== 'other');

function kindsOfType(type: string | undefined): readonly Kind[] {
  if (type === undefined || type === 'unknown' || type.startsWith('value')) return UNKNOWN;
  if (type === 'boolean') return EITHER;
  if (type === 'nil') return ['nil'];
  return type.endsWith(' or nil') ? ['other', 'nil'] : ['other'];
}

function leavesLoop(node: Node): boolean {
  if (node.type === 'BreakStatement') return true;
  const isOwnLoop = /^(While|Repeat|For|Function)/.test(node.type);
  return !isOwnLoop && /Statement|Clause/.test(node.type) && childrenOf(node).some(leavesLoop);
}

/** Works out what a function can return. It claims nil only where nothing in the text rules it out. */
export class Outcomes {
  private readonly exits = new Map<FunctionDeclaration, Exit[]>();
  private readonly kinds = new Map<Expression, readonly Kind[]>();
  private depth = 0;

  constructor(
    private readonly subject: Subject,
    private readonly facts: Facts = new Map(),
    /** Memories that are taken to be set. */
    private readonly remembered: ReadonlySet<string> = new Set(),
  ) {}

  exitsOf(callback: FunctionDeclaration): Exit[] {
    return getOrCreate(this.exits, callback, () => {
      // What a call of itself gives.
      this.exits.set(callback, [{ kinds: UNKNOWN }]);
      const exits: Exit[] = [];
      if (this.runsThrough(callback.body, exits)) exits.push({ kinds: ['nil'] });
      return exits;
    });
  }

  kindsReturnedBy(callback: FunctionDeclaration): Kind[] {
    return [...new Set(this.exitsOf(callback).flatMap(({ kinds }) => kinds))];
  }

  /** Whether a block's end can be reached. */
  private runsThrough(block: readonly Statement[], exits: Exit[]): boolean {
    let isReached = true;
    for (const statement of block) {
      isReached ||= statement.type === 'LabelStatement';
      isReached &&= this.passes(statement, exits);
    }
    return isReached;
  }

  private passes(statement: Statement, exits: Exit[]): boolean {
    switch (statement.type) {
      case 'ReturnStatement': {
        const [value] = statement.arguments;
        exits.push({ statement, kinds: value ? this.kindsOf(value) : ['nil'] });
        return false;
      }
      case 'GotoStatement':
        return false;
      case 'CallStatement':
        return this.subject.script.callAt(statement.expression)?.path !== 'error';
      case 'DoStatement':
        return this.runsThrough(statement.body, exits);
      case 'IfStatement': {
        let passes = false;
        for (const clause of statement.clauses) {
          const test: readonly Kind[] =
            'condition' in clause ? this.kindsOf(clause.condition) : ['true'];
          if (canHold(test) && this.runsThrough(clause.body, exits)) passes = true;
          if (!canFail(test)) return passes;
        }
        return true;
      }
      case 'WhileStatement':
        this.runsThrough(statement.body, exits);
        return canFail(this.kindsOf(statement.condition)) || statement.body.some(leavesLoop);
      case 'RepeatStatement':
        return (
          (this.runsThrough(statement.body, exits) && canHold(this.kindsOf(statement.condition))) ||
          statement.body.some(leavesLoop)
        );
      case 'ForNumericStatement':
      case 'ForGenericStatement':
        this.runsThrough(statement.body, exits);
        return true;
      default:
        return true;
    }
  }

  private kindsOf(expression: Expression): readonly Kind[] {
    if (this.depth > DEEPEST) return UNKNOWN;
    return getOrCreate(this.kinds, expression, () => {
      this.kinds.set(expression, UNKNOWN);
      this.depth++;
      const kinds = [...new Set(this.evaluate(expression))];
      this.depth--;
      return kinds.length > 1 && kinds.includes('nil') && this.isExaminedBefore(expression)
        ? kinds.map((kind) => (kind === 'nil' ? 'unknown' : kind))
        : kinds;
    });
  }

  private evaluate(expression: Expression): readonly Kind[] {
    const { script } = this.subject;
    switch (expression.type) {
      case 'BooleanLiteral':
        return [expression.value ? 'true' : 'false'];
      case 'NilLiteral':
        return ['nil'];
      case 'VarargLiteral':
        return UNKNOWN;
      case 'BinaryExpression':
        return COMPARISONS.includes(expression.operator) ? EITHER : ['other'];
      case 'UnaryExpression': {
        if (expression.operator !== 'not') return ['other'];
        const kinds = this.kindsOf(expression.argument);
        return EITHER.filter((kind) => (kind === 'true' ? canFail(kinds) : canHold(kinds)));
      }
      case 'LogicalExpression': {
        const left = this.kindsOf(expression.left);
        const [ends, goesOn] =
          expression.operator === 'and' ? [canFail, canHold] : [canHold, canFail];
        const right = goesOn(left) ? this.kindsOf(expression.right) : [];
        return [...left.filter((kind) => ends([kind])), ...right];
      }
      case 'Identifier': {
        const value = script.resolve(expression);
        return value.type === 'Identifier' ? UNKNOWN : this.kindsOf(value);
      }
      case 'MemberExpression':
      case 'IndexExpression':
        return this.kindsOfMember(expression);
      default: {
        const call = script.callAt(expression);
        return call ? this.kindsOfCall(call) : ['other'];
      }
    }
  }

  private kindsOfMember(expression: Expression): readonly Kind[] {
    const { owner = '', name = '' } = this.subject.script.accessOf(expression) ?? {};
    const fact = this.facts.get(`${owner}.${name}`);
    if (fact !== undefined) return [fact ? 'true' : 'false'];
    const setting = owner === 'c.settings' ? this.subject.module?.settings.get(name) : undefined;
    if (setting !== undefined) return typeof setting === 'boolean' ? EITHER : ['other'];
    const member = memberOf(owner, name);
    return member?.parameters || member?.isLater ? UNKNOWN : kindsOfType(member?.type);
  }

  private kindsOfCall({ callee, path, values }: Call): readonly Kind[] {
    const { script, module } = this.subject;
    const helper = script.functionAt(callee);
    if (helper) return this.kindsReturnedBy(helper);
    if (path === 'c.memory.get') {
      const name = fullMemoryName(script.textOf(values[0]) ?? '');
      const type = module?.memories.get(name);
      if (!type) return UNKNOWN;
      const unset = this.remembered.has(name) ? 'unknown' : 'nil';
      return type === 'boolean' ? [...EITHER, unset] : ['other', unset];
    }
    const { owner = '', name = '' } = script.accessOf(script.resolve(callee)) ?? {};
    return kindsOfType(memberOf(owner, name)?.type);
  }

  /** The same for two expressions that read the same thing. */
  private topicOf(expression: Expression): string | Node {
    const { script } = this.subject;
    const value = script.resolve(expression);
    const call = script.callAt(value);
    if (call?.path?.startsWith('c.memory.')) return `memory ${script.textOf(call.values[0])}`;
    if (call) return call.path ?? script.resolve(call.callee);
    return script.pathOf(value) ?? value;
  }

  /** Then the author may have dealt with nil already, as in `if not to then return false end`. */
  private isExaminedBefore(expression: Expression): boolean {
    const { scopes } = this.subject.script;
    const topic = this.topicOf(expression);
    const witnesses: unknown[] = [
      topic,
      ...((typeof topic === 'string' && WITNESSES[topic]) || []),
    ];
    const holder = scopes.functionOf(expression);
    return scopes.nodes.some(
      (node) =>
        scopes.functionOf(node) === holder &&
        rangeOf(node)[1] <= rangeOf(expression)[0] &&
        /^(Identifier|(Member|Call)Expression)$/.test(node.type) &&
        scopes.parents.get(node)?.type !== 'LocalStatement' &&
        this.subject.script.callAt(scopes.parents.get(node) ?? node)?.callee !== node &&
        witnesses.includes(this.topicOf(node as Expression)),
    );
  }
}
