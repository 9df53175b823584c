import { HIGHEST_FRAME } from '../../engine/controller/edits/scripts.ts';
import { blockEndOf, stepOf } from '../../engine/controller/instructions.ts';
import { FUDGER_NAMES } from '../../engine/controller/petz-words.ts';
import { LIMITS } from '../../engine/limits.ts';
import { ListBuilder } from '../../engine/list-builder.ts';
import { fitted } from '../../runtime/common/collections.ts';
import { didYouMean } from '../../runtime/common/prose.ts';
import type { Names } from '../../runtime/controller/names.ts';
import { isBlock, type BlockEnd, type Operand, type Step } from '../../runtime/controller/steps.ts';
import { RANDOM_WORD } from '../scp/words.ts';
import { readBlendStep, readClipStep, readCrossfadeStep, readStopStep } from './clip-statement.ts';
import { INT32, UINT32, fail, type Cursor } from './cursor.ts';
import {
  ALL_SYNTAX,
  MOST_REPEATS,
  OTHER_KEYWORDS,
  syntaxOfVerb,
  syntaxesOfKeyword,
  type VerbSyntax,
} from './keywords.ts';
import type { StepTally } from './step-tally.ts';
import type { TextRange } from './tokens.ts';

export type Statement =
  /** A hold is one step several `times`. */
  | { kind: 'step'; step: Step; times?: number }
  | { kind: 'nothing' }
  /** With a null `end` the block is in the community's spelling, and a verb has to close it. */
  | { kind: 'block'; step: Step; end: BlockEnd | null }
  | { kind: 'end'; end: BlockEnd }
  | { kind: 'unframed' };

export interface ActionMention extends TextRange {
  action: number;
}

const MODEL_STATEMENTS = new Map<string, (cursor: Cursor, tally: StepTally, names: Names) => Step>([
  ['clip', readClipStep],
  ['stop', readStopStep],
  ['blend', readBlendStep],
  ['crossfade', readCrossfadeStep],
]);

/** Reads the statements of one line: one with a keyword, or any number in the community's spelling. */
export class StatementReader {
  constructor(
    private readonly cursor: Cursor,
    private readonly names: Names,
    private readonly tally: StepTally,
    private readonly onMention: (mention: ActionMention) => void,
  ) {}

  read(): Statement {
    const { cursor } = this;
    if (cursor.peek()?.kind === 'number' || cursor.isAtWord('rand2')) return this.readFrames(false);
    const token = cursor.take('word') ?? cursor.expected('a step such as "frames" or "play"');
    const exact = syntaxOfVerb(token.text);
    if (exact)
      return this.readVerb(
        exact,
        exact.parameters.map((name) => this.operand(name)),
        false,
      );
    const statement = this.readKeyword(token.text, token);
    cursor.expectEnd();
    return statement;
  }

  private readKeyword(keyword: string, place: TextRange): Statement {
    const { cursor } = this;
    const readOnModel = this.names.hasModel && MODEL_STATEMENTS.get(keyword.toLowerCase());
    const step = readOnModel && readOnModel(cursor, this.tally, this.names);
    if (step) return isBlock(step) ? { kind: 'block', step, end: 'plain' } : { kind: 'step', step };
    switch (keyword.toLowerCase()) {
      case 'frame':
      case 'frames':
      case 'sequence':
        return this.readFrames(keyword.toLowerCase() !== 'frame');
      case 'clip':
        return this.readClip();
      case 'stop':
        return fail(place, '"stop" fades out a model’s layer; an SCP has none.');
      case 'blend':
      case 'crossfade':
        return fail(place, `"${keyword}" mixes a model’s clips; an SCP shows one frame at a time.`);
      case 'nothing':
        return { kind: 'nothing' };
      case 'unframed':
        return { kind: 'unframed' };
      case 'raw': {
        const words = new ListBuilder<number>();
        do words.push(cursor.number('a word', [INT32[0], UINT32[1]]) | 0);
        while (!cursor.atEnd);
        return { kind: 'step', step: { kind: 'raw', words: words.finish() } };
      }
      case 'unmatched': {
        const verb = syntaxOfVerb(cursor.peek()?.text ?? '')?.verb ?? '';
        if (!blockEndOf(verb)) cursor.expected('endBlock0 or endBlockAlign0');
        cursor.take('word');
        return { kind: 'step', step: { kind: 'verb', verb, operands: [] } };
      }
    }

    const overloads = syntaxesOfKeyword(keyword);
    const longest = overloads.at(-1);
    if (!longest) {
      const known = [...ALL_SYNTAX, ...OTHER_KEYWORDS].map((syntax) => syntax.keyword);
      const suggestion = didYouMean(keyword, [
        ...known,
        ...ALL_SYNTAX.map((syntax) => syntax.verb),
      ]);
      fail(place, `"${keyword}" is not a step.${suggestion}`);
    }
    const operands: Operand[] = [];
    for (const name of longest.parameters) {
      if (cursor.atEnd || cursor.isAtWord('aligned') || cursor.isAtWord('unclosed')) break;
      operands.push(this.operand(name));
    }
    if (longest.verb.startsWith('playAction') && operands.length === 1) operands.push(1);
    const syntax = overloads.find(({ parameters }) => parameters.length === operands.length);
    if (!syntax)
      fail(place, `Too few values. Write: ${keyword} ${overloads[0]?.parameters.join(' ')}`);
    return this.readVerb(syntax, operands, !/^startBlock/i.test(keyword));
  }

