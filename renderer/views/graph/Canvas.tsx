import {
  Background,
  Handle,
  MiniMap,
  Position,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
  type Edge,
  type Node,
  type NodeProps,
} from '@xyflow/react';
import '@xyflow/react/base.css';
import {
  useMemo,
  useRef,
  useState,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { drawEdges } from '../../../engine/graph/draw-edges.ts';
import type { Box } from '../../../engine/graph/geometry.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import type { GraphName } from '../../scope/view.ts';
import { EdgeEndContext, EdgeShape, type Pointer } from './EdgeShape.tsx';
import type { CanvasEdge, DrawnEdge } from './draw-edges.ts';
import './graph.css';
import { ZOOM, useFit } from './use-fit.ts';
import { useNodeKeys } from './use-node-keys.ts';
import { useSteadyHandler, useSteadyItems } from './use-steady.ts';

export interface CanvasNode {
  id: string;
  position: Point;
  width: number;
  height: number;
  label: string;
  isSelected: boolean;
  isLit: boolean;
  content: ReactNode;
}

export interface CanvasProps {
  name: GraphName;
  nodes: readonly CanvasNode[];
  edges: readonly CanvasEdge[];
  /** The view is fitted to the nodes whenever this changes. */
  fitCount: number;
  /** Turns true when labels that took time to work out have widened the nodes. */
  hasLateLabels?: boolean;
  hasMinimap?: boolean;
  /** The nodes lie in fixed places, so a key moves one to its neighbour's. */
  hasSlots?: boolean;
  isEdgeSelectable?: (id: string) => boolean;
  onNodeClick: (id: string, event: MouseEvent) => void;
  onNodeDoubleClick?: (id: string) => void;
  onSelectNodes: (ids: string[]) => void;
  onEdgeClick: (id: string, event: MouseEvent) => void;
  /** From far away its nodes keep only their numbers, and not their names, so they change over later. */
  isNumbered?: boolean;
  onMove: (positions: Map<string, Point>) => void;
  onConnect?: (from: string, to: string) => void;
  onReconnect?: (edge: string, end: 'from' | 'to', node: string) => void;
  onAddNode?: (position: Point) => void;
}

type FlowNode = Node<{ content: ReactNode; isLit: boolean }>;

function NodeShape({ data, isConnectable }: NodeProps<FlowNode>): ReactElement {
  return (
    <>
      {data.content}
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle
        type="source"
        position={Position.Right}
        isConnectable={isConnectable}
        title="Drag to another node to connect them"
      />
    </>
  );
}

/** Below this, the nodes give more of their room to their names. */
const SMALL_TEXT_ZOOM = 0.72;
const BY_CENTRE: [number, number] = [0.5, 0.5];
const NODE_TYPES = { box: NodeShape };
const EDGE_TYPES = { curve: EdgeShape };
/** React Flow's own texts describe its own keys, which are off. */
const KEY_DESCRIPTIONS = {
  'node.a11yDescription.default': '',
  'node.a11yDescription.keyboardDisabled': '',
};

const MINIMAP = (
  <MiniMap<FlowNode>
    pannable
    zoomable
    style={{ width: 150, height: 100 }}
    nodeClassName={({ data }) => (data.isLit ? 'is-lit' : '')}
  />
);

function Flow(props: CanvasProps): ReactElement {
  const { nodes, edges, fitCount, onReconnect } = props;
  const farZoom = props.isNumbered ? ZOOM.farForNumbers : ZOOM.far;
  const flow = useReactFlow();
  const container = useRef<HTMLDivElement>(null);
  const distance = useViewportStore(({ transform: [, , zoom] }) =>
    zoom < farZoom ? 'is-far' : zoom < SMALL_TEXT_ZOOM ? 'is-small' : '',
  );
  /** Where nodes are during a drag. The document changes once, when it ends. */
  const [dragged, setDragged] = useState<ReadonlyMap<string, Point>>(new Map());
  const lassoed = useRef<Set<string> | null>(null);
  /** A drag that connects a node to itself ends in a click on it, which must not select it. */
  const hasConnected = useRef(false);
  const { tabStop, hint, ...keyHandlers } = useNodeKeys(container, props);

  const boxes = useMemo(() => {
    return new Map(
      nodes.map(({ id, position, width, height }): [string, Box] => {
        const [x, y] = dragged.get(id) ?? position;
        return [id, { x, y, width, height }];
      }),
    );
  }, [nodes, dragged]);

  const flowNodes = useMemo(
    () =>
      nodes.map(({ id, width, height, label, isSelected, isLit, content, position }): FlowNode => {
        const [x, y] = dragged.get(id) ?? position;
        const data = { content, isLit };
        return {
          id,
          type: 'box',
          position: { x, y },
          width,
          height,
          measured: { width, height },
          ariaLabel: label,
          domAttributes: { tabIndex: id === tabStop ? 0 : -1, 'aria-current': isSelected },
          selected: isSelected,
          data,
        };
      }),
    [nodes, dragged, tabStop],
  );

  const flowEdges = useMemo(
    () =>
      drawEdges(edges, boxes).map((data): Edge<DrawnEdge> => {
        return {
          id: data.id,
          type: 'curve',
          source: data.from,
          target: data.to,
          ariaLabel: data.description,
          selectable: false,
          data,
        };
      }),
    [edges, boxes],
  );

  const [steadyNodes, steadyEdges] = [useSteadyItems(flowNodes), useSteadyItems(flowEdges)];
  useFit(container, boxes, fitCount, props.name, props.hasLateLabels);

  const clickHandlers = {
    onNodeClick: useSteadyHandler((event: MouseEvent, { id }: Node) => {
      const isFromPointer = event.detail > 0;
      if (!(hasConnected.current && isFromPointer)) props.onNodeClick(id, event);
    }),
    onNodeDoubleClick: useSteadyHandler((_: MouseEvent, { id }: Node) =>
      props.onNodeDoubleClick?.(id),
    ),
    onEdgeClick: useSteadyHandler((event: MouseEvent, { id }: Edge) =>
      props.onEdgeClick(id, event),
    ),
  };

  const edgeEnds = useMemo(() => {
    const toGraph = ({ clientX, clientY }: Pointer): Point => {
      const { x, y } = flow.screenToFlowPosition({ x: clientX, y: clientY });
      return [Math.round(x), Math.round(y)];
    };
    // By what is drawn, since from far away a node is drawn larger than its box.
    const nodeAt = ({ clientX, clientY }: Pointer): string | undefined =>
      document
        .elementsFromPoint(clientX, clientY)
        .map((element) => element.closest<HTMLElement>('.react-flow__node'))
        .find((node) => container.current?.contains(node))?.dataset.id;
    return { toGraph, nodeAt, onReconnect };
  }, [flow, onReconnect]);

  return (
    <div
      className={`canvas ${distance}`}
      ref={container}
      {...keyHandlers}
      onPointerDownCapture={() => (hasConnected.current = false)}
      onDoubleClick={(event) => {
        if (event.target instanceof Element && event.target.matches('.react-flow__pane'))
          props.onAddNode?.(edgeEnds.toGraph(event));
      }}
    >
      <EdgeEndContext value={edgeEnds}>
        <ReactFlow
          nodes={steadyNodes}
          edges={steadyEdges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          nodeOrigin={BY_CENTRE}
          minZoom={ZOOM.least}
          maxZoom={ZOOM.most}
          disableKeyboardA11y
          ariaLabelConfig={KEY_DESCRIPTIONS}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          zoomOnDoubleClick={false}
          connectOnClick={false}
          selectNodesOnDrag={false}
          edgesFocusable={false}
          // In a short panel most nodes are near an edge, and the view would slide away from the pointer.
          autoPanOnConnect={false}
          autoPanOnSelection={false}
          autoPanOnNodeDrag={false}
          elevateNodesOnSelect={false}
          nodesConnectable={props.onConnect !== undefined}
          nodeDragThreshold={3}
          proOptions={{ hideAttribution: true }}
          onNodesChange={(changes) => {
            for (const { id, selected } of changes.getByType('select'))
              lassoed.current?.[selected ? 'add' : 'delete'](id);
            const moves = changes.getByType('position');
            const positions = new Map(
              moves.flatMap(({ id, position }) =>
                position ? [[id, [Math.round(position.x), Math.round(position.y)]] as const] : [],
              ),
            );
            if (lassoed.current) props.onSelectNodes([...lassoed.current]);
            if (positions.size === 0) return;
            const isDragging = moves.some((move) => move.dragging);
            setDragged(isDragging ? positions : new Map());
            if (!isDragging) props.onMove(positions);
          }}
          onSelectionStart={() => (lassoed.current = new Set())}
          onSelectionEnd={() => (lassoed.current = null)}
          {...clickHandlers}
          onPaneClick={() => props.onSelectNodes([])}
          onConnectEnd={(event, { fromNode }) => {
            const target = edgeEnds.nodeAt(
              'changedTouches' in event ? (event.changedTouches[0] as Touch) : event,
            );
            if (!fromNode || target === undefined) return;
            hasConnected.current = true;
            props.onConnect?.(fromNode.id, target);
          }}
        >
          <Background gap={22} />
          {props.hasMinimap && MINIMAP}
        </ReactFlow>
      </EdgeEndContext>
      <p className="graph-hint key-hint" aria-live="polite">
        {hint}
      </p>
    </div>
  );
}

/** A graph that is drawn wholly from its props: boxes, curved edges, and labels that keep apart. */
export function Canvas(props: CanvasProps): ReactElement {
  return (
    <ReactFlowProvider>
      <Flow {...props} />
    </ReactFlowProvider>
  );
}
