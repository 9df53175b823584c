import { clamp } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import { faultAt, rowsOf, type Lnz, type Row, type SectionName } from './read.ts';

/** The game's own numbers are 16 bits. Anything larger would only break the arithmetic. */
const LARGEST = 32_767;

/** An LNZ in one variation, read as numbers. What is wrong with it collects in `faults`. */
export class Table {
  readonly faults = new Set<string>();

  constructor(
    private readonly lnz: Lnz,
    private readonly variation: number,
  ) {}

  complain(row: Row, reason: string): void {
    this.faults.add(faultAt(row, reason));
  }

  has(name: SectionName): boolean {
    return this.lnz.sections.has(name);
  }

  textRows(name: SectionName): Row[] {
    return rowsOf(this.lnz, name, this.variation);
  }

  /** The rows that begin with at least `fewest` numbers. */
  rows(name: SectionName, fewest: number): Row[] {
    return this.textRows(name).flatMap((row) => {
      if (row.numbers.length >= fewest)
        return [{ ...row, numbers: row.numbers.map((value) => clamp(value, -LARGEST, LARGEST)) }];
      const found = row.text.length > 40 ? `${row.text.slice(0, 40)}…` : row.text;
      this.complain(
        row,
        `a row of [${name}] begins with ${count(fewest, 'number')}, not "${found}"`,
      );
      return [];
    });
  }

  /** A section of one or two values, which go on a row each, or both on one. */
  values(name: SectionName): readonly number[] {
    const rows = this.rows(name, 1);
    return rows.length > 1 ? rows.map(({ numbers }) => numbers[0] ?? 0) : (rows[0]?.numbers ?? []);
  }

  /** The rows whose first `columns` numbers are all among the `balls` that exist. */
  ballRows(name: SectionName, fewest: number, columns: number, balls: number): Row[] {
    return this.rows(name, fewest).filter((row) =>
      row.numbers.slice(0, columns).every((ball) => this.isBall(row, ball, balls)),
    );
  }

  isBall(row: Row, ball: number, balls: number): boolean {
    if (Number.isInteger(ball) && ball >= 0 && ball < balls) return true;
    this.complain(row, `there is no ball ${ball}; the balls go from 0 to ${balls - 1}`);
    return false;
  }

  /** Null for -1, which asks for no colour. */
  colour(row: Row, value: number): number | null {
    if (Number.isInteger(value) && value >= 0 && value <= 255) return value;
    if (value !== -1) this.complain(row, `there is no colour ${value}; they go from 0 to 255`);
    return null;
  }
}