  private readVerb({ verb }: VerbSyntax, operands: Operand[], isIndented: boolean): Statement {
    const blockEnd = blockEndOf(verb);
    if (blockEnd) return { kind: 'end', end: blockEnd };
    const step = stepOf({ verb, operands: fitted(operands) });
    if (!isBlock(step)) return { kind: 'step', step: step };
    if (!isIndented) return { kind: 'block', step, end: null };
    if (this.cursor.takeWord('aligned')) return { kind: 'block', step, end: 'aligned' };
    return { kind: 'block', step, end: this.cursor.takeWord('unclosed') ? 'missing' : 'plain' };
  }

  /** Here `1..4` is a run of frames, so a frame picked at random needs brackets: `(1..4)`. */
  private readFrames(allowsPair: boolean): Statement {
    const { cursor } = this;
    const place = cursor.here;
    const first = this.atom('frame', 0);
    const repeats = /^[x×](\d+)$/i.exec(cursor.peek()?.text ?? '')?.[1];
    if (cursor.take('range') || (allowsPair && !cursor.atEnd && !repeats)) {
      return { kind: 'step', step: { kind: 'frames', first, last: this.atom('frame', 0) } };
    }
    if (typeof first === 'number' && first > HIGHEST_FRAME) {
      fail(
        place,
        `${first} is too high for a frame. For a verb that Segue does not know, use "raw".`,
      );
    }
    const length = Number(repeats ?? 1);
    if (length < 1 || length > MOST_REPEATS)
      fail(cursor.here, `A hold goes from x1 to x${MOST_REPEATS}.`);
    if (repeats) cursor.take('word');
    return { kind: 'step', step: { kind: 'frame', frame: first }, times: length };
  }

  private readClip(): Statement {
    const place = this.cursor.here;
    const name = this.cursor.text('the name of a clip');
    const { clips } = this.names;
    const spelling = clips.has(name)
      ? name
      : [...clips.keys()].find((other) => other.toLowerCase() === name.toLowerCase());
    const range = clips.get(spelling ?? name);
    if (!range) fail(place, `No clip is named "${name}".${didYouMean(name, [...clips.keys()])}`);
    return { kind: 'step', step: { kind: 'frames', first: range[0], last: range[1] } };
  }

  private operand(parameter: string, depth = 0): Operand {
    const first = this.atom(parameter, depth);
    return this.cursor.take('range') ? this.random(first, this.atom(parameter, depth)) : first;
  }

  private random(one: Operand, other: Operand): Operand {
    this.tally.countPart(this.cursor.here);
    return { between: [one, other] };
  }

  private atom(parameter: string, depth: number): Operand {
    const { cursor, names } = this;
    const place = cursor.here;
    if (depth > LIMITS.depth) fail(place, `Random values nest past the limit of ${LIMITS.depth}.`);
    if (cursor.takeWord('rand2')) {
      return this.random(this.atom(parameter, depth + 1), this.atom(parameter, depth + 1));
    }
    if (cursor.take('open')) {
      const inner = this.operand(parameter, depth + 1);
      return cursor.take('close') ? inner : cursor.expected('")"');
    }
    const table = { action: names.actions, cue: names.cues, fudger: FUDGER_NAMES }[parameter];
    const value = table
      ? cursor.reference(parameter, table, INT32)
      : cursor.number(`a whole number (${parameter})`, INT32);
    if (value === RANDOM_WORD)
      fail(place, `${value} is the word for rand2, so it cannot be a value.`);
    if (parameter === 'action') this.onMention({ from: place.from, to: place.to, action: value });
    return value;
  }
}
