import { memoize } from '../../engine/collections.ts';
import { blockEndOf, instructionOf } from '../../engine/controller/instructions.ts';
import type { NameTable, Names } from '../../engine/controller/names.ts';
import { isBlock, type Operand, type Script, type Step } from '../../engine/controller/steps.ts';
import { VERB_BASE } from '../scp/words.ts';
import { printClipStep, printStopStep } from './clip-statement.ts';
import { MOST_REPEATS, syntaxOfVerb } from './keywords.ts';
import { quoteName } from './tokens.ts';

export const INDENT = '  ';

const BLOCK_ENDS = { plain: '', aligned: ' aligned', missing: ' unclosed' };

export function printReference(number: number, table?: NameTable): string {
  const name = table?.uniqueNameOf(number);
  return name === undefined ? String(number) : quoteName(name);
}

export function printComment(text: string): string {
  return `# ${text}`.trimEnd();
}

function printOperand(operand: Operand, table?: NameTable): string {
  if (typeof operand === 'number') return printReference(operand, table);
  return operand.between.map(printAtom).join('..');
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
    case 'comment':
      return printComment(step.text);
    case 'raw':
      return `raw ${step.words.map((word) => (word >= VERB_BASE ? `0x${word.toString(16)}` : word)).join(' ')}`;
    case 'clip':
      return printClipStep(step);
    case 'stop':
      return printStopStep(step);
    case 'frame':
      return `frame ${printAtom(step.frame)}`;
    case 'frames': {
      const range = `${printAtom(step.first)}..${printAtom(step.last)}`;
      const clip = clipsByRange(names).get(range);
      return clip === undefined ? `frames ${range}` : `clip ${quoteName(clip)}`;
    }
  }
  const { verb, operands } = instructionOf(step);
  if (blockEndOf(verb)) return `unmatched ${verb}`;
  const syntax = syntaxOfVerb(verb);
  const tables: Record<string, NameTable> = {
    action: names.actions,
    cue: names.cues,
    fudger: names.fudgers,
  };
  const shown = step.kind === 'call' && step.times === 1 ? [step.action] : operands;
  const values = shown.map((operand, index) =>
    printOperand(operand, tables[syntax?.parameters[index] ?? '']),
  );
  return (
    [syntax?.keyword ?? verb, ...values].join(' ') + (isBlock(step) ? BLOCK_ENDS[step.end] : '')
  );
}

export function printScriptLines(script: Script, names: Names, margin: string): string[] {
  const lines = script.unframed ? [`${margin}unframed`] : [];
  let canTakeComment = lines.length > 0;

  function printSteps(steps: readonly Step[], indent: string): void {
    for (let index = 0, step = steps[0]; step; step = steps[++index]) {
      let text = printStep(step, names);
      const held = holdLength(steps, index);
      if (held > 1) text += ` x${held}`;
      index += held - 1;

      if (step.kind === 'comment' && step.trailing && canTakeComment)
        lines.push(`${lines.pop()}  ${text}`);
      else lines.push(indent + text);
      canTakeComment = step.kind !== 'comment';
      if (!isBlock(step)) continue;
      printSteps(step.body, indent + INDENT);
      if (step.body.every((inner) => inner.kind === 'comment'))
        lines.push(`${indent}${INDENT}nothing`);
    }
  }

  printSteps(script.steps, margin);
  return lines;
}

/** How many times in a row the frame at `start` is shown; 1 for any other step. */
function holdLength(steps: readonly Step[], start: number): number {
  const frameAt = (index: number): Operand | null => {
    const step = steps[index];
    return step?.kind === 'frame' && typeof step.frame === 'number' ? step.frame : null;
  };
  const frame = frameAt(start);
  let length = 1;
  while (frame !== null && length < MOST_REPEATS && frameAt(start + length) === frame) length++;
  return length;
}

export function printScript(script: Script, names: Names): string {
  return printScriptLines(script, names, '').join('\n');
}
