import { blockEndOf, instructionOf } from '../../engine/controller/instructions.ts';
import { FUDGER_NAMES } from '../../engine/controller/petz-words.ts';
import { memoize } from '../../runtime/common/collections.ts';
import type { NameTable, Names } from '../../runtime/controller/names.ts';
import { isBlock, type Operand, type Script, type Step } from '../../runtime/controller/steps.ts';
import { VERB_BASE } from '../scp/words.ts';
import {
  printBlendStep,
  printClipStep,
  printCrossfadeStep,
  printStopStep,
} from './clip-statement.ts';
import { MOST_REPEATS, syntaxOfVerb } from './keywords.ts';
import type { LineSink } from './text-builder.ts';
import { quoteName } from './tokens.ts';

export const INDENT = '  ';

const BLOCK_ENDS = { plain: '', aligned: ' aligned', missing: ' unclosed' };

export function printReference(number: number, table?: NameTable): string {
  return (table?.entries.size ? spellingsOf(table).get(number) : undefined) ?? `${number}`;
}

const spellingsOf = memoize((table: NameTable) => {
  const spellings = new Map<number, string>();
  table.entries.forEach((name, number) => {
    if (table.uniqueNameOf(number) !== undefined) spellings.set(number, quoteName(name));
  });
  return spellings;
});

export function printComment(text: string): string {
  return `# ${text}`.trimEnd();
}

function printOperand(operand: Operand, table?: NameTable): string {
  if (typeof operand === 'number') return printReference(operand, table);
  return `${printAtom(operand.between[0])}..${printAtom(operand.between[1])}`;
}

function printAtom(operand: Operand): string {
  return typeof operand === 'number' ? String(operand) : `(${printOperand(operand)})`;
}

const clipsByRange = memoize(
  (names: Names) => new Map([...names.clips].map(([name, range]) => [range.join('..'), name])),
);

/** One step on one line. For a block, the line that opens it. */
export function printStep(step: Step, names: Names): string {
  switch (step.kind) {
    case 'call':
      // A third of all steps are plain calls, which need none of the lookups below.
      if (step.memory !== 'none') break;
      return step.times === 1
        ? 'play ' + printOperand(step.action, names.actions)
        : `play ${printOperand(step.action, names.actions)} ${printOperand(step.times)}`;
    case 'cue':
      return 'cue ' + printOperand(step.cue, names.cues);
    case 'comment':
      return printComment(step.text);
    case 'raw':
      return `raw ${step.words.map((word) => (word >= VERB_BASE ? `0x${word.toString(16)}` : word)).join(' ')}`;
    case 'clip':
      return printClipStep(step, names);
    case 'blend':
      return printBlendStep(step);
    case 'crossfade':
      return printCrossfadeStep(step);
    case 'stop':
      return printStopStep(step);
    case 'frame':
      return `frame ${printAtom(step.frame)}`;
    case 'frames': {
      const range = `${printAtom(step.first)}..${printAtom(step.last)}`;
      const clip = names.clips.size > 0 ? clipsByRange(names).get(range) : undefined;
      return clip === undefined ? `frames ${range}` : `clip ${quoteName(clip)}`;
    }
  }
  const { verb, operands } = instructionOf(step);
  if (step.kind === 'verb' && blockEndOf(verb)) return `unmatched ${verb}`;
  const syntax = syntaxOfVerb(verb);
  const shown = step.kind === 'call' && step.times === 1 ? 1 : operands.length;
  let text = syntax?.keyword ?? verb;
  for (let index = 0; index < shown; index++)
    text += ` ${printOperand(operands[index] ?? 0, tableFor(syntax?.parameters[index], names))}`;
  return isBlock(step) ? text + BLOCK_ENDS[step.end] : text;
}

function tableFor(parameter: string | undefined, names: Names): NameTable | undefined {
  if (parameter === 'action') return names.actions;
  if (parameter === 'cue') return names.cues;
  return parameter === 'fudger' ? FUDGER_NAMES : undefined;
}

/** `canTakeComment` is whether a trailing comment may join the last line. Returns the same for the end. */
function addSteps(
  lines: LineSink,
  steps: readonly Step[],
  names: Names,
  indent: string,
  canTakeComment: boolean,
): boolean {
  for (let index = 0, step = steps[0]; step; step = steps[++index]) {
    const { kind } = step;
    let text = printStep(step, names);
    if (kind === 'frame') {
      const held = holdLength(steps, index, step.frame);
      if (held > 1) text += ` x${held}`;
      index += held - 1;
    }
    if (kind === 'comment' && step.trailing && canTakeComment)
      lines.push(`${lines.pop()}  ${text}`);
    else lines.push(indent + text);
    canTakeComment = kind !== 'comment';
    if (kind === 'call' || kind === 'frames' || !isBlock(step)) continue;
    canTakeComment = addSteps(lines, step.body, names, indent + INDENT, true);
    if (step.body.every((inner) => inner.kind === 'comment'))
      lines.push(`${indent}${INDENT}nothing`);
  }
  return canTakeComment;
}

export function addScriptLines(
  script: Script,
  names: Names,
  margin: string,
  lines: LineSink,
): void {
  if (script.unframed) lines.push(`${margin}unframed`);
  addSteps(lines, script.steps, names, margin, script.unframed ?? false);
}

/** How many times in a row `frame` is shown from `start` on. A random frame is drawn anew each time. */
function holdLength(steps: readonly Step[], start: number, frame: Operand): number {
  let length = 1;
  for (; typeof frame === 'number' && length < MOST_REPEATS; length++) {
    const next = steps[start + length];
    if (next?.kind !== 'frame' || next.frame !== frame) break;
  }
  return length;
}

export function printScript(script: Script, names: Names): string {
  const lines: string[] = [];
  addScriptLines(script, names, '', lines);
  return lines.join('\n');
}
