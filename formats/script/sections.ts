import { Cursor, fail } from './cursor.ts';
import type { Line, Lines } from './lines.ts';

/** A line and all that is indented under it. */
export interface Section {
  keyword: string;
  /** Just past the keyword. */
  cursor: Cursor;
  /** The line with the comments above it. */
  head: Lines;
  body: Lines;
}

/** Comments that are still indented under a section belong to it, up to the first that is not. */
function bodyUnder(heading: Line, lines: Lines): Lines {
  let end = heading.to;
  let hasLeft = false;
  for (const line of lines.between(heading.to, lines.to)) {
    const isIndented = line.indent > heading.indent;
    if (line.hasTokens && !isIndented) break;
    hasLeft = !line.hasTokens && (hasLeft || !isIndented);
    if (!hasLeft) end = line.to;
  }
  return lines.between(heading.to, end);
}

/**
 * Splits lines at those that are as far left as the first, and gives each section to `read` in turn.
 * Returns the comments left at the end.
 */
export function readSections(lines: Lines, read: (section: Section) => void): Lines {
  let rest = lines;
  for (let heading; (heading = rest.firstWithTokens());) {
    const cursor = new Cursor(heading);
    const keyword = (cursor.take('word') ?? cursor.expected('a keyword')).text.toLowerCase();
    const body = bodyUnder(heading, rest);
    read({ keyword, cursor, head: rest.between(rest.from, heading.to), body });
    rest = rest.between(body.to, rest.to);
  }
  return rest;
}

/** Ends a section that is a single line. Returns it with the comments above and under it. */
export function endLine({ cursor, head, body }: Section): Lines {
  cursor.expectEnd();
  const stray = body.firstWithTokens();
  if (stray)
    fail(new Cursor(stray).here, 'This line is indented, but the line above takes no block.');
  return head.between(head.from, body.to);
}
