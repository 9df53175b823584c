import { createScanner, type Node } from 'jsonc-parser';

/** A member of an object or an item of a list, with the comments that belong to it. */
export interface CommentedItem {
  /** The comments above or in front of it, with the space that follows them. */
  before: string;
  text: string;
  beforeComma: string;
  /** The comments that end its line, with the space in front of them. */
  after: string;
  /** The space that parts it from the item in front, if it had one. */
  gap?: string | undefined;
}

/** An object or a list in pieces, so that items can leave, join or change places with their comments. */
export interface SplitContainer {
  /** The comments on the line of the opening bracket, which are about the whole container. */
  head: string;
  firstGap: string;
  items: CommentedItem[];
  hasTrailingComma: boolean;
  /** All that lies between the last item's line and the closing bracket. */
  tail: string;
  /** What starts a new line among the items. */
  newLine: string;
  hasLines: boolean;
}

function tokensOf(text: string): string[] {
  const [scanner, tokens] = [createScanner(text, false), [] as string[]];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    tokens.push(text.slice(scanner.getTokenOffset(), scanner.getPosition()));
  }
  return tokens;
}

export function commentsIn(text: string): string[] {
  return tokensOf(text).filter((token) => /^\/[/*]/.test(token));
}

/** Cuts text in front of the first such token outside a comment. Null if there is none. */
function cutAt(text: string, token: ',' | '\n'): [string, string] | null {
  const tokens = tokensOf(text);
  const index = tokens.indexOf(token);
  return index < 0 ? null : [tokens.slice(0, index).join(''), tokens.slice(index).join('')];
}

function cutAfterComments(space: string): [string, string] {
  return [space.trimEnd(), space.slice(space.trimEnd().length)];
}

/** `container` needs at least one item. */
export function splitContainer(text: string, container: Node): SplitContainer {
  const children = container.children ?? [];
  const [inside, close] = [container.offset + 1, container.offset + container.length - 1];
  const [first, last] = [children[0] ?? container, children.at(-1) ?? container];
  const opening = text.slice(inside, first.offset);
  // Among items that share a line, a comment after a comma could be about either neighbour.
  const commentsFollow =
    commentsIn(opening).length === 0 &&
    commentsIn(text.slice(last.offset + last.length, close)).length > 0;
  const [head, firstLead] = cutAt(opening, '\n') ?? ['', opening];
  let [lead, hasTrailingComma] = [firstLead, false];

  const items = children.map(({ offset, length }, index): CommentedItem => {
    const before = lead.trimStart();
    const gap = index > 0 ? lead.slice(0, lead.length - before.length) : undefined;
    const next = children[index + 1];
    const space = text.slice(offset + length, next?.offset ?? close);
    const [beforeComma, fromComma] = cutAt(space, ',') ?? ['', null];
    const rest = fromComma?.slice(1) ?? space;
    const [after, following] =
      cutAt(rest, '\n') ?? (!next || commentsFollow ? cutAfterComments(rest) : ['', rest]);
    [lead, hasTrailingComma] = [following, fromComma !== null];
    return { before, text: text.slice(offset, offset + length), beforeComma, after, gap };
  });
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', last.offset) + 1))?.[0] ?? '';
  return {
    head,
    firstGap: firstLead.slice(0, firstLead.length - firstLead.trimStart().length),
    items,
    hasTrailingComma,
    tail: lead,
    newLine: `\n${margin}`,
    hasLines: text.slice(inside, close).includes('\n'),
  };
}

/** The text between the brackets. With its own items, that is exactly the text that was split. */
export function joinItems(layout: SplitContainer, items: readonly CommentedItem[]): string {
  const { head, firstGap, hasTrailingComma, tail, newLine, hasLines } = layout;
  // What follows a line comment has to start a new line, or it would join the comment.
  const spaceAfter = (comments: string, space: string): string =>
    tokensOf(comments).at(-1)?.startsWith('//') && !space.includes('\n') ? newLine : space;
  // An item from another container takes on this one's spacing.
  const gaps = new Set(layout.items.map(({ gap }) => gap));
  const usualGap = hasLines ? newLine : ' ';
  const pieces = items.map(({ before, text, beforeComma, after, gap }, index) => {
    const previous = items[index - 1];
    const space = previous ? (gaps.has(gap) && gap !== undefined ? gap : usualGap) : firstGap;
    // A comment with a line of its own would otherwise end the line of the item in front.
    const lead = cutAt(before, '\n') && !space.includes('\n') ? newLine : space;
    const comma = index < items.length - 1 || hasTrailingComma ? ',' : '';
    return `${spaceAfter(previous?.after ?? head, lead)}${before}${text}${beforeComma}${comma}${after}`;
  });
  return head + pieces.join('') + spaceAfter(items.at(-1)?.after ?? head, tail);
}
