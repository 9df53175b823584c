import { LIMITS, megabytes } from '../../engine/limits.ts';
import { count } from '../../runtime/common/prose.ts';
import type { Step } from '../../runtime/controller/steps.ts';
import { fail } from './cursor.ts';
import type { TextRange } from './tokens.ts';

/** A step takes at least a word. */
const MOST_STEPS = LIMITS.scpBytes / 4;
/** Even a shared step takes a place in a list, and this many places take as much memory as a part. */
const STEPS_PER_PART = 10;
const MOST_REMEMBERED = 65_536;

type CommentStep = Extract<Step, { kind: 'comment' }>;

/**
 * Bounds the memory that the scripts of one file take, which can be far more than their text. Steps
 * that are spelt alike share one object, so all the scripts have to be read with the same names.
 */
export class StepTally {
  steps = 0;
  /** What takes an object of its own: an unshared step or comment, a random value, a script, and so on. */
  parts = 0;
  private readonly stepsBySpelling = new Map<string, Step>();

  countStep(place: TextRange): void {
    if (++this.steps > MOST_STEPS)
      fail(place, `The scripts add up to more than the limit of ${megabytes(LIMITS.scpBytes)}.`);
    this.checkParts(place);
  }

  countPart(place: TextRange): void {
    this.parts++;
    this.checkParts(place);
  }

  /** A script or a block is two objects: itself, and the list of its steps. */
  countBody(place: TextRange): void {
    this.parts++;
    this.countPart(place);
  }

  private checkParts(place: TextRange): void {
    if (this.parts + this.steps / STEPS_PER_PART <= LIMITS.scriptParts) return;
    const limit = count(LIMITS.scriptParts, 'part');
    fail(
      place,
      `The scripts have more than the limit of ${limit}: blocks, random values, and steps or comments that differ.`,
    );
  }

  /**
   * The earlier step with this spelling, or else this one. `partsBefore` is `parts` as it was before
   * the step was read, since the random values of a step that is dropped are dropped with it.
   */
  share(spelling: string, step: Step, place: TextRange, partsBefore = this.parts): Step {
    const earlier = this.stepsBySpelling.get(spelling);
    if (earlier) {
      this.parts = partsBefore;
      return earlier;
    }
    this.countPart(place);
    if (this.stepsBySpelling.size >= MOST_REMEMBERED) this.stepsBySpelling.clear();
    this.stepsBySpelling.set(spelling, step);
    return step;
  }

  /** Counts a comment, and shares it as a step is shared. */
  comment(text: string, trailing: boolean, place: TextRange): CommentStep {
    this.countStep(place);
    const spelling = `${trailing ? ';' : '#'}${text}`;
    return this.share(spelling, { kind: 'comment', text, trailing }, place) as CommentStep;
  }
}
