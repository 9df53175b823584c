import { useMemo, type ReactElement } from 'react';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { namesOf, shortName } from '../../../engine/controller/names.ts';
import { boundsOf, drawEdges } from '../../../engine/graph/draw-edges.ts';
import { animationDrawing } from '../../../engine/graph/drawing.ts';
import { arrowheadOf, pathOf } from '../../../engine/graph/geometry.ts';
import { topologyOf } from '../../../engine/graph/topology.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { blendOf, bodyStepsOf } from '../../../runtime/controller/playable.ts';

/** The animation graph of a document that is not open yet, and what plays in each of its states. */
export function ProposedGraph({ document }: { document: ControllerDocument }): ReactElement {
  const { nodes, edges } = useMemo(() => {
    const drawing = animationDrawing(document);
    return {
      ...drawing,
      edges: drawEdges(drawing.edges, new Map(drawing.nodes.map((node) => [node.id, node]))),
    };
  }, [document]);
  if (nodes.length === 0) return <p className="empty well">Every clip is left out.</p>;
  const { x, y, width, height } = boundsOf(nodes, edges);
  const { controller } = document;
  const names = namesOf(document);
  const playedIn = (state: number): string[] =>
    (topologyOf(controller).loops.get(state) ?? []).map((action) => {
      const [step] = bodyStepsOf(action);
      const blended =
        step?.kind === 'blend' &&
        step.body.length > 1 &&
        blendOf(step).points.map(({ clip }) => shortName({ key: clip }));
      return blended
        ? `a blend of ${listOf(blended, 12)}`
        : (names.actions.nameOf(action.id) ?? '');
    });
  return (
    <>
      <svg
        className="well proposed-graph"
        role="img"
        aria-label="The graph that will result"
        viewBox={`${x - width / 2} ${y - height / 2} ${width} ${height}`}
      >
        {edges.map(({ from, to, curve, isDashed, label }) => (
          <g key={`${from} ${to}`} className={`edge${isDashed ? ' is-dashed' : ''}`}>
            <path className="edge-line" d={pathOf(curve)} />
            <path className="edge-arrow" d={arrowheadOf(curve)} />
            {label && (
              <text className="proposed-label" x={label.x} y={label.y}>
                {label.text}
              </text>
            )}
          </g>
        ))}
        {nodes.map((node) => (
          <g key={node.id} transform={`translate(${node.x} ${node.y})`}>
            <rect
              x={-node.width / 2}
              y={-node.height / 2}
              width={node.width}
              height={node.height}
              rx={node.height / 2}
              strokeDasharray={node.isDashed ? 4 : undefined}
            />
            <text>{node.text}</text>
          </g>
        ))}
      </svg>
      <div className="proposed-loops" tabIndex={0} data-testid="proposed-loops">
        {nodes.flatMap(({ id, text }) => {
          const played = playedIn(Number(id));
          return played.some((name) => name !== names.states.nameOf(Number(id))) ? (
            <p key={id}>
              <strong>{text}</strong> <span className="muted">{played.join('; ')}</span>
            </p>
          ) : (
            []
          );
        })}
      </div>
    </>
  );
}
