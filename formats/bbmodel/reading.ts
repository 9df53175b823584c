import {
  problem,
  type Place,
  type Problem,
  type ProblemCode,
} from '../../engine/checks/problem.ts';
import { InputError } from '../../engine/errors.ts';
import { count } from '../../runtime/common/prose.ts';

/** For a whole file. A few bytes of Molang can ask for any amount of the last two. */
const ALLOWANCES = {
  bone: 10_000,
  face: 500_000,
  event: 100_000,
  'baked key': 500_000,
  'Molang step': 30_000_000,
};

const MOST_FINDINGS = 200;

/** A name or a script from the file, short enough for a message. */
export function quoted(text: string): string {
  const shown = text.slice(0, 80).replace(/\s+/g, ' ').trim();
  return `"${shown}${text.length > 80 ? '…' : ''}"`;
}

/** What one reading of a file has found, and how much work it may still do. */
export class Reading {
  readonly findings: Problem[] = [];
  private readonly causes = new Set<string>();
  private readonly left = { ...ALLOWANCES };

  constructor(private readonly fileName: string) {}

  refuse(place: string, reason: string): never {
    throw new InputError(this.fileName, place, reason);
  }

  spend(what: keyof typeof ALLOWANCES, amount: number, place: string): void {
    this.foresee(what, amount, place);
    this.left[what] -= amount;
  }

  /** Refuses work that is sure to pass its allowance, before it is begun. */
  foresee(what: keyof typeof ALLOWANCES, amount: number, place: string): void {
    if (amount <= this.left[what]) return;
    this.refuse(place, `the model passes the limit of ${count(ALLOWANCES[what], what)}`);
  }

  /** Work that the model can open without stops here, so that it is not what gets the model refused. */
  hasWorkToSpare(): boolean {
    return (['baked key', 'Molang step'] as const).every(
      (what) => this.left[what] > ALLOWANCES[what] / 2,
    );
  }

  /** Only the first report of a cause is kept. */
  report(code: ProblemCode, cause: string, message: string, place: Place = {}): void {
    if (this.causes.has(cause) || this.causes.size > MOST_FINDINGS) return;
    const isOver = this.causes.add(cause).size > MOST_FINDINGS;
    const last = `The model has more than ${MOST_FINDINGS} problems. The rest are not listed.`;
    this.findings.push(isOver ? problem(code, last, {}) : problem(code, message, place));
  }
}
