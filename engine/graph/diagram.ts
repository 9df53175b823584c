import type { Mode } from '../../runtime/animal/model.ts';
import type {
  Behavior,
  BrainModel,
  Machine,
  PriorityChains,
} from '../../runtime/behavior/model.ts';
import { WAITING, activeChain, entriesOf, nodeNamed } from '../../runtime/behavior/nodes.ts';
import type { Point } from '../../runtime/behavior/world.ts';
import type { Names } from '../../runtime/controller/names.ts';

/** Names cannot hold a quote, so this is no state's. */
export const ANY_STATE = '"any"';

export interface DiagramNode {
  name: string;
  position: Point;
  tag?: string | undefined;
  /** Shown in place of the actions that it pushes. */
  detail?: string | undefined;
}

export interface DiagramEdge {
  from: string;
  to: string;
  label: string;
  /** The transitions that it stands for. An edge with none only shows how the brain works. */
  transitions: number[];
}

export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}

function machineDiagram({ states, transitions, anyPosition }: Machine): Diagram {
  const edges = new Map<string, DiagramEdge>();
  transitions.forEach(({ from, to, if: condition }, index) => {
    const key = JSON.stringify([from, to]);
    const parallel = edges.get(key);
    if (parallel) parallel.transitions.push(index);
    else
      edges.set(key, {
        from: from ?? ANY_STATE,
        to,
        label: condition.trim() || 'at once',
        transitions: [index],
      });
  });
  const starts = states.flatMap(({ name, global, enters }) =>
    global && enters ? [{ from: name, to: enters, label: 'starts', transitions: [] }] : [],
  );
  return {
    nodes: [
      ...states.map(({ name, position, global, enters, pushes }) => ({
        name,
        position,
        tag: global ? 'global' : undefined,
        detail: enters && pushes.length === 0 ? `starts ${enters}` : undefined,
      })),
      { name: ANY_STATE, position: anyPosition },
    ],
    edges: [...edges.values(), ...starts],
  };
}

const CHAIN_GRID = { columns: 3, width: 270, height: 100 };

/** The chain snakes back and forth, so that each suggester is beside the next. */
function slotPosition(index: number): Point {
  const [row, column] = [Math.floor(index / CHAIN_GRID.columns), index % CHAIN_GRID.columns];
  return [
    (row % 2 === 0 ? column : CHAIN_GRID.columns - 1 - column) * CHAIN_GRID.width,
    row * CHAIN_GRID.height,
  ];
}

/** The priority, counted from 0, that a suggester dropped here should have. */
export function nearestSlot([x, y]: Point, slots: number): number {
  const distances = Array.from({ length: slots }, (_, index) =>
    Math.hypot(slotPosition(index)[0] - x, slotPosition(index)[1] - y),
  );
  return distances.indexOf(Math.min(...distances));
}

function chainDiagram(brain: PriorityChains): Diagram {
  const chain = activeChain(brain);
  const own = new Set(chain?.entries);
  const inherited = chain?.extends === undefined ? [] : entriesOf(brain, chain.extends);
  const inheritedNames = new Set(inherited.map(({ name }) => name));
  const entries = entriesOf(brain).map((entry, index) => ({
    name: entry.name,
    tag: !own.has(entry)
      ? `${index + 1} · inherited`
      : inheritedNames.has(entry.name)
        ? `${index + 1} · override`
        : `${index + 1}`,
    detail: entry.if.trim() ? `if ${entry.if}` : 'always',
  }));
  const nodes = [...entries, { name: WAITING }].map((node, index) => ({
    ...node,
    position: slotPosition(index),
  }));
  return {
    nodes,
    edges: nodes.slice(1).map(({ name }, index) => ({
      from: nodes[index]?.name ?? '',
      to: name,
      label: 'else',
      transitions: [],
    })),
  };
}

const MODE_POSITIONS: Record<Mode, Point> = {
  flee: [0, 0],
  defend: [0, 170],
  search_water: [280, 0],
  drink: [540, 0],
  search_food: [280, 85],
  eat: [540, 85],
  hunt: [280, 170],
  rest: [540, 170],
  wander: [800, 0],
  idle: [800, 170],
};

const MODE_FLOW: [Mode, Mode, string][] = [
  ['flee', 'defend', 'cornered'],
  ['search_water', 'drink', 'arrives'],
  ['search_food', 'eat', 'arrives'],
  ['hunt', 'eat', 'catches'],
  ['wander', 'idle', 'arrives'],
];

const MODE_CAUSES: Partial<Record<Mode, string>> = {
  flee: 'danger',
  defend: 'danger',
  search_water: 'thirst',
  search_food: 'hunger',
  hunt: 'hunger',
  rest: 'fatigue',
};

const NEEDS_DIAGRAM: Diagram = {
  nodes: Object.entries(MODE_POSITIONS).map(([name, position]) => ({
    name,
    position,
    tag: MODE_CAUSES[name as Mode],
  })),
  edges: MODE_FLOW.map(([from, to, label]) => ({ from, to, label, transitions: [] })),
};

export function diagramOf(brain: BrainModel): Diagram {
  if (brain.kind === 'needs') return NEEDS_DIAGRAM;
  return brain.kind === 'machine' ? machineDiagram(brain) : chainDiagram(brain);
}

export interface NodeText {
  name: string;
  tag: string | undefined;
  detail: string;
}

export function nodeText(
  { name, tag, detail }: DiagramNode,
  behavior: Behavior,
  names: Names,
): NodeText {
  const pushed = nodeNamed(behavior, name)?.routed ?? [];
  const pushes = pushed.map((id) => names.actions.nameOf(id) ?? id).join(', ');
  return { name, tag, detail: detail ?? (pushes || 'pushes nothing') };
}

const WIDEST = 200;

export function behaviorNodeSize({ name, tag, detail }: NodeText): {
  width: number;
  height: number;
} {
  if (name === ANY_STATE) return { width: 90, height: 30 };
  const width = Math.max(
    name.length * 8 + (tag ? tag.length * 6 + 18 : 0),
    Math.min(detail.length * 6.2, 150),
  );
  return { width: Math.min(WIDEST, Math.max(96, width + 22)), height: 44 };
}
