import {
  Composer,
  Lexer,
  LineCounter,
  Parser,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Alias,
  type CST,
  type ParsedNode,
  type Scalar,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { LIMITS } from '../../../engine/limits.ts';
import { count } from '../../../runtime/common/prose.ts';
import { resolvePlain, type ScalarValue } from './scalars.ts';
import { textOf, type Entry, type Tree } from './tree.ts';

/** Both are far beyond any species. Values count with every alias written out. */
const MOST_VALUES = 100_000;
const MOST_CHARACTERS = 1_000_000;

const LONGEST_COMPOUND_KEY = 1024;
const TOO_DEEP = `it is nested too deeply, past the limit of ${LIMITS.textDepth}`;

const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|timestamp|map|seq|merge)$/;
const REFUSED_CHARACTER = /(?![\t\n\r\u0085])[\p{Cc}\ufffe\uffff]/u;

export class UnreadableYaml extends Error {
  override readonly name = 'UnreadableYaml';

  constructor(
    readonly line: number,
    reason: string,
  ) {
    super(reason);
  }
}

export interface ParsedYaml {
  /** Null if the file has nothing but comments. */
  root: YAMLMap.Parsed | null;
  /** The top level, in the file's order and with repeated keys. */
  entries: readonly Entry[];
  /** The meaning of each node. */
  trees: ReadonlyMap<ParsedNode, Tree>;
  /** The node that each alias stands for. */
  aliases: ReadonlyMap<Alias.Parsed, ParsedNode>;
}

export function isMergeKey(key: ParsedNode): boolean {
  return isScalar(key) && key.type === 'PLAIN' && key.source === '<<';
}

function scalarValue({ tag, type, source }: Scalar.Parsed): ScalarValue {
  const isText = tag ? tag.endsWith(':str') : type !== 'PLAIN';
  return isText ? source : resolvePlain(source);
}

/** Follows aliases and merge keys, and gives scalars their types. */
class Resolver {
  readonly trees = new Map<ParsedNode, Tree>();
  readonly aliases = new Map<Alias.Parsed, ParsedNode>();
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly sizes = new Map<ParsedNode, number>();
  private readonly heights = new Map<ParsedNode, number>();
  private values = 0;
  /** How deep the node being resolved reaches, with its aliases and dotted keys written out. */
  private deepest = 0;

  constructor(private readonly lineAt: (offset: number) => number) {}

  resolve(node: ParsedNode, depth: number): Tree {
    const line = this.lineAt(node.range[0]);
    const [before, deepestBefore] = [this.values++, this.deepest];
    this.deepest = 0;
    this.reach(depth, line);
    if (node.tag && !CORE_TAG.test(node.tag))
      throw new UnreadableYaml(line, `${node.tag} is read as a tag. Put such text in quotes`);
    if (node.anchor) this.anchors.set(node.anchor, node);
    const tree = this.treeOf(node, line, depth);
    if (this.values > MOST_VALUES)
      throw new UnreadableYaml(
        line,
        `with its aliases written out, it has too many values. The limit is ${count(MOST_VALUES, 'value')}`,
      );
    this.trees.set(node, tree);
    this.sizes.set(node, this.values - before);
    this.heights.set(node, this.deepest - depth);
    this.deepest = Math.max(this.deepest, deepestBefore);
    return tree;
  }

  private reach(depth: number, line: number): void {
    if (depth > LIMITS.textDepth) throw new UnreadableYaml(line, TOO_DEEP);
    this.deepest = Math.max(this.deepest, depth);
  }

  private treeOf(node: ParsedNode, line: number, depth: number): Tree {
    if (isAlias(node)) return { ...this.follow(node, line, depth), line };
    if (isMap(node)) return { kind: 'map', line, entries: this.entriesOf(node, depth + 1) };
    if (isSeq(node))
      return { kind: 'list', line, items: node.items.map((item) => this.resolve(item, depth + 1)) };
    // Long text weighs more, or a few aliases of it could fill the memory.
    this.values += Math.floor(node.source.length / 100);
    return { kind: 'scalar', line, value: scalarValue(node), source: node.source };
  }

  private follow(alias: Alias.Parsed, line: number, depth: number): Tree {
    const target = this.anchors.get(alias.source);
    const tree = target && this.trees.get(target);
    if (!target)
      throw new UnreadableYaml(
        line,
        `*${alias.source} has no &${alias.source} above it. If it is text, put it in quotes`,
      );
    if (!tree) throw new UnreadableYaml(line, `*${alias.source} is inside its own anchor`);
    this.aliases.set(alias, target);
    this.reach(depth + (this.heights.get(target) ?? 0), line);
    this.values += this.sizes.get(target) ?? 0;
    return tree;
  }

