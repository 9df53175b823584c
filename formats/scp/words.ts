import {
  BLOCK_END_VERBS,
  blockEndOf,
  instructionOf,
  stepOf,
} from '../../engine/controller/instructions.ts';
import { StepTreeBuilder } from '../../engine/controller/step-tree.ts';
import { EditError } from '../../engine/errors.ts';
import {
  isBlock,
  needsModel,
  type Operand,
  type Script,
  type Step,
} from '../../engine/controller/steps.ts';
import { VERBS, operandCount } from '../../engine/controller/vocabulary.ts';
import { LIMITS } from '../../engine/limits.ts';

export const VERB_BASE = 0x40000000;

const VERB_WORDS = new Map(VERBS.map((verb, number) => [verb, VERB_BASE + number]));

function wordFor(verb: string): number {
  const word = VERB_WORDS.get(verb);
  if (word === undefined) throw new Error(`${verb} is not an SCP verb`);
  return word;
}

const START = wordFor('startPos');
const END = wordFor('endPos');
export const RANDOM_WORD = wordFor('rand2');

/** True if the first and last word are the markers, and removing them uncovers no second pair. */
function isFramed(words: readonly number[]): boolean {
  return words[0] === START && words.at(-1) === END && words[1] !== START && words.at(-2) !== END;
}

/** Turns a script's words into steps. `refuse` gets the index of the word that broke a limit. */
export function decodeScript(
  words: readonly number[],
  refuse: (index: number, reason: string) => never,
): Script {
  const framed = isFramed(words);
  const end = words.length - (framed ? 1 : 0);
  const tree = new StepTreeBuilder();
  let next = framed ? 1 : 0;

  /** Null if the script ends first. */
  function readOperands(amount: number, depth: number): Operand[] | null {
    if (depth > LIMITS.depth) refuse(next, `rand2 is nested past the limit of ${LIMITS.depth}`);
    const operands: Operand[] = [];
    while (operands.length < amount) {
      const word = next < end ? words[next++] : undefined;
      if (word === undefined) return null;
      const bounds = word === RANDOM_WORD ? readOperands(2, depth + 1) : undefined;
      if (bounds === null) return null;
      operands.push(bounds ? { between: bounds as [Operand, Operand] } : word);
    }
    return operands;
  }

  /** False if what comes next cannot be understood. */
  function readStep(word: number): boolean {
    if (word < VERB_BASE || word === RANDOM_WORD) {
      const frame = readOperands(1, 0)?.[0];
      if (frame !== undefined) tree.add({ kind: 'frame', frame });
      return frame !== undefined;
    }
    const verb = VERBS[word - VERB_BASE];
    next++;
    const operands = verb === undefined ? null : readOperands(operandCount(verb), 0);
    if (verb === undefined || operands === null) return false;
    const blockEnd = blockEndOf(verb);
    if (!blockEnd || !tree.closeBlock(blockEnd)) tree.add(stepOf({ verb, operands }));
    return true;
  }

  while (next < end) {
    const start = next;
    if (!readStep(words[start] ?? 0)) {
      tree.add({ kind: 'raw', words: words.slice(start, end) });
      break;
    }
    if (tree.isTooDeep) refuse(start, `blocks are nested past the limit of ${LIMITS.depth}`);
  }
  return framed ? { steps: tree.steps } : { steps: tree.steps, unframed: true };
}

export function encodeScript(script: Script): number[] {
  const words: number[] = [];

  function writeOperand(operand: Operand): void {
    words.push(typeof operand === 'number' ? operand : RANDOM_WORD);
    if (typeof operand !== 'number') operand.between.forEach(writeOperand);
  }

  function writeStep(step: Step): void {
    if (step.kind === 'comment') return;
    if (needsModel(step))
      throw new EditError('An SCP cannot hold a step that plays a model’s clip.');
    if (step.kind === 'frame') return writeOperand(step.frame);
    if (step.kind === 'raw') return step.words.forEach(writeOperand);
    const { verb, operands } = instructionOf(step);
    words.push(wordFor(verb));
    operands.forEach(writeOperand);
    if (!isBlock(step)) return;
    step.body.forEach(writeStep);
    if (step.end !== 'missing') words.push(wordFor(BLOCK_END_VERBS[step.end]));
  }

  if (!script.unframed) words.push(START);
  script.steps.forEach(writeStep);
  if (!script.unframed) words.push(END);
  return words;
}
