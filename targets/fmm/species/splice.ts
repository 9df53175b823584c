import { isMap, isScalar, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import {
  indented,
  isMapping,
  itemLines,
  linesBelow,
  pairLines,
  writeInline,
  type Data,
} from './layout.ts';
import { writeScalar } from './scalars.ts';
import { startWithProperties } from './source.ts';
import type { Collection, Source, SourcePair, Span } from './source.ts';

// Each function gives the text with one change. None reprints what it does not change.

export function splice(text: string, changes: readonly (Span & { text: string })[]): string {
  let [result, position] = ['', 0];
  for (const change of changes.toSorted((one, other) => one.start - other.start)) {
    result += text.slice(position, change.start) + change.text;
    position = change.end;
  }
  return result + text.slice(position);
}

function put({ text }: Source, start: number, end: number, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

function onNewLines({ lineBreak }: Source, lines: readonly string[], column = 0): string {
  return indented(lines, column)
    .map((line) => lineBreak + line)
    .join('');
}

function spanAt(source: Source, collection: Collection, index: number): Span {
  const span = source.spans(collection).at(index);
  if (!span) throw new RangeError(`The collection has no member ${index}.`);
  return span;
}

/** The comments that have a line to themselves outlive the lines around them. */
function commentsWithin(source: Source, { start, end }: Span): string[] {
  const lines: string[] = [];
  for (let line = source.nextLine(start); line < end; line = source.nextLine(line))
    if (source.commentColumn(line) !== undefined)
      lines.push(source.text.slice(line, source.lineEnd(line)));
  return lines;
}

/** Replaces a span of block YAML. The comment on its first line stays on that line. */
function rewrite(source: Source, span: Span, [first = '', ...below]: readonly string[]): string {
  const comment = source.commentFrom(span.start);
  const ahead = source.text.slice(0, comment).trimEnd().length;
  const remark = comment === undefined ? '' : source.text.slice(ahead, source.lineEnd(comment));
  const lines = [...commentsWithin(source, span), ...below];
  return put(
    source,
    span.start,
    source.lineEnd(span.end),
    first + remark + onNewLines(source, lines),
  );
}

function isBlock(node: ParsedNode): boolean {
  return node.srcToken?.type.startsWith('block-') === true;
}

function isEmpty({ range }: ParsedNode): boolean {
  return range[0] === range[1];
}

/** New text keeps the quotes of the old. */
function inlineLike(old: ParsedNode | null, data: Data): string {
  if (typeof data !== 'string' || !isScalar(old)) return writeInline(data);
  const quote = old.type === 'QUOTE_SINGLE' ? "'" : old.type === 'QUOTE_DOUBLE' ? '"' : undefined;
  return writeScalar(data, quote);
}

export function replaceValue(
  source: Source,
  map: YAMLMap.Parsed,
  pair: SourcePair,
  data: Data,
): string {
  const { value, srcToken } = pair;
  const { start, end } = source.spanOfPair(pair);
  const below = map.flow ? [] : linesBelow(source.keyOf(pair), data, source.indentation);
  const inline = inlineLike(value, data);
  if (value && below.length === 0 && !isBlock(value) && !isEmpty(value)) {
    // A tag would give the new value the type of the old.
    const from = value.tag ? startWithProperties(value, srcToken?.sep) : value.range[0];
    if (map.flow || end <= source.lineEnd(from)) return put(source, from, end, inline);
  }
  const colon = srcToken?.sep?.find(({ type }) => type === 'map-value-ind');
  if (!colon) return put(source, start, end, `${writeScalar(source.keyOf(pair))}: ${inline}`);
  if (map.flow) return put(source, colon.offset, end, `: ${inline}`);
  const lines =
    below.length > 0 ? [':', ...indented(below, source.column(start))] : [`: ${inline}`];
  return rewrite(source, { start: colon.offset, end }, lines);
}

export function replaceItem(
  source: Source,
  list: YAMLSeq.Parsed,
  index: number,
  data: Data,
): string {
  const span = spanAt(source, list, index);
  const old = list.items[index] ?? null;
  if (list.flow) return put(source, span.start, span.end, inlineLike(old, data));
  if (isScalar(old) && !isBlock(old) && !isEmpty(old) && !old.tag && !isMapping(data))
    return put(source, old.range[0], span.end, inlineLike(old, data));
  const [first = '', ...below] = itemLines(data, source.indentation);
  return rewrite(source, span, [first, ...indented(below, source.column(span.start))]);
}

function insertInFlow(
  source: Source,
  collection: Collection,
  index: number,
  member: string,
): string {
  const spans = source.spans(collection);
  const [next, last] = [spans[index], spans.at(-1)];
  if (next) {
    const gap = source.leadsLine(next.start)
      ? onNewLines(source, [''], source.column(next.start))
      : ' ';
    return put(source, next.start, next.start, `${member},${gap}`);
  }
  const inside = collection.range[0] + 1;
  if (!last) return put(source, inside, inside, isMap(collection) ? ` ${member} ` : member);
  // In `[model: fox]` the map has no braces, so a second pair would become another item.
  if (!collection.srcToken)
    return put(
      source,
      last.start,
      last.end,
      `{ ${source.text.slice(last.start, last.end)}, ${member} }`,
    );
  const lineEnd = source.lineEnd(last.end);
  const rest = /^\s*(,?)\s*(#.*)?$/.exec(source.text.slice(last.end, lineEnd));
  if (
    !source.leadsLine(last.start) ||
    !rest ||
    (!rest[1] && commaAfter(source, last.end) !== undefined)
  )
    return put(source, last.end, last.end, `, ${member}`);
  return splice(source.text, [
    { start: last.end, end: last.end, text: rest[1] ? '' : ',' },
    {
      start: lineEnd,
      end: lineEnd,
      text: onNewLines(source, [member + rest[1]], source.column(last.start)),
    },
  ]);
}

function appendLines(source: Source, collection: Collection, lines: readonly string[]): string {
  const last = spanAt(source, collection, -1);
  const end = source.endWithComments(last);
  return put(source, end, end, onNewLines(source, lines, source.column(last.start)));
}

/** At the end of a map, or of a file that has no keys yet. */
export function addPair(
  source: Source,
  map: YAMLMap.Parsed | null,
  key: string,
  data: Data,
): string {
  if (map?.flow)
    return insertInFlow(source, map, map.items.length, `${writeScalar(key)}: ${writeInline(data)}`);
  const lines = pairLines(key, data, source.indentation);
  if (map) return appendLines(source, map, lines);
  const { text, lineBreak } = source;
  const head = source.column(text.length) === 0 ? text : text + lineBreak;
  return head + lines.join(lineBreak) + lineBreak;
}

export function insertItem(
  source: Source,
  list: YAMLSeq.Parsed,
  index: number,
  data: Data,
): string {
  if (list.flow) return insertInFlow(source, list, index, writeInline(data));
  const lines = itemLines(data, source.indentation);
  if (index >= list.items.length) return appendLines(source, list, lines);
  const next = spanAt(source, list, index);
  const at = source.startWithComments(next);
  const text = indented(lines, source.column(next.start)).join(source.lineBreak);
  return put(source, at, at, text + source.lineBreak);
}

function commaAfter({ text }: Source, offset: number): number | undefined {
  const gap = /^(\s|#.*)*/.exec(text.slice(offset))?.[0].length ?? 0;
  return text[offset + gap] === ',' ? offset + gap : undefined;
}

function removeFromFlow(source: Source, collection: Collection, index: number): string {
  const spans = source.spans(collection);
  const { start, end } = spanAt(source, collection, index);
  const [previous, next] = [spans[index - 1], spans[index + 1]];
  const isOnlyComma = (from: number, to: number): boolean =>
    /^ *, *$/.test(source.text.slice(from, to));
  if (next && isOnlyComma(end, next.start)) return put(source, start, next.start, '');
  if (previous && isOnlyComma(previous.end, start)) return put(source, previous.end, end, '');
  // A comma that is left after the last member is allowed.
  const comma = commaAfter(source, end);
  const rest = source.text.slice(end, source.lineEnd(end));
  if (source.leadsLine(start) && /^\s*,?\s*(#.*)?$/.test(rest) && (comma ?? 0) < end + rest.length)
    return put(source, source.lineStart(start), source.nextLine(end), '');
  const commas = comma === undefined ? [] : [{ start: comma, end: comma + 1, text: '' }];
  return splice(source.text, [{ start, end, text: '' }, ...commas]);
}

/** A block collection that loses its only member turns into null: replace it instead. */
export function removeMember(source: Source, collection: Collection, index: number): string {
  if (collection.flow) return removeFromFlow(source, collection, index);
  const span = spanAt(source, collection, index);
  const comments = commentsWithin(source, span);
  if (source.leadsLine(span.start)) {
    const start = source.lineStart(span.start);
    const kept = source.followsBlockScalar(start)
      ? comments.map((line) => line.trimStart())
      : comments;
    const text = kept.map((line) => line + source.lineBreak).join('');
    return put(source, start, source.nextLine(span.end), text);
  }
  // The pair shares its line with a dash, which the next pair takes over if nothing is between.
  const next = source.spans(collection)[index + 1];
  const lineEnd = source.lineEnd(span.end);
  return next && comments.length === 0 && source.text.slice(lineEnd, next.start).trim() === ''
    ? put(source, span.start, next.start, '')
    : put(source, span.start, lineEnd, onNewLines(source, comments));
}

/** In a block list an item takes its comments along, and blank lines stay where they are. */
export function moveItem(source: Source, list: YAMLSeq.Parsed, from: number, to: number): string {
  const slots = source
    .spans(list)
    .map((span) =>
      list.flow
        ? span
        : { start: source.startWithComments(span), end: source.endWithComments(span) },
    );
  const texts = slots.map(({ start, end }) => source.text.slice(start, end));
  texts.splice(to, 0, ...texts.splice(from, 1));
  return splice(
    source.text,
    slots.map((slot, index) => ({ ...slot, text: texts[index] ?? '' })),
  );
}
