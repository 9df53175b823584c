import { useReactFlow } from '@xyflow/react';
import { useState, type FocusEvent, type KeyboardEvent, type RefObject } from 'react';
import type { Point } from '../../../runtime/behavior/world.ts';
import { DIRECTIONS, nearestToward } from '../../ui/directions.ts';
import type { CanvasNode, CanvasProps } from './Canvas.tsx';

const MOVE_STEP = 20;
const ZOOM_KEYS: Record<string, 'zoomIn' | 'zoomOut'> = {
  '+': 'zoomIn',
  '=': 'zoomIn',
  '-': 'zoomOut',
};

interface NodeKeys {
  /** The one node that Tab stops on; the arrow keys reach the others. */
  tabStop: string | undefined;
  /** What the keys do just now. */
  hint: string;
  onKeyDown: (event: KeyboardEvent) => void;
  onFocus: (event: FocusEvent) => void;
  onBlur: (event: FocusEvent) => void;
}

function isInside(inner: DOMRect, outer: DOMRect): boolean {
  return (
    inner.left >= outer.left &&
    inner.right <= outer.right &&
    inner.top >= outer.top &&
    inner.bottom <= outer.bottom
  );
}

/** As on a button, the key is a click, so that it does all that the pointer would. */
function click(element: Element | null | undefined, shiftKey = false): void {
  element?.dispatchEvent(new MouseEvent('click', { bubbles: true, shiftKey }));
}

/** Gives the keyboard what the pointer has in a graph: selecting, moving and connecting. */
export function useNodeKeys(
  container: RefObject<HTMLElement | null>,
  { nodes, edges, hasSlots, isEdgeSelectable, onMove, onConnect }: CanvasProps,
): NodeKeys {
  const flow = useReactFlow();
  const [visited, setVisited] = useState<string | null>(null);
  const [source, setSource] = useState<CanvasNode | null>(null);
  const find = (selector: string, id: string): HTMLElement | null | undefined =>
    container.current?.querySelector<HTMLElement>(`[${selector}="${CSS.escape(id)}"]`);
  const nodeOf = (element: Element): CanvasNode | undefined =>
    element.matches('.react-flow__node')
      ? nodes.find(({ id }) => id === element.getAttribute('data-id'))
      : undefined;

  function go(node: CanvasNode, direction: Point): void {
    const next = nearestToward(node, direction, nodes);
    if (next) find('data-id', next.id)?.focus({ preventScroll: true });
  }

  function move(node: CanvasNode, direction: Point): void {
    const slot = hasSlots && nearestToward(node, direction, nodes);
    if (slot) onMove(new Map([[node.id, slot.position]]));
    if (hasSlots) return;
    const moved = node.isSelected ? nodes.filter(({ isSelected }) => isSelected) : [node];
    onMove(
      new Map(
        moved.map(({ id, position: [x, y] }) => [
          id,
          [x + direction[0] * MOVE_STEP, y + direction[1] * MOVE_STEP],
        ]),
      ),
    );
  }

  function selectNextEdge({ id }: CanvasNode): void {
    const own = [
      ...edges.filter(({ from }) => from === id),
      ...edges.filter(({ from, to }) => to === id && from !== id),
    ].filter(({ id: edge }) => isEdgeSelectable?.(edge) ?? true);
    const next = own[(own.findIndex(({ isSelected }) => isSelected) + 1) % own.length];
    if (next) click(find('data-edge', next.id));
  }

  function finishConnecting(to: CanvasNode | null): void {
    if (source && to) onConnect?.(source.id, to.id);
    setSource(null);
  }

  function effectOf({ key, shiftKey }: KeyboardEvent, node: CanvasNode): (() => unknown) | null {
    const [direction, zoom] = [DIRECTIONS[key], ZOOM_KEYS[key]];
    if (direction) return () => (shiftKey ? move : go)(node, direction);
    if (zoom) return () => flow[zoom]();
    if (source && key === 'Enter') return () => finishConnecting(node);
    if (source && key === 'Escape') return () => finishConnecting(null);
    if (key === 'Enter') return () => click(find('data-id', node.id), shiftKey);
    if (key.toUpperCase() === 'C' && onConnect) return () => setSource(node);
    return key.toUpperCase() === 'E' ? () => selectNextEdge(node) : null;
  }

  const tabStop =
    nodes.find(({ id }) => id === visited) ??
    nodes.find(({ isSelected }) => isSelected) ??
    nodes[0];
  return {
    tabStop: tabStop?.id,
    hint: source
      ? `Connecting from ${source.label}: go to the other end and press Enter, or Escape.`
      : `Arrows: go · Enter: select · Shift+arrows: move${onConnect ? ' · C: connect · E: next edge' : ''}`,
    onKeyDown(event) {
      const node = nodeOf(event.target as Element);
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
      const effect = node && isPlain && effectOf(event, node);
      if (!effect) return;
      event.preventDefault();
      effect();
    },
    onFocus({ target, currentTarget }) {
      const node = nodeOf(target);
      if (!node || !target.matches(':focus-visible')) return;
      setVisited(node.id);
      if (!isInside(target.getBoundingClientRect(), currentTarget.getBoundingClientRect()))
        void flow.setCenter(...node.position, { zoom: flow.getZoom() });
    },
    onBlur({ currentTarget, relatedTarget }) {
      if (currentTarget.contains(relatedTarget)) return;
      setSource(null);
      setVisited(null);
    },
  };
}
