import { memo, useEffect, useRef, type ReactElement } from 'react';
import { stateFramesOf } from '../../../engine/ballz/state-frames.ts';
import { effectiveController } from '../../../engine/controller/document.ts';
import { referencesOf } from '../../../engine/controller/references.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import { performerIn } from '../../../runtime/controller/opening.ts';
import { currentController, useOfGraphs } from '../../scope/document.ts';
import { useLook } from '../../scope/look.ts';
import { useClips } from '../../scope/model.ts';
import { usePainting } from '../stage/model/painting.ts';
import { drawPose } from '../stage/model/small-picture.ts';
import { drawThumbnail } from '../stage/thumbnail.ts';
import { paintWhenSeen } from './paint-queue.ts';
import './poses.css';

/** Twice the size on a node, for dense screens and for zooming in. */
const PIXELS = { width: 80, height: 68 };

export function useStateFrame(state: number): number | undefined {
  return useOfGraphs((document) => stateFramesOf(effectiveController(document)).get(state));
}

/** The clips that a model's state is seen in. Empty for any state, and for one that no clip shows. */
function showingOfState(controller: Controller, state: number): string {
  const touching = controller.actions.filter(
    ({ from, to }) => state !== controller.wildcard && (from === state || to === state),
  );
  return touching.flatMap((action) => [...referencesOf(action).clips]).join();
}

/** A state that no action shows keeps a blank of the same size, so that rows line up. */
export const StateThumbnail = memo(function StateThumbnail({
  state,
}: {
  state: number;
}): ReactElement | null {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [look, set] = [useLook(), useClips()];
  const frame = useStateFrame(state);
  const painter = usePainting((painting) => painting.painter && painting);
  // Only another clip gives another picture, so the canvas is not drawn again on each edit.
  const shown = useOfGraphs(({ controller }) => set && showingOfState(controller, state));
  useEffect(() => {
    const { current } = canvas;
    if (!current) return undefined;
    return paintWhenSeen(current, () => {
      if (set) drawPose(current, set, performerIn(currentController(), state, set).animator.pose());
      else if (frame !== undefined) drawThumbnail(current, frame);
    });
  }, [look, frame, set, painter, shown, state]);
  if (!look && !set) return null;
  if (set ? !shown : frame === undefined) return <span className="pose is-blank" />;
  return <canvas ref={canvas} className="pose" aria-hidden {...PIXELS} />;
});
