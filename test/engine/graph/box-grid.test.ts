import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BoxGrid } from '../../../engine/graph/box-grid.ts';
import { overlaps } from '../../../engine/graph/geometry.ts';

it('answers as a look at every box would, however far out they are', () => {
  const coordinate = fc.oneof(
    { weight: 9, arbitrary: fc.integer({ min: -400, max: 400 }) },
    { weight: 1, arbitrary: fc.constantFrom(1e9, -1e300) },
  );
  const boxes = fc.array(
    fc.record({ x: coordinate, y: coordinate, width: fc.nat(300), height: fc.nat(60) }),
  );
  const agrees = fc.property(boxes, boxes, fc.nat(150), (filed, asked, gap) => {
    const grid = new BoxGrid(filed);
    for (const box of asked) {
      const near = filed.filter((other) => overlaps(box, other, gap));
      expect(grid.isFree(box, gap)).toBe(near.length === 0);
      expect(new Set(grid.near(box, gap))).toEqual(new Set(near));
    }
  });
  fc.assert(agrees, { seed: 1 });
});
