import { useMemo, useState, type MouseEvent, type ReactElement } from 'react';
import { reconnectAction } from '../../../engine/controller/edits/actions.ts';
import { moveStates } from '../../../engine/controller/edits/labels.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { briefOf } from '../../../engine/describe/description.ts';
import { topologyOf } from '../../../engine/graph/topology.ts';
import { isSpecialState, isTerminal } from '../../../runtime/controller/model.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { edit, useCan, useController, useGraphs } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import {
  centreOn,
  hiddenNeighbours,
  isBigGraph,
  isSpine,
  useGraphView,
} from '../../scope/graph-view.ts';
import { preview } from '../../scope/preview.ts';
import { addsToSelection, select, toggleSelected, useSelection } from '../../scope/selection.ts';
import { createAction, createState } from '../../scope/structure.ts';
import { focusField, showTab } from '../../scope/view.ts';
import { Canvas, type CanvasNode } from '../../views/graph/Canvas.tsx';
import { nameOf } from '../../views/pickers/references.tsx';
import { POSE_ROOM, STATE_HEIGHT, StateNode, stateWidth } from './StateNode.tsx';
import { animationEdges, frontAction } from './animation-edges.ts';

/** Any wider, and neighbouring nodes would overlap. */
const MOST_LETTERS_OF_GUESS = 8;

function reconnect(_edge: string, end: 'from' | 'to', node: string): void {
  const [id] = useSelection.getState().actions;
  if (id !== undefined)
    edit('Reconnect action', (document) =>
      reconnectAction(document, id, { [end]: Number(node) }, true),
    );
}

export function AnimationGraph(): ReactElement {
  const document = useGraphs();
  const controller = useController();
  const { positions, lit, centre, opened, fitCount, isLayingOut } = useGraphView();
  const selection = useSelection();
  const hasModel = useCan('clips');
  const guesses = useDescriptions(({ states }) => states);
  // Their room is kept from the start, so that the fitted view still fits when they come.
  const hasPoses = useFrames(({ frames, isLoading }) => frames !== null || isLoading) || hasModel;
  /** The first of two clicks that preview a route. */
  const [clicked, setClicked] = useState<number | null>(null);
  const routeStart =
    clicked !== null && selection.states.join() === String(clicked) ? clicked : null;
  const topology = topologyOf(controller);
  const isCrowded = centre === null && isBigGraph(document);

  const nodes = useMemo(
    () =>
      [...positions].map(([state, position]): CanvasNode => {
        const names = namesOf(document);
        const badges = {
          loops: topology.loops.get(state)?.length ?? 0,
          hidden: centre === null ? 0 : hiddenNeighbours(state, positions).length,
        };
        const guess = guesses.get(state);
        const isLit = lit.states.has(state);
        return {
          id: String(state),
          position,
          width:
            stateWidth(
              names.hasModel ? '' : String(state),
              nameOf(document, 'states', state) ??
                (guess ? briefOf(guess).slice(0, MOST_LETTERS_OF_GUESS) : ''),
              badges,
            ) + (hasPoses ? POSE_ROOM.width : 0),
          height: STATE_HEIGHT + (hasPoses ? POSE_ROOM.height : 0),
          label: state === document.controller.wildcard ? 'any state' : names.state(state),
          isSelected: selection.states.includes(state),
          isLit,
          content: (
            <StateNode
              state={state}
              {...badges}
              isLit={isLit}
              hasLitLoop={topology.loops.get(state)?.some(({ id }) => lit.actions.has(id)) ?? false}
              isSpecial={isSpecialState(document.controller, state)}
              isTerminal={isTerminal(document.controller, state)}
            />
          ),
        };
      }),
    [document, topology, positions, lit, centre, selection.states, hasPoses, guesses],
  );

  const edges = useMemo(() => {
    const isSelected = (state: number): boolean =>
      selection.states.length === 1 && selection.states[0] === state;
    return animationEdges({
      document,
      topology,
      lit,
      shown: positions,
      selection,
      isProminent: (edge) =>
        isSelected(edge.from) ||
        isSelected(edge.to) ||
        (!isCrowded && isSpine(edge, { centre, opened, lit })),
    });
  }, [document, topology, lit, positions, selection, isCrowded, centre, opened]);

  function clickState(state: number, event: MouseEvent): void {
    if (addsToSelection(event)) return toggleSelected('states', state);
    const isSecondClick =
      routeStart !== null &&
      routeStart !== state &&
      ![routeStart, state].includes(controller.wildcard ?? -1);
    if (isSecondClick) preview({ from: routeStart, target: { state } });
    setClicked(isSecondClick ? null : state);
    select({ states: [state] });
  }

  /** A click on a selected edge moves on to the next of its parallel actions. */
  function clickEdge(id: string, event: MouseEvent): void {
    const actions = topology.edges.get(id)?.actions ?? [];
    const front = frontAction(actions, selection.actions, lit);
    if (!front) return showTab('route');
    if (addsToSelection(event)) return toggleSelected('actions', front.id);
    const next = selection.actions.includes(front.id)
      ? actions[(actions.indexOf(front) + 1) % actions.length]
      : front;
    select({ actions: [(next ?? front).id] });
  }

  return (
    <div className="graph-area" data-testid="animation-graph">
      <Canvas
        name="animation"
        nodes={nodes}
        edges={edges}
        fitCount={fitCount}
        hasLateLabels={guesses.size > 0}
        isNumbered={!hasModel}
        hasMinimap={isCrowded}
        onNodeClick={(id, event) => clickState(Number(id), event)}
        onNodeDoubleClick={(id) =>
          isBigGraph(document) ? centreOn(Number(id)) : focusField('inspector-name')
        }
        onSelectNodes={(ids) => select({ states: ids.map(Number) })}
        onEdgeClick={clickEdge}
        onMove={(moved) =>
          edit('Move', (before) =>
            moveStates(
              before,
              new Map([...moved].map(([id, point]) => [Number(id), point])),
              centre,
            ),
          )
        }
        onConnect={(from, to) => createAction(Number(from), Number(to))}
        onReconnect={reconnect}
        onAddNode={createState}
      />
      <p className="graph-hint">
        {isLayingOut
          ? 'Laying out…'
          : routeStart !== null && 'Click another state to preview the route there.'}
      </p>
    </div>
  );
}
