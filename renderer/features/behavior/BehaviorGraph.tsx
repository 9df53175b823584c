import { useMemo, type ReactElement } from 'react';
import { moveSuggester } from '../../../engine/behavior/edits.ts';
import type { BehaviorPart } from '../../../engine/behavior/part.ts';
import { pushersOf } from '../../../engine/behavior/pushers.ts';
import {
  ANY_STATE,
  behaviorNodeSize,
  diagramOf,
  nearestSlot,
  nodeText,
} from '../../../engine/graph/diagram.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import { WAITING, entriesOf } from '../../../runtime/behavior/nodes.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import { shortened } from '../../../runtime/common/prose.ts';
import { useController, useNames } from '../../scope/document.ts';
import { useGraphView } from '../../scope/graph-view.ts';
import { useSnapshot } from '../../scope/run.ts';
import { select, selectNode, useSelection } from '../../scope/selection.ts';
import { Canvas, type CanvasNode } from '../../views/graph/Canvas.tsx';
import type { CanvasEdge } from '../../views/graph/draw-edges.ts';
import { BehaviorNode } from './BehaviorNode.tsx';
import { addNode, addTransition, editChains, editMachine } from './editing.ts';

/** An edge's id lists its transitions. */
function transitionsOf(edge: string): number[] {
  return edge.startsWith('flow') ? [] : edge.split(',').map(Number);
}

function useHasFired(edge: string): boolean {
  return useSnapshot((snapshot) => transitionsOf(edge).includes(snapshot?.fired ?? -1));
}

function move({ brain }: Behavior, moved: Map<string, Point>): void {
  if (brain.kind === 'machine') {
    editMachine('Move', (machine) => ({
      ...machine,
      anyPosition: moved.get(ANY_STATE) ?? machine.anyPosition,
      states: machine.states.map((state) => ({
        ...state,
        position: moved.get(state.name) ?? state.position,
      })),
    }));
  }
  const [[name, position] = []] = moved;
  if (brain.kind !== 'chain' || !name || !position || name === WAITING) return;
  const entries = entriesOf(brain);
  const slot = nearestSlot(position, entries.length);
  if (entries[slot]?.name !== name)
    editChains('Reorder chain', (chains) => moveSuggester(chains, name, slot));
}

function reconnect(part: BehaviorPart | null, end: 'from' | 'to', node: string): void {
  if (part?.kind !== 'transition' || (end === 'to' && node === ANY_STATE)) return;
  editMachine('Reconnect transition', (machine) => ({
    ...machine,
    transitions: machine.transitions.map((transition, index) =>
      index === part.index
        ? { ...transition, [end]: node === ANY_STATE ? null : node }
        : transition,
    ),
  }));
}

export function BehaviorGraph({ behavior }: { behavior: Behavior }): ReactElement {
  const controller = useController();
  const names = useNames();
  const { part, actions } = useSelection();
  const fitCount = useGraphView((graph) => graph.behaviorFitCount);
  const diagram = useMemo(() => diagramOf(behavior.brain), [behavior.brain]);
  const selectedName = part?.kind === 'node' ? part.name : part?.kind === 'any' ? ANY_STATE : null;
  const selectedIndex = part?.kind === 'transition' ? part.index : -1;
  const isMachine = behavior.brain.kind === 'machine';

  const nodes = useMemo(() => {
    const pushers = actions
      .flatMap((action) => pushersOf(behavior, controller, action))
      .map(({ name }) => name);
    return diagram.nodes.map((node): CanvasNode => {
      const { name, position } = node;
      const shown = nodeText(node, behavior, names);
      const isLit = pushers.includes(name);
      const label = name === ANY_STATE ? 'any state' : name;
      return {
        id: name,
        position,
        ...behaviorNodeSize(shown),
        label,
        isSelected: name === selectedName,
        isLit,
        content: <BehaviorNode {...shown} isLit={isLit} />,
      };
    });
  }, [behavior, diagram, controller, names, actions, selectedName]);

  const edges = useMemo(
    () =>
      diagram.edges.map(({ from, to, label, transitions }, index): CanvasEdge => {
        const isSelected = transitions.includes(selectedIndex);
        const isNear = isSelected || from === selectedName;
        const more = transitions.length > 1 ? ` ×${transitions.length}` : '';
        // With every condition written out, the labels would hide the arrows.
        const lengths = isNear ? [28, 18, 10] : diagram.edges.length > 10 ? [] : [24, 12];
        return {
          id: transitions.length > 0 ? transitions.join() : `flow ${index}`,
          from,
          to,
          description: label,
          labels: [
            ...lengths.map((most) => shortened(label, most) + more),
            ...(more ? [more.trim()] : []),
          ],
          className: transitions.length > 0 ? '' : 'is-dashed',
          isSelected,
          isLit: from === selectedName,
          isReconnectable: isSelected,
          useIsActive: useHasFired,
        };
      }),
    [diagram, selectedIndex, selectedName],
  );

  function clickEdge(id: string): void {
    const transitions = transitionsOf(id);
    const index = transitions[(transitions.indexOf(selectedIndex) + 1) % transitions.length];
    if (index !== undefined) select({ part: { kind: 'transition', index } });
  }
  const choose = (id: string | undefined): void =>
    id === undefined
      ? select({})
      : id === ANY_STATE
        ? select({ part: { kind: 'any' } })
        : selectNode(id);

  return (
    <div className="graph-area behavior-area" data-testid="behavior-graph">
      <Canvas
        key={behavior.brain.kind}
        name="behavior"
        nodes={nodes}
        edges={edges}
        fitCount={fitCount}
        hasSlots={!isMachine}
        isEdgeSelectable={(id) => transitionsOf(id).length > 0}
        onNodeClick={choose}
        onSelectNodes={([id]) => choose(id)}
        onEdgeClick={clickEdge}
        onMove={(moved) => move(behavior, moved)}
        onConnect={
          isMachine
            ? (from, to) =>
                to !== ANY_STATE &&
                to !== from &&
                addTransition(from === ANY_STATE ? null : from, to)
            : undefined
        }
        onReconnect={(_, end, node) => reconnect(part, end, node)}
        onAddNode={addNode}
      />
    </div>
  );
}
