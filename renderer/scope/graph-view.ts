import { liveStates, type ControllerDocument } from '../../engine/controller/document.ts';
import { moveStates } from '../../engine/controller/edits/labels.ts';
import { MODEL_ROOMINESS } from '../../engine/graph/layout.ts';
import { showsAnyState, topologyOf } from '../../engine/graph/topology.ts';
import type { Point } from '../../runtime/behavior/world.ts';
import { sameItems } from '../../runtime/common/collections.ts';
import type { Action } from '../../runtime/controller/model.ts';
import { can, currentController, currentGraphs, edit } from './document.ts';
import { NOTHING_LIT, litByRoute, type Lit } from './lighting.ts';
import { attempt } from './notices.ts';
import { usePreview } from './preview.ts';
import { scoped, scopedStore } from './scope.ts';
import { useSelection } from './selection.ts';
import { laneOfScope } from './workers/lane.ts';

type Positions = ReadonlyMap<number, Point>;

interface GraphState {
  /** The state whose neighbourhood is shown, or null for the whole graph. */
  centre: number | null;
  /** The neighbourhood, without the states of the current route. */
  nearby: ReadonlySet<number>;
  /** The centre, and the states that the neighbourhood was grown from. */
  opened: ReadonlySet<number>;
  /** What the layout chose for states that the document does not place. */
  laidOut: { whole: Positions; around: Positions };
  lit: Lit;
  /** The states on screen. */
  positions: Positions;
  isLayingOut: boolean;
  /** Goes up each time that the view should be fitted to the graph. */
  fitCount: number;
  /** It is to be fitted once every state has its place. */
  fitsNext: boolean;
  behaviorFitCount: number;
}

const MOST_STATES_SHOWN_WHOLE = 40;
const FIRST_NEIGHBOURS = 8;
const MORE_NEIGHBOURS = 6;

const INITIAL: GraphState = {
  centre: null,
  nearby: new Set(),
  opened: new Set(),
  laidOut: { whole: new Map(), around: new Map() },
  lit: NOTHING_LIT,
  positions: new Map(),
  isLayingOut: false,
  fitCount: 0,
  fitsNext: false,
  behaviorFitCount: 0,
};

export const useGraphView = scopedStore<GraphState>(() => INITIAL);

const lane = scoped(() => laneOfScope());

export function isBigGraph(document: ControllerDocument): boolean {
  return liveStates(document).length > MOST_STATES_SHOWN_WHOLE;
}

export function neighbourhoodCentre(): number | null {
  return useGraphView.getState().centre;
}

function shownStates(): number[] {
  const { centre, nearby, lit } = useGraphView.getState();
  const document = currentGraphs();
  return liveStates(document).filter(
    (state) =>
      (state !== document.controller.wildcard || showsAnyState(document.controller)) &&
      (centre === null || nearby.has(state) || lit.states.has(state)),
  );
}

export function knownPosition(state: number): Point | undefined {
  const { centre, laidOut } = useGraphView.getState();
  const { labels, parent } = currentGraphs();
  if (centre !== null) return labels.states[centre]?.around?.[state] ?? laidOut.around.get(state);
  return (
    labels.states[state]?.position ??
    parent?.labels.states[state]?.position ??
    laidOut.whole.get(state)
  );
}

/** A neighbourhood is drawn as spokes and the route. Links among the neighbours would bury those. */
export function isSpine(
  { from, to, actions }: { from: number; to: number; actions: readonly Action[] },
  { centre, opened, lit }: Pick<GraphState, 'centre' | 'opened' | 'lit'>,
): boolean {
  return (
    centre === null ||
    opened.has(from) ||
    opened.has(to) ||
    actions.some(({ id }) => lit.actions.has(id))
  );
}

function place(nodes: readonly number[], fixed: Positions): Promise<Positions | null> {
  const shown = new Set(nodes);
  const links = [...topologyOf(currentController()).edges.values()]
    .filter(
      (edge) =>
        shown.has(edge.from) && shown.has(edge.to) && isSpine(edge, useGraphView.getState()),
    )
    .map(({ from, to }) => [from, to] as const);
  const roominess = can('clips') ? MODEL_ROOMINESS : 1;
  return lane()
    .run((jobs) => jobs.layOut({ nodes, links, fixed, roominess }))
    .catch((error: unknown) => {
      useGraphView.setState({ isLayingOut: false });
      throw error;
    });
}

