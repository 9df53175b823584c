import { useReactFlow, type Viewport } from '@xyflow/react';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type RefObject } from 'react';
import type { Box } from '../../../engine/graph/geometry.ts';
import { sameData } from '../../../runtime/common/collections.ts';
import { scoped } from '../../scope/scope.ts';
import { useSize } from '../../ui/use-size.ts';

const FIT_MARGIN = 28;
export const ZOOM = { least: 0.08, farForNumbers: 0.4, far: 0.48, fitted: 1.1, most: 2.5 };

/** Each graph's pan and zoom, with what it was last fitted for, as it was when its panel was taken down. */
const leftViews = scoped(() => new Map<string, { key: string; viewport: Viewport }>());

/**
 * Fits the view to the boxes when `fitCount` or the panel's size changes, but not when a box moves.
 * When late labels come it fits again, unless the user has panned or zoomed meanwhile.
 */
export function useFit(
  container: RefObject<HTMLElement | null>,
  boxes: ReadonlyMap<string, Box>,
  fitCount: number,
  name: string,
  hasLateLabels = false,
): void {
  const flow = useReactFlow();
  const size = useSize(container);
  const fitted = useRef('');
  const lastFit = useRef<{ viewport: Viewport; hasLateLabels: boolean } | null>(null);
  const readView = useEffectEvent(() => ({ key: fitted.current, viewport: flow.getViewport() }));
  // Not a passive effect, which would run after React Flow has reset its view.
  useLayoutEffect(() => () => void leftViews().set(name, readView()), [name]);
  useEffect(() => {
    const key = `${fitCount} ${size.width} ${size.height}`;
    const isOutgrown =
      lastFit.current?.hasLateLabels === !hasLateLabels &&
      sameData(lastFit.current.viewport, flow.getViewport());
    if ((fitted.current === key && !isOutgrown) || boxes.size === 0 || size.width === 0) return;
    const left = leftViews().get(name);
    fitted.current = key;
    if (left?.key === key && leftViews().delete(name)) return void flow.setViewport(left.viewport);
    const reach = (axis: 'x' | 'y', extent: 'width' | 'height'): [centre: number, zoom: number] => {
      const sides = [...boxes.values()].flatMap((box) => [
        box[axis] - box[extent] / 2,
        box[axis] + box[extent] / 2,
      ]);
      const [low, high] = [
        sides.reduce((one, other) => Math.min(one, other)),
        sides.reduce((one, other) => Math.max(one, other)),
      ];
      return [(low + high) / 2, (size[extent] - FIT_MARGIN) / (high - low)];
    };
    const [[x, zoomX], [y, zoomY]] = [reach('x', 'width'), reach('y', 'height')];
    const zoom = Math.max(ZOOM.least, Math.min(zoomX, zoomY, ZOOM.fitted));
    const viewport = { zoom, x: size.width / 2 - x * zoom, y: size.height / 2 - y * zoom };
    lastFit.current = { viewport, hasLateLabels };
    void flow.setViewport(viewport);
  }, [flow, fitCount, size, boxes, name, hasLateLabels]);
}
