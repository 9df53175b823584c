import {
  isBlock,
  type BlockEnd,
  type BlockStep,
  type Step,
  type StepPath,
} from '../../runtime/controller/steps.ts';
import { LIMITS } from '../limits.ts';
import { ListBuilder } from '../list-builder.ts';

/** Nests a flat run of steps and block ends into a tree. Binary and text scripts both use it. */
export class StepTreeBuilder {
  private readonly steps = new ListBuilder<Step>();
  private readonly open: { block: BlockStep; body: ListBuilder<Step> }[] = [];
  private siblings = this.steps;

  get depth(): number {
    return this.open.length;
  }

  get isTooDeep(): boolean {
    return this.open.length > LIMITS.depth;
  }

  /** Where the next step will go. */
  get nextPath(): StepPath {
    return [this.steps.length, ...this.open.map(({ body }) => body.length)];
  }

  /** A block takes the steps that follow it, until `closeBlock`. */
  add(step: Step): void {
    if (!isBlock(step)) {
      this.siblings.push(step);
      return;
    }
    this.siblings = new ListBuilder();
    this.open.push({ block: step, body: this.siblings });
  }

  /** For a caller that knows the step to be no block. */
  addPlain(step: Step): void {
    this.siblings.push(step);
  }

  /** False if no block is open. */
  closeBlock(end: BlockEnd): boolean {
    const closed = this.open.pop();
    if (!closed) return false;
    this.siblings = this.open.at(-1)?.body ?? this.steps;
    this.siblings.push({ ...closed.block, body: closed.body.finish(), end });
    return true;
  }

  /** The script's steps. The blocks that are still open have no end. */
  finish(): Step[] {
    while (this.closeBlock('missing'));
    return this.steps.finish();
  }
}
