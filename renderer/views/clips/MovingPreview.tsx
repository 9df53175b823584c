import { useEffect, useRef, type ReactElement } from 'react';
import type { Stretch } from '../../../engine/clips/split.ts';
import type { Clip, ClipSet } from '../../../runtime/clips/clip-set.ts';
import { onEachFrame } from '../../ui/frame-clock.ts';
import { paintWhenSeen } from '../poses/paint-queue.ts';
import { drawPose, poseInPlace } from '../stage/model/small-picture.ts';

const PIXELS = { width: 112, height: 96 };
/** A one-shot rests on its last pose for this long, so that its restart is not taken for part of it. */
const REST_SECONDS = 0.5;
const REDRAW_SECONDS = 1 / 15;

/** A clip, or a stretch of one, playing over and over. It is drawn only while it is on screen. */
export function MovingPreview({
  set,
  clip,
  loops = clip.loop,
  stretch,
}: {
  set: ClipSet;
  clip: Clip;
  loops?: boolean;
  stretch?: Stretch;
}): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [start, end] = stretch ?? [0, clip.seconds];
  useEffect(() => {
    let [elapsed, drawnAt] = [0, -Infinity];
    let cancel: (() => void) | null = null;
    const stop = onEachFrame((seconds) => {
      elapsed += seconds;
      const { current } = canvas;
      if (!current || cancel || elapsed - drawnAt < REDRAW_SECONDS) return;
      cancel = paintWhenSeen(current, () => {
        const time = start + (elapsed % (end - start + (loops ? 0 : REST_SECONDS) || 1));
        drawPose(current, set, poseInPlace(set, clip, Math.min(time, end)));
        [cancel, drawnAt] = [null, elapsed];
      });
    });
    return () => {
      stop();
      cancel?.();
    };
  }, [set, clip, loops, start, end]);
  return <canvas ref={canvas} className="moving-preview" aria-hidden {...PIXELS} />;
}
