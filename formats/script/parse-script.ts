import { StepTreeBuilder } from '../../engine/controller/step-tree.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { Names } from '../../runtime/controller/names.ts';
import type { BlockEnd, Script, Step, StepPath } from '../../runtime/controller/steps.ts';
import { Cursor, SyntaxFault, fail, type Fault } from './cursor.ts';
import { Lines, type Line } from './lines.ts';
import { StatementReader, type ActionMention, type Statement } from './statement.ts';
import { StepTally } from './step-tally.ts';
import type { TextRange } from './tokens.ts';

export { StepTally };

export interface ParsedScript {
  /** Only to be used if there are no faults. */
  script: Script;
  faults: Fault[];
  /** The text of each step, by `pathKey`, as far as `MOST_PLACES`. */
  places: Map<string, TextRange>;
  /** The actions that those steps name. */
  mentions: ActionMention[];
}

export function pathKey(path: StepPath): string {
  return path.join('.');
}

interface OpenBlock {
  opener: TextRange;
  indent: number;
  /** Null for a block that a verb has to close; its indentation means nothing. */
  end: BlockEnd | null;
  bodyIndent: number | null;
}

const MOST_FAULTS = 50;
const MOST_PLACES = 100_000;

class ScriptParser {
  private readonly tree = new StepTreeBuilder();
  private readonly root: OpenBlock = {
    opener: { from: 0, to: 0 },
    indent: -1,
    end: 'plain',
    bodyIndent: null,
  };
  private readonly open: OpenBlock[] = [];
  private readonly result: Omit<ParsedScript, 'script'> = {
    faults: [],
    places: new Map(),
    mentions: [],
  };
  private unframed = false;
  private hasStatements = false;
  /** After a bad line, what is indented under it may be its block, and is no second mistake. */
  private forgivenBelow = Infinity;

  constructor(
    private readonly names: Names,
    private readonly tally: StepTally,
  ) {}

  parse(lines: Lines, commentsAbove: Iterable<Line>): ParsedScript {
    this.attempt({ indent: 0 }, () => this.tally.countBody({ from: lines.from, to: lines.from }));
    for (const line of commentsAbove) this.attempt(line, () => this.addComment(line, false));
    let nextWithTokens = lines.firstWithTokens();
    for (const line of lines) {
      if (this.result.faults.length >= MOST_FAULTS) break;
      // A comment in the margin must not end a block that goes on below it.
      this.closeBlocksDownTo(Math.max(line.indent, nextWithTokens?.indent ?? 0), !line.hasTokens);
      if (line.hasTokens) {
        nextWithTokens = lines.firstWithTokens(line);
        this.attempt(line, () => this.readLine(line, !nextWithTokens));
      }
      this.attempt(line, () => this.addComment(line, line.hasTokens));
    }
    this.closeBlocksDownTo(-1, false);
    const steps = this.tree.finish();
    return { ...this.result, script: this.unframed ? { steps, unframed: true } : { steps } };
  }

  private attempt(line: Pick<Line, 'indent'>, read: () => void): void {
    if (this.result.faults.length >= MOST_FAULTS) return;
    try {
      read();
    } catch (error) {
      if (!(error instanceof SyntaxFault)) throw error;
      this.result.faults.push(error.fault);
      this.forgivenBelow = Math.min(this.forgivenBelow, line.indent);
    }
  }

  private addComment(line: Line, trailing: boolean): void {
    const { comment } = line;
    if (comment !== null) this.tree.add(this.tally.comment(comment, trailing, line));
  }

  private readLine(line: Line, isLastLine: boolean): void {
    const cursor = new Cursor(line);
    const block = this.open.at(-1) ?? this.root;
    if (line.indent <= this.forgivenBelow) this.forgivenBelow = Infinity;
    if (!this.hasStatements && cursor.isAtWord('startPos')) this.root.end = null;
    block.bodyIndent ??= line.indent;
    if (block.end !== null && line.indent !== block.bodyIndent && this.forgivenBelow === Infinity) {
      fail(cursor.here, 'This line does not line up with the steps above it.');
    }
    const reader = new StatementReader(cursor, this.names, this.tally, (mention) => {
      if (this.tally.steps < MOST_PLACES) this.result.mentions.push(mention);
    });
    while (!cursor.atEnd) {
      const opener = cursor.here;
      const isStart = !this.hasStatements && cursor.isAtWord('startPos');
      const mayBeEnd = isLastLine && this.open.length === 0 && cursor.isAtWord('endPos');
      const partsBefore = this.tally.parts;
      const statement = reader.read();
      const place = cursor.rangeSince(opener);
      if (statement.kind === 'step') {
        const spelling = line.source.slice(place.from, place.to);
        statement.step = this.tally.share(spelling, statement.step, place, partsBefore);
      }
      // The writer adds the two markers, so a pasted dump may keep them.
      const isMarker = !this.unframed && (isStart || (mayBeEnd && cursor.atEnd));
      if (!isMarker) this.apply(statement, opener, place, line);
      this.hasStatements = true;
    }
  }

  private apply(statement: Statement, opener: TextRange, place: TextRange, line: Line): void {
    switch (statement.kind) {
      case 'nothing':
        return;
      case 'unframed':
        if (this.hasStatements) fail(opener, '"unframed" has to be the first line.');
        this.unframed = true;
        return;
      case 'step':
        for (let left = statement.times ?? 1; left > 0; left--) this.add(statement.step, place);
        return;
      case 'block':
        if (this.tree.depth >= LIMITS.depth)
          fail(opener, `Blocks nest past the limit of ${LIMITS.depth}.`);
        this.tally.countBody(place);
        this.add(statement.step, place);
        this.open.push({ opener, indent: line.indent, end: statement.end, bodyIndent: null });
        return;
      case 'end':
        if (this.open.at(-1)?.end !== null) {
          fail(
            opener,
            'No startBlock verb is open here. An indented block ends where its indent does.',
          );
        }
        this.open.pop();
        this.tree.closeBlock(statement.end);
    }
  }

  private add(step: Step, place: TextRange): void {
    this.tally.countStep(place);
    if (this.tally.steps <= MOST_PLACES) this.result.places.set(pathKey(this.tree.nextPath), place);
    this.tree.add(step);
  }

  private closeBlocksDownTo(indent: number, isComment: boolean): void {
    const ends = (block: OpenBlock): boolean =>
      indent < 0 || (block.end !== null && indent <= block.indent);
    for (let block = this.open.at(-1); block && this.open.some(ends); block = this.open.at(-1)) {
      if (isComment && block.end === null) return;
      this.open.pop();
      const report = (message: string): number =>
        this.result.faults.push({ from: block.opener.from, to: block.opener.to, message });
      if (block.end === null) report('This block needs an endBlock0.');
      else if (block.bodyIndent === null)
        report('Indent the steps of this block under it, or write "nothing" there.');
      if (block.end !== 'missing') this.tree.closeBlock(block.end ?? 'plain');
    }
  }
}

/** The comments of the lines in `commentsAbove` become the script's first steps. */
export function parseScriptLines(
  lines: Lines,
  names: Names,
  tally = new StepTally(),
  commentsAbove: Iterable<Line> = [],
): ParsedScript {
  return new ScriptParser(names, tally).parse(lines, commentsAbove);
}

/** Reads the text of one script. It never throws: every mistake is in `faults`. */
export function parseScript(text: string, names: Names, tally?: StepTally): ParsedScript {
  return parseScriptLines(new Lines(text), names, tally);
}
