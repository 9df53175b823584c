import { Cursor, fail } from './cursor.ts';
import type { Line } from './tokens.ts';

/** A line and all that is indented under it. */
export interface Section {
  keyword: string;
  /** Just past the keyword. */
  cursor: Cursor;
  /** Comments above the line, and at its end. */
  comments: string[];
  body: Line[];
}

/** Splits lines at those that are as far left as the first. Also returns the comments left at the end. */
export function splitSections(lines: readonly Line[]): {
  sections: Section[];
  lastComments: string[];
} {
  const sections: Section[] = [];
  let waiting: Line[] = [];

  /** Comments that are still indented under the last section belong to it; the rest are returned. */
  function settleComments(): string[] {
    const last = sections.at(-1);
    const firstOutside = waiting.findIndex(
      (line) => !last || line.indent <= last.cursor.line.indent,
    );
    const outside = waiting.splice(firstOutside < 0 ? waiting.length : firstOutside);
    for (const line of waiting) last?.body.push(line);
    waiting = [];
    return outside.map((line) => line.comment ?? '');
  }

  for (const line of lines) {
    const last = sections.at(-1);
    if (!line.hasTokens) {
      waiting.push(line);
    } else if (last && line.indent > last.cursor.line.indent) {
      for (const inner of [...waiting.splice(0), line]) last.body.push(inner);
    } else {
      const comments = [...settleComments(), ...(line.comment === null ? [] : [line.comment])];
      const cursor = new Cursor(line);
      const keyword = (cursor.take('word') ?? cursor.expected('a keyword')).text.toLowerCase();
      sections.push({ keyword, cursor, comments, body: [] });
    }
  }
  return { sections, lastComments: settleComments() };
}

/** Ends a section that is a single line. Returns its comments. */
export function endLine({ cursor, body, comments }: Section): string[] {
  cursor.expectEnd();
  const stray = body.find((line) => line.hasTokens)?.tokens[0];
  if (stray) fail(stray, 'This line is indented, but the line above takes no block.');
  return [...comments, ...body.map((line) => line.comment ?? '')];
}
