import { memo, useEffect, useRef, type ReactElement } from 'react';
import { stateFramesOf } from '../../../engine/ballz/state-frames.ts';
import { effectiveController } from '../../../engine/controller/document.ts';
import { useOfGraphs } from '../../scope/document.ts';
import { useLook } from '../../scope/look.ts';
import { paintWhenSeen } from './paint-queue.ts';
import './poses.css';

/** Twice the size on a node, for dense screens and for zooming in. */
const PIXELS = { width: 80, height: 68 };

export function useStateFrame(state: number): number | undefined {
  return useOfGraphs((document) => stateFramesOf(effectiveController(document)).get(state));
}

/** A state that no action shows keeps a blank of the same size, so that rows line up. */
export const StateThumbnail = memo(function StateThumbnail({
  state,
}: {
  state: number;
}): ReactElement | null {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook();
  const frame = useStateFrame(state);
  useEffect(
    () =>
      canvas.current && frame !== undefined ? paintWhenSeen(canvas.current, frame) : undefined,
    [look, frame],
  );
  if (!look) return null;
  if (frame === undefined) return <span className="pose is-blank" />;
  return <canvas ref={canvas} className="pose" aria-hidden {...PIXELS} />;
});
