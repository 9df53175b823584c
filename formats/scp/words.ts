import {
  BLOCK_END_VERBS,
  blockEndOf,
  instructionOf,
  stepMakerOf,
  stepOf,
} from '../../engine/controller/instructions.ts';
import { StepTreeBuilder } from '../../engine/controller/step-tree.ts';
import { EditError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import {
  isBlock,
  needsModel,
  type Operand,
  type Script,
  type Step,
} from '../../runtime/controller/steps.ts';
import { VERBS, operandCount } from '../../engine/controller/petz-words.ts';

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

const NO_OPERANDS: readonly Operand[] = [];

const VERB_READINGS = VERBS.map((verb) => ({
  makeStep: stepMakerOf(verb),
  operandCount: operandCount(verb),
  blockEnd: blockEndOf(verb),
  opensBlock: isBlock(stepOf({ verb, operands: NO_OPERANDS })),
}));

export type Refuse = (index: number, reason: string) => never;

/** Turns runs of a pool's words into steps. `refuse` gets the index of the word that broke a limit. */
export class ScriptDecoder {
  private next = 0;
  private end = 0;

  constructor(
    private readonly words: Int32Array,
    private readonly refuse: Refuse,
  ) {}

  /** True if the first and last word are the markers, and removing them uncovers no second pair. */
  private isFramed(start: number, end: number): boolean {
    const { words } = this;
    return (
      end - start > 1 &&
      words[start] === START &&
      words[end - 1] === END &&
      words[start + 1] !== START &&
      words[end - 2] !== END
    );
  }

  decode(start: number, end: number): Script {
    const { words } = this;
    const isFramed = this.isFramed(start, end);
    this.next = isFramed ? start + 1 : start;
    this.end = isFramed ? end - 1 : end;
    const tree = new StepTreeBuilder();
    while (this.next < this.end) {
      const first = this.next;
      if (this.readStep(tree)) continue;
      tree.add({ kind: 'raw', words: [...words.subarray(first, this.end)] });
      break;
    }
    const steps = tree.finish();
    return isFramed ? { steps } : { steps, unframed: true };
  }

  /** False if what comes next cannot be understood. */
  private readStep(tree: StepTreeBuilder): boolean {
    const word = this.words[this.next] ?? 0;
    if (word < VERB_BASE || word === RANDOM_WORD) {
      const frame = this.readOperand(0);
      if (frame !== null) tree.addPlain({ kind: 'frame', frame });
      return frame !== null;
    }
    const reading = VERB_READINGS[word - VERB_BASE];
    if (!reading) return false;
    const first = this.next++;
    const operands = this.readOperands(reading.operandCount);
    if (!operands) return false;
    if (reading.blockEnd && tree.closeBlock(reading.blockEnd)) return true;
    const step = reading.makeStep(operands);
    if (!reading.opensBlock) {
      tree.addPlain(step);
      return true;
    }
    tree.add(step);
    if (tree.isTooDeep) this.refuse(first, `blocks are nested past the limit of ${LIMITS.depth}`);
    return true;
  }

  private readOperands(count: number): readonly Operand[] | null {
    if (count === 0) return NO_OPERANDS;
    const { words, next } = this;
    const one = words[next] ?? 0;
    const other = count > 1 ? (words[next + 1] ?? 0) : 0;
    // Most verbs have one or two plain numbers.
    if (count <= 2 && next + count <= this.end && one !== RANDOM_WORD && other !== RANDOM_WORD) {
      this.next = next + count;
      return count === 1 ? [one] : [one, other];
    }
    const operands = new Array<Operand>(count);
    for (let index = 0; index < count; index++) {
      const operand = this.readOperand(0);
      if (operand === null) return null;
      operands[index] = operand;
    }
    return operands;
  }

  /** Null if the script ends first. */
  private readOperand(depth: number): Operand | null {
    if (depth > LIMITS.depth)
      this.refuse(this.next, `rand2 is nested past the limit of ${LIMITS.depth}`);
    if (this.next >= this.end) return null;
    const word = this.words[this.next++] ?? 0;
    if (word !== RANDOM_WORD) return word;
    const low = this.readOperand(depth + 1);
    const high = low === null ? null : this.readOperand(depth + 1);
    return low === null || high === null ? null : { between: [low, high] };
  }
}

/** Gives each of a script's words to `write`, in order. */
export function writeWords(script: Script, write: (word: number) => void): void {
  function writeOperand(operand: Operand): void {
    write(typeof operand === 'number' ? operand : RANDOM_WORD);
    if (typeof operand !== 'number') operand.between.forEach(writeOperand);
  }

  function writeStep(step: Step): void {
    if (step.kind === 'comment') return;
    if (needsModel(step))
      throw new EditError('An SCP cannot hold a step that plays a model’s clip.');
    if (step.kind === 'frame') return writeOperand(step.frame);
    if (step.kind === 'raw') return step.words.forEach(writeOperand);
    const { verb, operands } = instructionOf(step);
    write(wordFor(verb));
    operands.forEach(writeOperand);
    if (!isBlock(step)) return;
    step.body.forEach(writeStep);
    if (step.end !== 'missing') write(wordFor(BLOCK_END_VERBS[step.end]));
  }

  if (!script.unframed) write(START);
  script.steps.forEach(writeStep);
  if (!script.unframed) write(END);
}
