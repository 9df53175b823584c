import type { Names } from '../../engine/controller/names.ts';
import { StepTreeBuilder } from '../../engine/controller/step-tree.ts';
import type { BlockEnd, Script, Step, StepPath } from '../../engine/controller/steps.ts';
import { LIMITS, megabytes } from '../../engine/limits.ts';
import { Cursor, SyntaxFault, fail, type Fault } from './cursor.ts';
import { StatementReader, type ActionMention, type Statement } from './statement.ts';
import { tokenize, type Line, type TextRange } from './tokens.ts';

export interface ParsedScript {
  /** Only to be used if there are no faults. */
  script: Script;
  faults: Fault[];
  /** The text of each step, by `pathKey`, as far as `MOST_PLACES`. */
  places: Map<string, TextRange>;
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
/** A step takes at least a word. */
const MOST_STEPS = LIMITS.scpBytes / 4;

/** One for all the scripts of a file, which a few holds can swell far past the size of their text. */
export class StepTally {
  steps = 0;
}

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

  parse(lines: readonly Line[]): ParsedScript {
    const lastLine = lines.findLast((line) => line.hasTokens);
    const depths = commentDepths(lines);
    for (const [index, line] of lines.entries()) {
      if (this.result.faults.length >= MOST_FAULTS) break;
      this.closeBlocksDownTo(depths[index] ?? 0, !line.hasTokens);
      if (line.hasTokens) this.attempt(line, () => this.readLine(line, line === lastLine));
      if (line.comment === null) continue;
      this.tree.add({ kind: 'comment', text: line.comment, trailing: line.hasTokens });
    }
    this.closeBlocksDownTo(-1, false);
    const { steps } = this.tree;
    return { ...this.result, script: this.unframed ? { steps, unframed: true } : { steps } };
  }

  private attempt(line: Line, read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof SyntaxFault)) throw error;
      this.result.faults.push(error.fault);
      this.forgivenBelow = Math.min(this.forgivenBelow, line.indent);
    }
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
    const isScriptEnd = (token: TextRange): boolean =>
      isLastLine && token === line.tokens.at(-1) && this.open.length === 0;
    const reader = new StatementReader(cursor, this.names, this.result.mentions);
    while (!cursor.atEnd) {
      const opener = cursor.here;
      // The writer adds the two markers, so a pasted dump may keep them.
      const isMarker =
        !this.unframed &&
        ((!this.hasStatements && cursor.isAtWord('startPos')) ||
          (isScriptEnd(opener) && cursor.isAtWord('endPos')));
      const statement = reader.read();
      if (!isMarker) this.apply(statement, opener, line);
      this.hasStatements = true;
    }
  }

  private apply(statement: Statement, opener: TextRange, line: Line): void {
    const place = { from: opener.from, to: line.tokens.at(-1)?.to ?? opener.to };
    switch (statement.kind) {
      case 'unframed':
        if (this.hasStatements) fail(opener, '"unframed" has to be the first line.');
        this.unframed = true;
        return;
      case 'steps':
        for (const step of statement.steps) this.add(step, place);
        return;
      case 'block':
        if (this.tree.depth >= LIMITS.depth)
          fail(opener, `Blocks nest past the limit of ${LIMITS.depth}.`);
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
    const ordinal = ++this.tally.steps;
    if (ordinal > MOST_STEPS)
      fail(place, `The scripts add up to more than the limit of ${megabytes(LIMITS.scpBytes)}.`);
    if (ordinal <= MOST_PLACES) this.result.places.set(pathKey(this.tree.nextPath), place);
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

/** A comment in the margin must not end a block that goes on below it. */
function commentDepths(lines: readonly Line[]): number[] {
  let nextCode = 0;
  return lines
    .toReversed()
    .map((line) => (line.hasTokens ? (nextCode = line.indent) : Math.max(line.indent, nextCode)))
    .reverse();
}

export function parseScriptLines(
  lines: readonly Line[],
  names: Names,
  tally = new StepTally(),
): ParsedScript {
  return new ScriptParser(names, tally).parse(lines);
}

/** Reads the text of one script. It never throws: every mistake is in `faults`. */
export function parseScript(text: string, names: Names, tally?: StepTally): ParsedScript {
  return parseScriptLines(tokenize(text), names, tally);
}
