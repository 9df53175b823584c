import { LIMITS } from '../limits.ts';
import { isBlock, type BlockEnd, type Step, type StepPath } from './steps.ts';

/** Nests a flat run of steps and block ends into a tree. Binary and text scripts both use it. */
export class StepTreeBuilder {
  readonly steps: Step[] = [];
  private readonly open: { body: Step[]; end: BlockEnd }[] = [];
  private siblings = this.steps;

  get depth(): number {
    return this.open.length;
  }

  get isTooDeep(): boolean {
    return this.open.length > LIMITS.depth;
  }

  /** Where the next step will go. */
  get nextPath(): StepPath {
    const levels = [this.steps, ...this.open.map((block) => block.body)];
    return levels.map((steps, level) => steps.length - (level < this.depth ? 1 : 0));
  }

  /** A block takes the steps that follow it, until `closeBlock`. */
  add(step: Step): void {
    if (!isBlock(step)) {
      this.siblings.push(step);
      return;
    }
    const block = { ...step, body: [] };
    this.siblings.push(block);
    this.open.push(block);
    this.siblings = block.body;
  }

  /** For a caller that knows the step to be no block. */
  addPlain(step: Step): void {
    this.siblings.push(step);
  }

  /** False if no block is open. */
  closeBlock(end: BlockEnd): boolean {
    const block = this.open.pop();
    if (block) block.end = end;
    this.siblings = this.open.at(-1)?.body ?? this.steps;
    return block !== undefined;
  }
}
