import jsep from 'jsep';
import { luaNumber, luaString } from '../../formats/lua/quote.ts';
import { luaValue } from '../../formats/lua/table.ts';
import { compileExpression } from '../../runtime/behavior/conditions/compile.ts';
import { OPERATOR_WORDS, type ValueType } from '../../runtime/behavior/conditions/vocabulary.ts';
import {
  ARRIVAL_DISTANCE,
  DANGER_DISTANCE,
  THINGS,
  type Thing,
} from '../../runtime/behavior/world.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import type { ModuleDraft, Site } from './draft.ts';
import { identifier } from './identifier.ts';

/** How tightly each form binds in Lua. */
const BINDING = { or: 1, and: 2, comparison: 3, sum: 4, product: 5, unary: 6, atom: 7 };

interface Code {
  text: string;
  binding: number;
}

/** What the numbers of an expression stand for, which names their settings. */
interface Measure {
  name: string;
  qualifier?: string | undefined;
}

/** For a comparison, where the other side has to be from a number on its left, and from one on its right. */
const BOUNDS: Readonly<Record<string, [string, string]>> = {
  '<': ['above', 'below'],
  '>': ['below', 'above'],
};
const LUA_OPERATORS: Readonly<Record<string, string>> = {
  '&&': 'and',
  '||': 'or',
  '=': '==',
  '!=': '~=',
};
const BINDING_OF: Readonly<Record<string, number>> = {
  or: BINDING.or,
  and: BINDING.and,
  '+': BINDING.sum,
  '-': BINDING.sum,
  '*': BINDING.product,
  '/': BINDING.product,
};
const OPERATORS_OUTSIDE_QUOTES = new RegExp(
  `"[^"]*"|'[^']*'|\\b(${OPERATOR_WORDS.join('|')})\\b`,
  'gi',
);

const VISIT_WORDS = new Map([
  ['done', 'visit.done'],
  ['time', 'visit.time'],
  ['clock', 'clock(c)'],
]);

function atom(text: string): Code {
  return { text, binding: BINDING.atom };
}

function atLeast(binding: number, code: Code): string {
  return code.binding < binding ? `(${code.text})` : code.text;
}

function givenName(argument: jsep.Expression | undefined): string {
  const given = argument?.name ?? argument?.value;
  return typeof given === 'string' || typeof given === 'number' ? String(given) : '';
}

/** What a number that is compared with this measures, for its setting's name. */
function measureOf(expression: jsep.Expression): string {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'CallExpression')
    return `${identifier(givenName(node.arguments[0]), 'thing')}_distance`;
  if (node.type !== 'Identifier') return 'threshold';
  const word = identifier(node.name, 'threshold');
  return word === 'time' ? 'seconds' : word === 'clock' ? 'clock_seconds' : word;
}

/** Takes only expressions that have compiled. */
class Translator {
  constructor(
    private readonly draft: ModuleDraft,
    private readonly site: Site,
  ) {}

  /** With a `measure`, each number becomes a setting that is named after it. */
  code(expression: jsep.Expression, measure: Measure | null): Code {
    const node = expression as jsep.CoreExpression;
    switch (node.type) {
      case 'Literal': {
        const { value } = node;
        if (typeof value !== 'number') return atom(String(value === true));
        return measure === null || !Number.isFinite(value)
          ? atom(luaNumber(value))
          : atom(this.draft.tunable(this.site, measure.name, value, measure.qualifier));
      }
      case 'Identifier':
        return this.word(node.name);
      case 'CallExpression':
        return this.call(node);
      case 'UnaryExpression': {
        // Always in brackets under another sign, since two minus signs would start a comment.
        const inner = atLeast(BINDING.atom, this.code(node.argument, measure));
        return { text: (node.operator === '-' ? '-' : 'not ') + inner, binding: BINDING.unary };
      }
      default:
        return this.binary(node as jsep.BinaryExpression, measure);
    }
  }

