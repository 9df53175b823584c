import type { ComponentProps } from 'react';
import { USUAL_VIEWPOINT, type Viewpoint } from '../../engine/ballz/camera.ts';
import { clamp } from '../../runtime/common/collections.ts';
import { scopedStore } from './scope.ts';

export interface Orbit extends Viewpoint {
  zoom: number;
}

export const DEFAULT_ORBIT: Orbit = { ...USUAL_VIEWPOINT, zoom: 1 };

/** Shared, so that two views side by side always look from the same place. */
export const useOrbit = scopedStore<Orbit>(() => DEFAULT_ORBIT);

export function resetOrbit(): void {
  useOrbit.setState(DEFAULT_ORBIT);
}

export function orbitBy(right: number, down: number): void {
  useOrbit.setState(({ yaw, pitch }) => ({
    yaw: yaw - right * 0.01,
    pitch: clamp(pitch + down * 0.01, 0, Math.PI / 2),
  }));
}

function zoomBy(amount: number): void {
  useOrbit.setState(({ zoom }) => ({ zoom: clamp(zoom * Math.exp(amount), 0.2, 5) }));
}

const KEYS: Record<string, () => void> = {
  ArrowLeft: () => orbitBy(-15, 0),
  ArrowRight: () => orbitBy(15, 0),
  ArrowUp: () => orbitBy(0, -10),
  ArrowDown: () => orbitBy(0, 10),
  '+': () => zoomBy(0.15),
  '=': () => zoomBy(0.15),
  '-': () => zoomBy(-0.15),
};

/** Makes a canvas orbit by pointer, wheel and keys. */
export const ORBITING = {
  role: 'img',
  tabIndex: 0,
  onPointerDown(event) {
    // Without the focus, the arrow keys go on stepping frames after an orbit.
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
  },
  onPointerMove(event) {
    if (event.currentTarget.hasPointerCapture(event.pointerId))
      orbitBy(event.movementX, event.movementY);
  },
  onWheel: (event) => zoomBy(-event.deltaY * 0.0015),
  onDoubleClick: resetOrbit,
  onKeyDown(event) {
    if (!(event.key in KEYS) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    KEYS[event.key]?.();
  },
} satisfies ComponentProps<'canvas'>;
