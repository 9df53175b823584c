import { useEffect, useRef, type PointerEvent, type ReactElement, type ReactNode } from 'react';
import { useAids } from '../../../scope/aids.ts';
import { ORBITING } from '../../../scope/orbit.ts';
import type { Shot } from '../../../scope/shot.ts';
import { onEachFrame } from '../../../ui/frame-clock.ts';
import '../stage.css';
import { usePainting } from './painting.ts';
import { ModelView } from './view.ts';

/** A press that moves less than this is a click, and picks a bone. */
const CLICK_PIXELS = 4;

interface Props {
  label: string;
  /** Asked on every frame, so that a model moves smoothly between ticks. */
  shot: () => Shot | null;
  children?: ReactNode;
}

export function ModelViewport({ label, shot, children }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useRef<ModelView>(null);
  const press = useRef({ moved: 0, dragsTarget: false });
  const fault = usePainting((painting) => painting.fault);

  useEffect(
    () =>
      onEachFrame((seconds) => {
        const now = shot();
        if (canvas.current && now)
          (view.current ??= new ModelView(canvas.current)).draw(now, seconds);
      }),
    [shot],
  );

  const placeOf = ({ nativeEvent }: PointerEvent): [number, number] => [
    nativeEvent.offsetX,
    nativeEvent.offsetY,
  ];
  return (
    <div className="viewport">
      <canvas
        ref={canvas}
        aria-label={label}
        {...ORBITING}
        onPointerDown={(event) => {
          press.current = {
            moved: 0,
            dragsTarget: view.current?.isOnTarget(...placeOf(event)) ?? false,
          };
          ORBITING.onPointerDown(event);
        }}
        onPointerMove={(event) => {
          if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
          press.current.moved += Math.hypot(event.movementX, event.movementY);
          if (press.current.dragsTarget) view.current?.dragTarget(event.movementX, event.movementY);
          else ORBITING.onPointerMove(event);
        }}
        onPointerUp={(event) => {
          if (press.current.moved < CLICK_PIXELS && !press.current.dragsTarget)
            useAids.setState({ bone: view.current?.boneAt(...placeOf(event)) ?? null });
        }}
      />
      {fault && (
        <p className="viewport-caption error-text">Only the skeleton can be drawn here. {fault}</p>
      )}
      {children}
    </div>
  );
}