  private word(typed: string): Code {
    const { draft } = this;
    const name = draft.scope.words.find((word) => word.name.toLowerCase() === typed.toLowerCase());
    return name?.name === 'danger'
      ? this.nearness('threat', '<=', draft.range('danger_distance', DANGER_DISTANCE))
      : atom(this.read(name?.name ?? typed));
  }

  private read(name: string): string {
    return VISIT_WORDS.get(name) ?? this.draft.read(name, this.site);
  }

  private call({ callee, arguments: [argument] }: jsep.CallExpression): Code {
    const { draft } = this;
    const name = givenName(callee).toLowerCase();
    if (argument && (name === 'chance' || name === 'about'))
      return atom(
        `${name}(c, ${this.code(argument, { name: name === 'chance' ? name : 'about_seconds' }).text})`,
      );

    const given = givenName(argument).replace(/^cursor$/i, 'owner');
    const numberIn = (kind: 'thing' | 'cue' | 'state'): number =>
      typeof argument?.value === 'number'
        ? argument.value
        : (draft.scope.tables[kind].numberOf(given) ?? -1);
    if (name === 'pose') return atom(`in_pose(c, ${luaValue(draft.poseKey(numberIn('state')))})`);
    if (name === 'in') {
      const table = draft.scope.tables.behavior;
      return atom(`in_state(c, ${luaString(table.nameOf(table.numberOf(given) ?? -1) ?? given)})`);
    }
    if (name === 'event') {
      const event = draft.eventName(numberIn('cue'));
      getOrCreate(draft.events, event, (): string[] => []).push(this.site.place);
      return atom(`event(c, ${luaString(event)})`);
    }
    const thing = THINGS[numberIn('thing')] ?? 'owner';
    if (name === 'distance') return atom(this.distance(thing));
    return name === 'present'
      ? this.nearness(thing, '<', 'math.huge')
      : this.nearness(thing, '<=', draft.range('arrival_distance', ARRIVAL_DISTANCE));
  }

  private distance(thing: Thing): string {
    this.draft.needThing(thing, this.site);
    return `distance(c, ${luaString(thing)})`;
  }

  private nearness(thing: Thing, operator: string, limit: string): Code {
    return { text: `${this.distance(thing)} ${operator} ${limit}`, binding: BINDING.comparison };
  }

  private binary({ operator, left, right }: jsep.BinaryExpression, measure: Measure | null): Code {
    // Lua's % takes the sign of its right side, and a condition's that of its left.
    // Lua 5.3 throws for a whole number's remainder by zero, but not for a float's.
    if (operator === '%')
      return atom(
        `math.fmod(${this.code(left, measure).text}, (${this.code(right, measure).text}) + 0.0)`,
      );
    const written = LUA_OPERATORS[operator] ?? operator;
    const binding = BINDING_OF[written] ?? BINDING.comparison;
    const compares = binding === BINDING.comparison;
    const [leftBound, rightBound] = BOUNDS[written.charAt(0)] ?? [];
    const one = this.code(
      left,
      compares ? { name: measureOf(right), qualifier: leftBound } : measure,
    );
    const other = this.code(
      right,
      compares ? { name: measureOf(left), qualifier: rightBound } : measure,
    );
    return {
      text: `${atLeast(binding + Number(compares), one)} ${written} ${atLeast(binding + 1, other)}`,
      binding,
    };
  }
}

/** A condition or a number as Lua that reads `c` and `visit`. A faulty one is an error of the draft, and counts as false or 0. */
export function expressionLua(
  draft: ModuleDraft,
  text: string,
  type: ValueType,
  site: Site,
  measure: string | null = null,
): string {
  const { fault } = compileExpression(text, type, draft.scope);
  if (fault) draft.errors.add(`"${text}": ${fault.message}`, site.place);
  if (fault || text.trim() === '') return type === 'boolean' ? String(!fault) : '0';
  const source = text.replace(
    OPERATORS_OUTSIDE_QUOTES,
    (match, word?: string) => word?.toLowerCase() ?? match,
  );
  return new Translator(draft, site).code(jsep(source), measure === null ? null : { name: measure })
    .text;
}
