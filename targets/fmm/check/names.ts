import type { Expression, Identifier, Node } from 'luaparse';
import type { Problem, ProblemCode } from '../../../engine/checks/problem.ts';
import { didYouMean } from '../../../runtime/common/prose.ts';
import { PET_API, memberOf, membersOf, takesColon, type ApiMember } from '../source/api.ts';
import { lineOfNode } from '../source/parse.ts';
import { ABSENT_NAMES } from './dialect.ts';
import { problemAt, type Subject } from './subject.ts';

export const GLOBALS: readonly string[] =
  `_G _VERSION ai assert bit32 collectgarbage em error getmetatable ipairs math next pairs pcall print
  rawequal rawget rawlen rawset select setmetatable string table tonumber tostring type xpcall`.split(
    /\s+/,
  );

const READ_ONLY = ['c.pet', 'c.pet.species'];

class NameCheck {
  readonly problems: Problem[] = [];
  /** Paths that the module gives a value itself. */
  private readonly written = new Set<string | null>();
  /** Paths that it tests for, as in `table.unpack or unpack`. */
  private readonly tested = new Set<string | null>();
  private readonly noted = new Set<string>();

  constructor(private readonly subject: Subject) {
    const { script } = subject;
    for (const node of script.scopes.nodes) {
      if (!isName(node)) continue;
      if (this.isTarget(node)) this.written.add(script.pathOf(node));
      if (this.isTested(node)) this.tested.add(script.pathOf(node));
    }
    for (const node of script.scopes.nodes) {
      if (node.type === 'Identifier') this.checkGlobal(node);
      else if (isName(node)) this.checkMember(node);
    }
  }

  private parentOf(node: Node): Node | undefined {
    return this.subject.script.scopes.parents.get(node);
  }

  private isTarget(node: Expression): boolean {
    const parent = this.parentOf(node);
    if (parent?.type === 'FunctionDeclaration') return parent.identifier === node;
    return parent?.type === 'AssignmentStatement' && parent.variables.some((one) => one === node);
  }

  private isTested(node: Node): boolean {
    const parent = this.parentOf(node);
    if (parent && 'operator' in parent)
      return ['and', 'or', 'not', '==', '~='].includes(parent.operator);
    return (
      !!parent && ('condition' in parent || this.subject.script.callAt(parent)?.path === 'type')
    );
  }

  private report(node: Node, code: ProblemCode, message: string): void {
    const named = node.type === 'MemberExpression' ? node.identifier : node;
    this.problems.push(problemAt(this.subject.source, named, code, message));
  }

  private note(node: Node, message: string): void {
    if (!this.noted.has(message)) this.report(node, 'not-simulated', message);
    this.noted.add(message);
  }

  /** True if the name belongs to another Lua. */
  private checkAbsent(node: Node, path: string): boolean {
    const cause = ABSENT_NAMES.get(path);
    if (cause && !this.tested.has(path)) this.report(node, 'module-syntax', `${path} ${cause}`);
    return cause !== undefined;
  }

  private checkGlobal(node: Identifier): void {
    const { variables, globals } = this.subject.script.scopes;
    const { name } = node;
    const variable = variables.get(node);
    if (!variable?.isGlobal || variable.values.length > 0 || GLOBALS.includes(name)) return;
    const names = [...variables.values()];
    // Through these, a module can make globals that its text does not show.
    if (globals.has('_G') || names.some((one) => one.name === '_ENV')) return;
    if (this.checkAbsent(node, name)) return;
    const known = names.filter((one) => !one.isGlobal || one.values.length > 0);
    const hint = known.some((one) => one.name === name)
      ? ' The variable of that name is out of reach here.'
      : didYouMean(name, [...known.map((one) => one.name), ...GLOBALS]);
    this.report(node, 'unknown-name', `Nothing sets ${name}, so it is nil.${hint}`);
  }

  private checkMember(node: Expression): void {
    const { script, module } = this.subject;
    const { owner = '', name = '' } = script.accessOf(node) ?? {};
    const path = `${owner}.${name}`;
    if (READ_ONLY.includes(owner) && this.isTarget(node))
      return this.report(
        node,
        'callback-failed',
        `${owner} is read-only, so setting ${name} fails. Keep the value in c.memory.`,
      );
    if (this.written.has(path) || this.written.has(owner) || this.checkAbsent(node, path)) return;
    if (owner === 'c.settings' && module && !module.settings.has(name)) {
      const hint = didYouMean(name, [...module.settings.keys()]) || ' Give it a default there.';
      this.report(node, 'unknown-name', `${name} is not under settings, so ${path} is nil.${hint}`);
    }
    if (!Object.hasOwn(PET_API, owner)) return;
    const member = memberOf(owner, name);
    if (member) return this.checkUse(node, owner, member);
    const hint =
      didYouMean(
        name,
        membersOf(owner).map((one) => one.name),
      ) || whereElse(name);
    // The plugin gives players more helpers than are documented.
    if (owner === 'player' && !hint) this.note(node, `Segue does not simulate a player’s ${name}.`);
    else this.report(node, 'unknown-name', `${owner} has no "${name}", so it is nil.${hint}`);
  }

  private checkUse(node: Expression, owner: string, member: ApiMember): void {
    const { script } = this.subject;
    const parent = this.parentOf(node);
    const call = parent && script.callAt(parent);
    const right = spelling(owner, member);
    // An earlier plugin gives nil for it, which the module has to expect anyway.
    if (member.isLater && right !== 'c.pet.threat')
      this.note(node, `${right} is only in later versions of the plugin. ${member.help}`);
    if (call?.callee !== node) return;
    const hasColon = node.type === 'MemberExpression' && node.indexer === ':';
    const passesOwner =
      call.node.type === 'CallExpression' && call.node.arguments.length > call.values.length;
    if (!member.parameters)
      this.report(
        node,
        'callback-failed',
        `${right} is a value, so calling it fails. Write ${right}.`,
      );
    else if (owner === 'c.pet' && !hasColon && !passesOwner)
      this.report(
        node,
        'callback-failed',
        `A method fails when it is called with a dot. Write ${right}(…).`,
      );
    else if (hasColon && !takesColon(owner))
      this.report(
        node,
        'callback-failed',
        `A colon passes ${owner} itself as the first argument. Write ${right}(…).`,
      );
  }
}

function isName(node: Node): node is Expression {
  return ['Identifier', 'MemberExpression', 'IndexExpression'].includes(node.type);
}

function spelling(owner: string, { name, parameters }: ApiMember): string {
  return `${owner}${parameters && takesColon(owner) ? ':' : '.'}${name}`;
}

/** For a right name on the wrong object, as in `c.night`. */
function whereElse(name: string): string {
  for (const owner of Object.keys(PET_API).filter((path) => /^c(\.|$)/.test(path))) {
    const member = memberOf(owner, name);
    if (member) return ` Did you mean ${spelling(owner, member)}?`;
  }
  return '';
}

/** Globals and members that do not exist, or are used in the wrong way. */
export function checkNames(subject: Subject): Problem[] {
  return new NameCheck(subject).problems;
}

/** The loader can only guess the line of a field that it does not know. */
export function placeUnknownField(found: Problem, { script }: Subject): Problem {
  const field = script.definitions
    .flatMap(({ kind, fields }) =>
      fields.filter(({ name }) => found.message.includes(`${kind} has no field "${name}"`)),
    )
    .at(0);
  return field ? { ...found, place: { ...found.place, line: lineOfNode(field.key) } } : found;
}
