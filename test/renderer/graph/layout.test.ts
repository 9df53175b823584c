import { expect, it } from 'vitest';
import { drawEdges } from '../../../engine/graph/draw-edges.ts';
import { overlaps } from '../../../engine/graph/geometry.ts';
import { layOut } from '../../../engine/graph/layout.ts';

const spokes = (count) => Array.from({ length: count }, (_, index) => [0, index + 1]);
const nodesOf = (links) => [...new Set(links.flat())];
const boxesOf = (positions) =>
  [...positions.values()].map(([x, y]) => ({ x, y, width: 130, height: 34 }));

function overlapping(boxes) {
  return boxes.filter((box, index) => boxes.slice(index + 1).some((other) => overlaps(box, other)));
}

it.each([3, 10, 140])('keeps the %i spokes of a hub apart, the same way every time', (count) => {
  const request = { nodes: nodesOf(spokes(count)), links: spokes(count), fixed: new Map() };
  const positions = layOut(request);
  expect(positions.size).toBe(count + 1);
  expect(overlapping(boxesOf(positions))).toEqual([]);
  expect(layOut(request)).toEqual(positions);
});

it('places only the new nodes, clear of those that have a place', () => {
  const fixed = layOut({ nodes: nodesOf(spokes(8)), links: spokes(8), fixed: new Map() });
  const added = layOut({ nodes: [...nodesOf(spokes(10)), 99], links: spokes(10), fixed });
  expect([...added.keys()]).toEqual([9, 10, 99]);
  expect(overlapping(boxesOf(new Map([...fixed, ...added])))).toEqual([]);
});

it('shortens a label, and then drops it, sooner than let it overlap', () => {
  const edge = { id: 'a b', from: 'a', to: 'b', labels: ['a long label for an edge', '7'] };
  const labelAt = (x) => {
    const boxes = new Map([
      ['a', { x: 0, y: 0, width: 100, height: 34 }],
      ['b', { x, y: 0, width: 100, height: 34 }],
    ]);
    return drawEdges([edge], boxes)[0].label?.text;
  };
  expect([400, 160, 110].map(labelAt)).toEqual(['a long label for an edge', '7', undefined]);
});

it('lays a chain of states along the panel, not down it', () => {
  const links = [
    [0, 1],
    [1, 2],
    [2, 3],
  ] as const;
  const places = [...layOut({ nodes: [0, 1, 2, 3], links, fixed: new Map() }).values()];
  const extent = (axis) =>
    Math.max(...places.map((place) => place[axis])) -
    Math.min(...places.map((place) => place[axis]));
  expect(extent(0)).toBeGreaterThan(3 * extent(1));
});
