import type { EdgeCourse, GraphEdge } from '../../../engine/graph/draw-edges.ts';

export type CanvasEdge = GraphEdge & {
  id: string;
  description: string;
  className: string;
  isSelected: boolean;
  isLit: boolean;
  isReconnectable: boolean;
  /** A hook, so that only this edge renders again as the playhead moves. */
  useIsActive: (id: string) => boolean;
};

export type DrawnEdge = CanvasEdge & EdgeCourse;