  private entriesOf(map: YAMLMap.Parsed, depth: number): Entry[] {
    const pairs = map.items.map(({ key, value }) => {
      const name = this.resolve(key, depth);
      const [{ line }, text] = [name, textOf(name)];
      // A key inside a key is quoted again at each level, which doubles its length.
      if (name.kind !== 'scalar' && text.length > LONGEST_COMPOUND_KEY)
        throw new UnreadableYaml(line, 'a list or a section stands where a key should');
      const dots = text.split('.').length - 1;
      // Each dot stands for a section.
      this.values += dots;
      const tree: Tree = value
        ? this.resolve(value, depth + dots)
        : { kind: 'scalar', line, value: null, source: '' };
      return { merges: isMergeKey(key), entry: { key: text, line, value: tree } };
    });
    const taken = new Set(pairs.map(({ entry }) => entry.key));
    return pairs.flatMap(({ merges, entry }) => (merges ? merged(entry, taken) : entry));
  }
}

/** A map's own keys win over merged ones, and an earlier merged map over a later one. */
function merged({ value, line }: Entry, taken: Set<string>): Entry[] {
  return (value.kind === 'list' ? value.items : [value]).flatMap((source) => {
    if (source.kind !== 'map') throw new UnreadableYaml(line, '<< can only merge sections');
    const fresh = source.entries.filter(({ key }) => !taken.has(key));
    for (const { key } of fresh) taken.add(key);
    return fresh;
  });
}

function explain({ code, message }: YAMLError, line: string): string {
  // Both come with text that is copied from a web page or a chat.
  if (/(^ *-?|:)\u00a0/.test(line)) return 'a no-break space stands where YAML needs a plain one';
  if (line.startsWith('```')) return 'the ``` lines around pasted text must go';
  if (code === 'TAB_AS_INDENT') return 'a tab indents this line, and YAML only allows spaces';
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return 'a value runs into another key. Check the indentation, and quote text that has ": " in it';
  if (code === 'MULTILINE_IMPLICIT_KEY')
    return 'a key needs a colon and a space after it, and the same indentation as its neighbors';
  return message.charAt(0).toLowerCase() + message.slice(1);
}

/** The library composes by recursion, and can take the process down when the stack is nearly full. */
function* shallowTokens(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The document and the value being read are on the stack too.
    if (parser.stack.length > LIMITS.textDepth + 2)
      throw new UnreadableYaml(lines.lineStarts.length, TOO_DEEP);
  }
  yield* parser.end();
}

/** One edit or merge looks at the same text many times, and parsing is most of its work. */
let last: { text: string; parsed: ParsedYaml } | undefined;

/** Throws UnreadableYaml for text that cannot be read. The result is shared, so it must not be changed. */
export function parseYaml(
  text: string,
  kind = { name: 'species', example: 'model: fox' },
): ParsedYaml {
  if (last?.text !== text) last = { text, parsed: parse(text, kind) };
  return last.parsed;
}

function parse(text: string, kind: { name: string; example: string }): ParsedYaml {
  if (text.length > MOST_CHARACTERS) {
    const limit = count(MOST_CHARACTERS, 'character');
    throw new UnreadableYaml(1, `it is too long for a ${kind.name}. The limit is ${limit}`);
  }
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const composer = new Composer({
    schema: 'failsafe',
    merge: false,
    resolveKnownTags: false,
    uniqueKeys: false,
    prettyErrors: false,
    keepSourceTokens: true,
  });
  // A lone CR ends a line for SnakeYAML. Swapping it moves no offset.
  const tokens = shallowTokens(text.replace(/\r(?!\n)/g, '\n'), lineCounter);
  const [first, second] = composer.compose(tokens, true, text.length);
  const { contents = null, errors = [] } = first ?? {};
  const refused = text.search(REFUSED_CHARACTER);
  if (refused >= 0) throw new UnreadableYaml(lineAt(refused), 'it has a control character');
  const error = errors.find(({ code }) => code === 'TAB_AS_INDENT') ?? errors[0];
  if (error) {
    const line = lineAt(error.pos[0]);
    const written = text.slice(lineCounter.lineStarts[line - 1], lineCounter.lineStarts[line]);
    throw new UnreadableYaml(line, explain(error, written));
  }
  if (second) {
    const reason = `--- starts a second document, and a ${kind.name} is only one`;
    throw new UnreadableYaml(lineAt(second.range[0]), reason);
  }

  const resolver = new Resolver(lineAt);
  const { trees, aliases } = resolver;
  const top = contents && resolver.resolve(contents, 0);
  if (isMap(contents) && top?.kind === 'map')
    return { root: contents, entries: top.entries, trees, aliases };
  if (top && (top.kind !== 'scalar' || top.source !== ''))
    throw new UnreadableYaml(top.line, `a ${kind.name} is made of lines such as "${kind.example}"`);
  return { root: null, entries: [], trees, aliases };
}
