import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force';
import type { Point } from '../../runtime/behavior/world.ts';
import { clamp, getOrCreate } from '../../runtime/common/collections.ts';
import { BoxGrid } from './box-grid.ts';
import type { Box } from './geometry.ts';

export interface LayoutRequest {
  nodes: readonly number[];
  links: readonly (readonly [number, number])[];
  /** Nodes that have a place, and keep it. */
  fixed: ReadonlyMap<number, Point>;
  /** Multiplies every distance. */
  roominess?: number;
}

/** A model's actions have names, and so longer labels than an SCP's numbers. */
export const MODEL_ROOMINESS = 1.45;

type Body = SimulationNodeDatum & { id: number; x: number; y: number };

/** Nodes are wide, so the layout is worked out for round ones and then stretched. */
const STRETCH = 1.7;
const RADIUS = 46;
const LINK_LENGTH = 125;
const GOLDEN_ANGLE = 2.39996;

type Spot = Pick<Body, 'x' | 'y'>;

const MIDDLE: Spot = { x: 0, y: 0 };

function beside({ x, y }: Spot, angle: number, distance: number): Spot {
  return { x: x + Math.cos(angle) * distance, y: y + Math.sin(angle) * distance };
}

function pointAt({ x, y }: Spot): Box {
  return { x, y, width: 0, height: 0 };
}

/** For joining a finished layout: the nearest gap, sooner to the side than above, as panels are wide. */
function roomiestNear(anchor: Spot, taken: BoxGrid): Spot {
  const score = (spot: Spot): number => {
    let room = LINK_LENGTH;
    for (const { x, y } of taken.near(pointAt(spot), LINK_LENGTH))
      room = Math.min(room, Math.hypot(x - spot.x, y - spot.y));
    return room - Math.hypot(spot.x - anchor.x, (spot.y - anchor.y) * 1.5) / 5;
  };
  const spots = Array.from({ length: 96 }, (_, index) =>
    beside(anchor, index * GOLDEN_ANGLE, LINK_LENGTH * (1 + index / 48)),
  );
  return (
    spots
      .map((spot) => ({ spot, score: score(spot) }))
      .sort((one, other) => other.score - one.score)[0]?.spot ?? anchor
  );
}

/** Starts each node beside the one that it is reached from, so that the forces have no knots to undo. */
function seed(
  { nodes, fixed }: LayoutRequest,
  neighbours: ReadonlyMap<number, ReadonlySet<number>>,
): Body[] {
  const bodies = new Map<number, Body>();
  for (const id of nodes) {
    const place = fixed.get(id);
    if (place)
      bodies.set(id, {
        id,
        x: place[0] / STRETCH,
        y: place[1],
        fx: place[0] / STRETCH,
        fy: place[1],
      });
  }
  const taken = new BoxGrid([...bodies.values()].map(pointAt));
  const spread = (queue: Body[]): void => {
    for (const parent of queue) {
      const children = [...(neighbours.get(parent.id) ?? [])].filter((id) => !bodies.has(id));
      const isCentre = Math.hypot(parent.x, parent.y) < 1;
      const arc = isCentre ? 2 * Math.PI : Math.PI * 0.8;
      // Two spokes would point up and down, and make a column of a chain of states.
      const turn = isCentre && children.length === 2 ? Math.PI / 2 : 0;
      children.forEach((id, index) => {
        const angle =
          Math.atan2(parent.y, parent.x) + turn + arc * ((index + 0.5) / children.length - 0.5);
        const child = {
          id,
          ...(fixed.size > 1 ? roomiestNear(parent, taken) : beside(parent, angle, LINK_LENGTH)),
        };
        bodies.set(id, child);
        taken.add(pointAt(child));
        queue.push(child);
      });
    }
  };
  spread([...bodies.values()]);
  const degree = (id: number): number => neighbours.get(id)?.size ?? 0;
  for (const id of nodes.toSorted((one, other) => degree(other) - degree(one))) {
    if (bodies.has(id)) continue;
    const [distance, angle] = [Math.sqrt(bodies.size) * RADIUS * 1.5, bodies.size * GOLDEN_ANGLE];
    const root = {
      id,
      ...(fixed.size > 1 ? roomiestNear(MIDDLE, taken) : beside(MIDDLE, angle, distance)),
    };
    bodies.set(id, root);
    taken.add(pointAt(root));
    spread([root]);
  }
  return [...bodies.values()];
}

function scaled(places: ReadonlyMap<number, Point>, by: number): Map<number, Point> {
  return new Map([...places].map(([id, [x, y]]) => [id, [Math.round(x * by), Math.round(y * by)]]));
}

/**
 * Places the nodes that have no place yet. A controller is mostly spokes around a hub, which a force
 * layout shows well and a layered one turns into a tall tangle. The result is the same every time.
 */
export function layOut({ roominess = 1, ...request }: LayoutRequest): Map<number, Point> {
  if (roominess === 1) return arrange(request);
  return scaled(arrange({ ...request, fixed: scaled(request.fixed, 1 / roominess) }), roominess);
}

function arrange(request: LayoutRequest): Map<number, Point> {
  const neighbours = new Map<number, Set<number>>();
  const links: { source: number; target: number }[] = [];
  for (const [source, target] of request.links) {
    if (neighbours.get(source)?.has(target)) continue;
    getOrCreate(neighbours, source, () => new Set()).add(target);
    getOrCreate(neighbours, target, () => new Set()).add(source);
    links.push({ source, target });
  }
  const bodies = seed(request, neighbours);
  // The spokes of a hub need more length, or their labels have no room.
  const busiest = [...neighbours.values()].reduce((most, { size }) => Math.max(most, size), 0);
  const length = clamp(busiest * 20, LINK_LENGTH, LINK_LENGTH * 1.3);
  const ticks = bodies.length > 1000 ? 80 : 300;
  const simulation = forceSimulation(bodies)
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force(
      'link',
      forceLink<Body, (typeof links)[number]>(links)
        .id((body) => body.id)
        .distance(length),
    )
    .force('charge', forceManyBody().strength(-420).distanceMax(500))
    .force('collide', forceCollide(RADIUS).iterations(2))
    .force('x', forceX().strength(0.05))
    .force('y', forceY().strength(0.08))
    .stop();
  simulation.tick(ticks);
  const placed = bodies.filter(({ id }) => !request.fixed.has(id));
  return new Map(placed.map(({ id, x, y }) => [id, [Math.round(x * STRETCH), Math.round(y)]]));
}
