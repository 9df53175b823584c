import { expect, it } from 'vitest';
import { NO_NAMES } from '../../../engine/controller/names.ts';
import { drawEdges } from '../../../engine/graph/draw-edges.ts';
import { behaviorDrawing } from '../../../engine/graph/drawing.ts';
import { MACHINE_SHAPES, largeMachine } from '../../support/large-machines.ts';

/** How often `work` reads one property of the items, for each item. Unlike a time, it never varies. */
function readsPerItem(items, property: string, work): number {
  let reads = 0;
  const watched = items.map((item) =>
    Object.defineProperty({ ...item }, property, { get: () => (reads++, item[property]) }),
  );
  work(watched);
  return reads / items.length;
}

it.each(MACHINE_SHAPES)('looks at a node no more often in a larger graph: %s', (shape) => {
  const [small, large] = [150, 600].map((size) => {
    const { nodes, edges } = behaviorDrawing(largeMachine(shape, size), NO_NAMES);
    return readsPerItem(nodes, 'x', (boxes) =>
      drawEdges(edges, new Map(boxes.map((box) => [box.id, box]))),
    );
  });
  expect(large / small).toBeLessThan(1.5);
});

it('looks at a suggester no more often in a longer chain', () => {
  const [small, large] = [50, 200].map((length) => {
    const suggesters = Array.from({ length }, (_, index) => ({
      name: `s${index}`,
      if: '',
      action: 0,
      delay: '',
    }));
    return readsPerItem(suggesters, 'name', (entries) => {
      const chains = [
        { name: 'base', entries },
        { name: 'own', extends: 'base', entries },
      ];
      const brain = { kind: 'chain', active: 'own', chains };
      behaviorDrawing({ variables: {}, scenarios: [], brain }, NO_NAMES);
    });
  });
  expect(large / small).toBeLessThan(1.5);
});
