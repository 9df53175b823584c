import { COMMENT_MARK, TokenScanner, type TextRange, type Token } from './tokens.ts';

const TAB_WIDTH = 4;
const ANY_COMMENT_MARK = new RegExp(COMMENT_MARK);
const COMMENT_HERE = new RegExp(COMMENT_MARK, 'y');
/** Commas separate tokens as spaces do. */
const NOT_BLANK = /[^\s,]/g;

/** A line that is not blank. */
export class Line implements TextRange {
  constructor(
    /** The whole text, which `from` and `to` count in. */
    readonly source: string,
    readonly from: number,
    readonly to: number,
    readonly indent: number,
    /** False for a line with just a comment. */
    readonly hasTokens: boolean,
  ) {}

  scan(): TokenScanner {
    return new TokenScanner(this.source.slice(this.from, this.to), this.from);
  }

  /** All of them at once, for the editor. A parser reads them through a `Cursor`. */
  get tokens(): Token[] {
    const [scanner, tokens]: [TokenScanner, Token[]] = [this.scan(), []];
    for (let token; (token = scanner.next());) tokens.push(token);
    return tokens;
  }

  get comment(): string | null {
    if (!ANY_COMMENT_MARK.test(this.source.slice(this.from, this.to))) return null;
    // The mark may be inside quotes, which only the tokens before it can tell.
    const scanner = this.scan();
    while (scanner.next());
    return scanner.comment;
  }
}

function indentOf(source: string, from: number, to: number): number {
  let indent = 0;
  for (let at = from; at < to && source[at] !== ','; at++)
    indent += source[at] === '\t' ? TAB_WIDTH : 1;
  return indent;
}

/**
 * A stretch of whole lines, without the blank ones. Each walk finds them anew and keeps none, as an
 * object for each line would take many times the size of the text.
 */
export class Lines implements Iterable<Line> {
  constructor(
    readonly source: string,
    readonly from = 0,
    readonly to = source.length,
  ) {}

  between(from: number, to: number): Lines {
    return new Lines(this.source, from, to);
  }

  /** The first line that is not just a comment, of those below `above`. */
  firstWithTokens(above?: Line): Line | undefined {
    let line = this.lineFrom(above?.to ?? this.from);
    while (line && !line.hasTokens) line = this.lineFrom(line.to);
    return line;
  }

  *[Symbol.iterator](): Generator<Line> {
    for (let line = this.lineFrom(this.from); line; line = this.lineFrom(line.to)) yield line;
  }

  private lineFrom(position: number): Line | undefined {
    const { source } = this;
    NOT_BLANK.lastIndex = position;
    if (position >= this.to || !NOT_BLANK.test(source)) return undefined;
    const start = NOT_BLANK.lastIndex - 1;
    if (start >= this.to) return undefined;
    const from = source.lastIndexOf('\n', start) + 1;
    const end = source.indexOf('\n', start);
    COMMENT_HERE.lastIndex = start;
    const hasTokens = !COMMENT_HERE.test(source);
    return new Line(
      source,
      from,
      end < 0 ? source.length : end,
      indentOf(source, from, start),
      hasTokens,
    );
  }
}
