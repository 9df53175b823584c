import { BoxGrid } from './box-grid.ts';
import { curveBetween, placeLabel, pointOn, type Box, type Curve } from './geometry.ts';

export type GraphEdge = {
  from: string;
  to: string;
  /** From the fullest to the shortest. The first that finds a free place is shown. */
  labels: readonly string[];
  isSelected?: boolean;
  isLit?: boolean;
};

export type EdgeCourse = { curve: Curve; label: (Box & { text: string }) | null };

/** Past this many edges, steering each around every node costs more than it shows. */
const MOST_STEERED_EDGES = 120;
const LABEL = { height: 17, padding: 10, characterWidth: 6.4, gap: 2 };

/** Lit and selected edges choose their labels' places first, and are drawn last. */
export function drawEdges<Edge extends GraphEdge>(
  edges: readonly Edge[],
  boxes: ReadonlyMap<string, Box>,
): (Edge & EdgeCourse)[] {
  const pairs = new Set(edges.map(({ from, to }) => `${from} ${to}`));
  const nodes = [...boxes.values()];
  const importance = (edge: Edge): number => (edge.isSelected ? 2 : 0) + (edge.isLit ? 1 : 0);
  const curved = edges
    .toSorted((one, other) => importance(other) - importance(one))
    .flatMap((edge) => {
      const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
      const obstacles = edges.length <= MOST_STEERED_EDGES && edge.labels.length > 0 ? nodes : [];
      if (!from || !to) return [];
      const curve = curveBetween(from, to, pairs.has(`${edge.to} ${edge.from}`), obstacles);
      return [{ ...edge, curve }];
    });
  const ends = curved.map(({ curve }) => curve.end);
  const arrowheads = ends.map(([x, y]) => ({ x, y, width: 10, height: 10 }));
  const taken = new BoxGrid([...nodes, ...arrowheads]);
  return curved
    .map((edge) => {
      for (const text of edge.labels) {
        const box = placeLabel(
          edge.curve,
          text.length * LABEL.characterWidth + LABEL.padding,
          LABEL.height,
          (place) => taken.isFree(place, LABEL.gap),
        );
        if (!box) continue;
        taken.add(box);
        return { ...edge, label: { ...box, text } };
      }
      return { ...edge, label: null };
    })
    .reverse();
}

const MARGIN = 24;

export function boundsOf(nodes: readonly Box[], edges: readonly EdgeCourse[]): Box {
  const bends = edges.flatMap(({ curve }) =>
    [0.25, 0.5, 0.75].map((share) => {
      const [x, y] = pointOn(curve, share);
      return { x, y, width: 0, height: 0 };
    }),
  );
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { x, y, width, height } of [
    ...nodes,
    ...bends,
    ...edges.flatMap(({ label }) => label ?? []),
  ]) {
    [left, right] = [Math.min(left, x - width / 2), Math.max(right, x + width / 2)];
    [top, bottom] = [Math.min(top, y - height / 2), Math.max(bottom, y + height / 2)];
  }
  if (nodes.length === 0) [left, right, top, bottom] = [0, 0, 0, 0];
  const [width, height] = [
    Math.ceil(right - left) + MARGIN * 2,
    Math.ceil(bottom - top) + MARGIN * 2,
  ];
  return {
    x: Math.round(left) - MARGIN + width / 2,
    y: Math.round(top) - MARGIN + height / 2,
    width,
    height,
  };
}
