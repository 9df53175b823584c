import { memo, useEffect, useRef, type ReactElement } from 'react';
import { ASLEEP } from '../../../engine/ballz/gaze.ts';
import type { Description } from '../../../engine/describe/description.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { FRAMES_PER_SECOND } from '../../../runtime/controller/player.ts';
import { useLook } from '../../scope/look.ts';
import { drawFilmFrame } from '../stage/thumbnail.ts';
import { paintWhileSeen } from './paint-queue.ts';
import './poses.css';

const PIXELS = { width: 168, height: 126 };
const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

/** Plays the opening frames of what is described, over and over. */
export const MovingPose = memo(function MovingPose({
  of,
}: {
  of: Pick<Description, 'frames' | 'tags' | 'isContainer'> | undefined;
}): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook();
  useEffect(() => {
    const { current } = canvas;
    if (!current || !of) return undefined;
    const frames = of.frames.flatMap(([first, last]) =>
      last < first ? numbersBetween(last, first).reverse() : numbersBetween(first, last),
    );
    const gaze = (of.tags.snoreIn ?? 0) > 0.5 && !of.isContainer ? ASLEEP : undefined;
    let drawn: number | undefined;
    return paintWhileSeen(current, () => {
      const tick = prefersStillness.matches
        ? frames.length / 2
        : (performance.now() / 1000) * FRAMES_PER_SECOND;
      const frame = frames[Math.floor(tick) % frames.length];
      if (frame !== undefined && frame !== drawn) drawFilmFrame(current, frame, gaze);
      drawn = frame;
    });
  }, [of, look]);
  if (!of?.frames.length || !look) return <span className="pose is-moving is-blank" />;
  return <canvas ref={canvas} className="pose is-moving" aria-hidden {...PIXELS} />;
});
