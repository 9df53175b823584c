import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import type { View } from '../../../engine/ballz/view.ts';
import { useLookState } from '../../scope/look.ts';
import { ORBITING, useOrbit } from '../../scope/orbit.ts';
import { useSize } from '../../ui/use-size.ts';
import { drawShot } from './draw.ts';
import './stage.css';

interface Props {
  label: string;
  view: View | null;
  children?: ReactNode;
}

export function Viewport({ label, view, children }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(canvas);
  const pet = useLookState((state) => state.pet);
  const orbit = useOrbit();
  const density = devicePixelRatio;

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.scale(density, density);
    if (pet && view && width > 0 && height > 0)
      drawShot(context, { pet, view, orbit, width, height, density });
  }, [pet, view, orbit, width, height, density]);

  return (
    <div className="viewport">
      <canvas
        ref={canvas}
        aria-label={label}
        width={Math.round(width * density)}
        height={Math.round(height * density)}
        {...ORBITING}
      />
      {children}
    </div>
  );
}
