import { EdgeLabelRenderer, type Edge, type EdgeProps } from '@xyflow/react';
import { createContext, use, useState, type CSSProperties, type ReactElement } from 'react';
import { arrowheadOf, pathOf, pointOn } from '../../../engine/graph/geometry.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import type { DrawnEdge } from './draw-edges.ts';

type End = 'from' | 'to';

export type Pointer = Pick<MouseEvent, 'clientX' | 'clientY'>;

interface EdgeEnds {
  toGraph: (pointer: Pointer) => Point;
  nodeAt: (pointer: Pointer) => string | undefined;
  onReconnect: ((edge: string, end: End, node: string) => void) | undefined;
}

export const EdgeEndContext = createContext<EdgeEnds | null>(null);

/** Keeps a grip clear of the arrowhead, and of the node's own handle. */
const GRIP_INSET = 18;

function centredAt([x, y]: Point): CSSProperties {
  return { transform: `translate(${x}px, ${y}px) translate(-50%, -50%)` };
}

interface GripProps {
  edge: DrawnEdge;
  end: End;
  position: Point;
  onDrag: (position: Point | null) => void;
}

/** React Flow's own grips sit at fixed handles, and these edges meet a node anywhere on its rim. */
function Grip({ edge, end, position, onDrag }: GripProps): ReactElement | null {
  const ends = use(EdgeEndContext);
  if (!ends?.onReconnect) return null;
  return (
    <div
      className="edge-grip nodrag nopan"
      data-end={end}
      title={`Drag to change where this ${end === 'from' ? 'starts' : 'ends'}`}
      style={centredAt(position)}
      onClick={(event) => event.stopPropagation()}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && onDrag(ends.toGraph(event))
      }
      onLostPointerCapture={() => onDrag(null)}
      onPointerUp={(event) => {
        const node = ends.nodeAt(event);
        if (node !== undefined) ends.onReconnect?.(edge.id, end, node);
      }}
    />
  );
}

function DrawnEdgeShape({ edge }: { edge: DrawnEdge }): ReactElement {
  const [moved, setMoved] = useState<{ start?: Point; end?: Point }>({});
  const { useIsActive, label } = edge;
  const isActive = useIsActive(edge.id);
  const curve = { ...edge.curve, ...moved };
  const length = Math.hypot(curve.end[0] - curve.start[0], curve.end[1] - curve.start[1]);
  const inset = Math.min(0.3, GRIP_INSET / length);
  const classes = [
    edge.className,
    edge.isLit && 'is-lit',
    edge.isSelected && 'is-selected',
    isActive && 'is-active',
  ]
    .filter(Boolean)
    .join(' ');
  return (
    <g className={`edge ${classes}`} data-edge={edge.id}>
      <title>{edge.description}</title>
      <path className="edge-target" d={pathOf(curve)} />
      <path className="edge-line" d={pathOf(curve)} />
      <path className="edge-arrow" d={arrowheadOf(curve)} />
      <EdgeLabelRenderer>
        {label && (
          <div
            className={`edge-label nopan ${classes}`}
            data-edge-label={edge.id}
            title={edge.description}
            style={{ ...centredAt([label.x, label.y]), width: label.width, height: label.height }}
          >
            {label.text}
          </div>
        )}
        {edge.isReconnectable && (
          <>
            <Grip
              edge={edge}
              end="from"
              position={moved.start ?? pointOn(curve, inset)}
              onDrag={(start) => setMoved(start ? { start } : {})}
            />
            <Grip
              edge={edge}
              end="to"
              position={moved.end ?? pointOn(curve, 1 - inset)}
              onDrag={(end) => setMoved(end ? { end } : {})}
            />
          </>
        )}
      </EdgeLabelRenderer>
    </g>
  );
}

export function EdgeShape({ data }: EdgeProps<Edge<DrawnEdge>>): ReactElement | null {
  return data ? <DrawnEdgeShape edge={data} /> : null;
}