/** Shows the states that have a place, and finds one for the rest. No placed state ever moves. */
async function refresh(): Promise<void> {
  const states = shownStates();
  const known = new Map(
    states.flatMap((state) => {
      const position = knownPosition(state);
      return position ? [[state, position] as const] : [];
    }),
  );
  const isComplete = known.size === states.length;
  useGraphView.setState(({ positions, fitCount, fitsNext }) => ({
    positions: sameItems([...positions].flat(), [...known].flat()) ? positions : known,
    isLayingOut: !isComplete,
    fitCount: fitCount + (isComplete && fitsNext ? 1 : 0),
    fitsNext: fitsNext && !isComplete,
  }));
  if (isComplete) return;

  const { centre, laidOut } = useGraphView.getState();
  const placed = await place(states, known);
  if (!placed || useGraphView.getState().laidOut !== laidOut || neighbourhoodCentre() !== centre)
    return;
  // A neighbourhood forgets the states that have left it, so that they leave no holes.
  const around = new Map([...[...laidOut.around].filter(([state]) => known.has(state)), ...placed]);
  updateGraph({
    laidOut:
      centre === null
        ? { ...laidOut, whole: new Map([...laidOut.whole, ...placed]) }
        : { ...laidOut, around },
  });
}

/** Changes what is shown, and places any state that needs it. With `fits`, the view then fits the graph. */
export function updateGraph(change: Partial<GraphState>, fits = false): void {
  useGraphView.setState({ ...change, ...(fits && { fitsNext: true }) });
  void attempt(refresh);
}

export function hiddenNeighbours(state: number, shown: Positions): number[] {
  return (topologyOf(currentController()).neighbours.get(state) ?? []).filter(
    (other) => !shown.has(other),
  );
}

export function centreOn(centre: number): void {
  const first = hiddenNeighbours(centre, new Map()).slice(0, FIRST_NEIGHBOURS);
  const arranged = Object.keys(currentGraphs().labels.states[centre]?.around ?? {}).map(Number);
  const laidOut = {
    ...useGraphView.getState().laidOut,
    around: new Map<number, Point>([[centre, [0, 0]]]),
  };
  updateGraph(
    {
      centre,
      nearby: new Set([centre, ...first, ...arranged]),
      opened: new Set([centre]),
      laidOut,
    },
    true,
  );
}

export function showStates(states: readonly number[]): void {
  const { nearby, positions } = useGraphView.getState();
  updateGraph(
    { nearby: new Set([...nearby, ...states]) },
    states.some((state) => !positions.has(state)),
  );
}

export function growFrom(state: number): void {
  useGraphView.setState(({ opened }) => ({ opened: new Set([...opened, state]) }));
  showStates([
    state,
    ...hiddenNeighbours(state, useGraphView.getState().positions).slice(0, MORE_NEIGHBOURS),
  ]);
}

export function toggleWholeGraph(): void {
  if (neighbourhoodCentre() !== null) updateGraph({ centre: null }, true);
  else centreOn(useSelection.getState().states[0] ?? usePreview.getState().from);
}

/** Resolves once every state that is to be shown has its place. */
export function whenLaidOut(): Promise<void> {
  return new Promise((resolve) => {
    if (!useGraphView.getState().isLayingOut) return resolve();
    const stop = useGraphView.subscribe(({ isLayingOut }) => {
      if (isLayingOut) return;
      stop();
      resolve();
    });
  });
}

export function resetGraph(): void {
  const lit = litByRoute(currentController(), usePreview.getState());
  useGraphView.setState({ ...INITIAL, lit, laidOut: { ...INITIAL.laidOut } });
  if (isBigGraph(currentGraphs())) centreOn(usePreview.getState().from);
  else updateGraph({}, true);
}

export function fitBehaviorGraph(): void {
  useGraphView.setState(({ behaviorFitCount }) => ({ behaviorFitCount: behaviorFitCount + 1 }));
}

export function fitGraph(): void {
  fitBehaviorGraph();
  updateGraph({}, true);
}

export async function layOutAgain(): Promise<void> {
  const centre = neighbourhoodCentre();
  useGraphView.setState({ isLayingOut: true });
  const positions = await place(shownStates(), new Map());
  useGraphView.setState({ fitsNext: true });
  if (positions) edit('Lay out graph', (document) => moveStates(document, positions, centre));
}

/** For saving: the layout depends on the links, so without this an edit would move nodes on reopening. */
export function withShownPositions(document: ControllerDocument): ControllerDocument {
  const live = new Set(liveStates(document));
  const unplaced = [...useGraphView.getState().laidOut.whole].filter(
    ([state]) => live.has(state) && !document.labels.states[state]?.position,
  );
  return moveStates(document, new Map(unplaced));
}
