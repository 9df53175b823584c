import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { create } from 'zustand';
import { clamp } from '../../engine/collections.ts';
import { useFrames } from '../state/frames.ts';
import { useSize } from '../ui/use-size.ts';
import { DEFAULT_ORBIT, drawShot, type Orbit } from './draw.ts';
import './stage.css';
import type { View } from './views.ts';

/** Shared, so that two views side by side always look from the same place. */
const useOrbit = create<Orbit>(() => DEFAULT_ORBIT);

export function resetOrbit(): void {
  useOrbit.setState(DEFAULT_ORBIT);
}

function orbitBy(right: number, down: number): void {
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

interface Props {
  label: string;
  view: View | null;
  children?: ReactNode;
}

export function Viewport({ label, view, children }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(canvas);
  const frames = useFrames((state) => state.frames);
  const orbit = useOrbit();
  const density = devicePixelRatio;

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.scale(density, density);
    if (frames && view && width > 0) drawShot(context, { frames, ...view, orbit, width, height });
  }, [frames, view, orbit, width, height, density]);

  return (
    <div className="viewport">
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        tabIndex={0}
        width={Math.round(width * density)}
        height={Math.round(height * density)}
        onPointerDown={(event) => {
          // Without the focus, the arrow keys go on stepping frames after an orbit.
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) &&
          orbitBy(event.movementX, event.movementY)
        }
        onWheel={(event) => zoomBy(-event.deltaY * 0.0015)}
        onDoubleClick={resetOrbit}
        onKeyDown={(event) => {
          if (!(event.key in KEYS) || event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          KEYS[event.key]?.();
        }}
      />
      {children}
    </div>
  );
}
