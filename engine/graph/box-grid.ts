import { clamp, getOrCreate } from '../../runtime/common/collections.ts';
import { overlaps, type Box } from './geometry.ts';

const CELL_SIZE = 128;
/** Boxes that are further out share the cells at the rim, so that a cell's key is a small integer. */
const CELLS_FROM_MIDDLE = 2 ** 14 - 1;

function cellOf(coordinate: number): number {
  return clamp(Math.floor(coordinate / CELL_SIZE), -CELLS_FROM_MIDDLE, CELLS_FROM_MIDDLE);
}

/** The keys of the cells that a box, grown by `gap` on every side, reaches into. */
function cellsUnder({ x, y, width, height }: Box, gap: number): number[] {
  const [right, bottom] = [cellOf(x + width / 2 + gap), cellOf(y + height / 2 + gap)];
  const keys: number[] = [];
  for (let column = cellOf(x - width / 2 - gap); column <= right; column++)
    for (let row = cellOf(y - height / 2 - gap); row <= bottom; row++)
      keys.push(column * 2 * (CELLS_FROM_MIDDLE + 1) + row);
  return keys;
}

/** Files boxes by where they are, so that a question about one place looks only at the boxes near it. */
export class BoxGrid {
  private readonly cells = new Map<number, Box[]>();

  constructor(boxes: Iterable<Box> = []) {
    for (const box of boxes) this.add(box);
  }

  add(box: Box): void {
    for (const key of cellsUnder(box, 0)) getOrCreate(this.cells, key, () => []).push(box);
  }

  /** True if no box is within `gap` of this one. */
  isFree(box: Box, gap: number): boolean {
    for (const key of cellsUnder(box, gap)) {
      const cell = this.cells.get(key) ?? [];
      const index = cell.findIndex((other) => overlaps(box, other, gap));
      const obstacle = cell[index];
      if (!obstacle) continue;
      // Where boxes are piled up the same few are in the way each time, so those move to the front.
      cell.copyWithin(1, 0, index)[0] = obstacle;
      return false;
    }
    return true;
  }

  /** The boxes within `gap` of this one. */
  near(box: Box, gap: number): Box[] {
    const filed = cellsUnder(box, gap).flatMap((key) => this.cells.get(key) ?? []);
    return [...new Set(filed)].filter((other) => overlaps(box, other, gap));
  }
}
