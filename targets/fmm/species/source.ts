import { isMap, isScalar, isSeq } from 'yaml';
import type { CST, Pair, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { EditError } from '../../../engine/errors.ts';
import { USUAL_INDENTATION, type Indentation } from './layout.ts';
import { parseYaml, UnreadableYaml, type ParsedYaml } from './parse.ts';
import { nestSections } from './sections.ts';
import { textOf, type Tree } from './tree.ts';

export type SourcePair = Pair<ParsedNode, ParsedNode | null>;
export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

export interface Span {
  start: number;
  end: number;
}

const isBreak = (character: string | undefined): boolean =>
  character === '\n' || character === '\r';

function isBlockScalar(node: ParsedNode): boolean {
  return node.srcToken?.type === 'block-scalar';
}

/** Where an anchor, a tag or a `?` comes ahead of the node. */
export function startWithProperties(node: ParsedNode, before: CST.SourceToken[] = []): number {
  const first = before.find(({ type }) => ['anchor', 'tag', 'explicit-key-ind'].includes(type));
  return first?.offset ?? node.range[0];
}

/** A species file's text, and where its parts are in it. */
export class Source {
  readonly yaml: ParsedYaml;
  readonly lineBreak: string;

  constructor(readonly text: string) {
    try {
      this.yaml = parseYaml(text);
    } catch (error) {
      if (!(error instanceof UnreadableYaml)) throw error;
      throw new EditError(`Fix line ${error.line} of the species file first: ${error.message}.`);
    }
    this.lineBreak = /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
  }

  get top(): Tree {
    return nestSections(this.yaml.entries);
  }

  /** As the file's first section and first list have it. */
  get indentation(): Indentation {
    const pairs = [...this.yaml.trees.keys()].flatMap((node) => (isMap(node) ? node.items : []));
    const stepOf = (type: string): number | undefined => {
      const pair = pairs.find(({ value }) => value?.srcToken?.type === type);
      const first =
        pair?.value && (isMap(pair.value) || isSeq(pair.value)) && this.spans(pair.value)[0];
      const step = first ? this.column(first.start) - this.column(this.spanOfPair(pair).start) : -1;
      // An empty key has no column to measure from.
      return step < 0 ? undefined : step;
    };
    const [keys, dashes] = [stepOf('block-map'), stepOf('block-seq')];
    return {
      keys: keys || dashes || USUAL_INDENTATION.keys,
      dashes: dashes ?? keys ?? USUAL_INDENTATION.dashes,
    };
  }

  treeOf(node: ParsedNode): Tree {
    const tree = this.yaml.trees.get(node);
    if (!tree) throw new Error('The node is from another text.');
    return tree;
  }

  keyOf({ key }: SourcePair): string {
    return textOf(this.treeOf(key));
  }

  lineStart(offset: number): number {
    const first = this.text.startsWith('\ufeff') ? 1 : 0;
    let start = offset;
    while (start > first && !isBreak(this.text[start - 1])) start--;
    return start;
  }

  /** Ahead of the line break. */
  lineEnd(offset: number): number {
    let end = offset;
    while (end < this.text.length && !isBreak(this.text[end])) end++;
    return end;
  }

  nextLine(offset: number): number {
    const end = this.lineEnd(offset);
    return Math.min(this.text.length, end + (this.text.startsWith('\r\n', end) ? 2 : 1));
  }

  column(offset: number): number {
    return offset - this.lineStart(offset);
  }

  leadsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === '';
  }

  /** Where the comment on an offset's line starts, if one does at or after the offset. */
  commentFrom(offset: number): number | undefined {
    const rest = this.text.slice(offset, this.lineEnd(offset));
    return [...rest.matchAll(/(?<!\S)#/g)]
      .map(({ index }) => offset + index)
      .find((at) => !this.isInScalar(at));
  }

  /** The column of a comment that has the line to itself. */
  commentColumn(lineStart: number): number | undefined {
    const comment = this.commentFrom(lineStart);
    return comment !== undefined && this.leadsLine(comment) ? comment - lineStart : undefined;
  }

  /** Indented lines put here would become part of the `|` or `>` text above. */
  followsBlockScalar(offset: number): boolean {
    return [...this.yaml.trees.keys()].some(
      (node) =>
        isBlockScalar(node) &&
        node.range[1] <= offset &&
        this.text.slice(node.range[1], offset).trim() === '',
    );
  }

  /** Past the last character of the value, without the comments and blank lines that follow. */
  endOf(node: ParsedNode): number {
    if ((isMap(node) || isSeq(node)) && !node.flow)
      return this.spans(node).at(-1)?.end ?? node.range[1];
    const written = this.text.slice(0, node.range[1]);
    const keepsBlankLines = isBlockScalar(node) && /^.\d?\+/.test(written.slice(node.range[0]));
    if (keepsBlankLines) return written.replace(/\r?\n$/, '').length;
    // Not trimEnd: to YAML, a no-break space is text.
    let end = written.length;
    while (/[ \t\r\n]/.test(written.charAt(end - 1))) end--;
    return end;
  }

  spanOfPair({ key, value, srcToken }: SourcePair): Span {
    return { start: startWithProperties(key, srcToken?.start), end: this.endOf(value ?? key) };
  }

  /** Of each pair or item. An item of a block list starts at its dash. */
  spans(collection: Collection): Span[] {
    if (isMap(collection)) return collection.items.map((pair) => this.spanOfPair(pair));
    const items: CST.CollectionItem[] = collection.srcToken?.items ?? [];
    const dashes = items.flatMap(({ start }) =>
      start.filter(({ type }) => type === 'seq-item-ind'),
    );
    return collection.items.map((item, index) => ({
      start: dashes[index]?.offset ?? startWithProperties(item, items[index]?.start),
      end: this.endOf(item),
    }));
  }

  /** The end of a member's last line, or of the comments that are indented below it. */
  endWithComments({ start, end }: Span): number {
    let last = this.lineEnd(end);
    while (
      last < this.text.length &&
      (this.commentColumn(this.nextLine(last)) ?? -1) > this.column(start)
    )
      last = this.lineEnd(this.nextLine(last));
    return last;
  }

  /** The start of a member's first line, or of the comments right above it. */
  startWithComments({ start }: Span): number {
    let first = this.lineStart(start);
    for (;;) {
      const breakAt = first - (this.text.endsWith('\r\n', first) ? 2 : 1);
      const above = this.lineStart(Math.max(0, breakAt));
      if (breakAt < 0 || (this.commentColumn(above) ?? Infinity) > this.column(start)) return first;
      first = above;
    }
  }

  private isInScalar(offset: number): boolean {
    return [...this.yaml.trees.keys()].some(
      (node) =>
        isScalar(node) &&
        offset < node.range[1] &&
        offset >= (isBlockScalar(node) ? this.lineEnd(node.range[0]) : node.range[0]),
    );
  }
}
