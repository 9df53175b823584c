import { useEffect, useState, type ReactElement } from 'react';
import type { FrameSet } from '../../../engine/ballz/frames.ts';
import type { Performance } from '../../../engine/ballz/glue.ts';
import { viewOfFrame, viewOfPerformance, type View } from '../../../engine/ballz/view.ts';
import { momentAt } from '../../../engine/controller/timeline.ts';
import { NO_CHOICES } from '../../../runtime/controller/interpreter.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import { useController } from '../../scope/document.ts';
import { attempt } from '../../scope/notices.ts';
import { lastTick, secondsAt } from '../../scope/playback.ts';
import { usePreview } from '../../scope/preview.ts';
import { scoped } from '../../scope/scope.ts';
import { laneOfScope } from '../../scope/workers/lane.ts';
import { Viewport } from '../stage/Viewport.tsx';
import { useLocalTick } from '../stage/use-local-tick.ts';
import { useStateFrame } from './StateThumbnail.tsx';

interface Props {
  frames: FrameSet;
  number: number;
}

/** One for every peek, so that the frames are sent to its worker only once. */
const lane = scoped(() => laneOfScope());

function Shown({ view, caption }: { view: View | null; caption: string }): ReactElement {
  return (
    <>
      <Viewport label="Preview" view={view} />
      <p className="mono muted">{caption}</p>
    </>
  );
}

export function StatePeek({ frames, number }: Props): ReactElement {
  const frame = useStateFrame(number);
  if (frame === undefined) return <p className="empty">No action shows this state’s pose.</p>;
  return <Shown view={viewOfFrame(frames, frame)} caption={`frame ${frame}`} />;
}

function Playing({
  frames,
  performance,
}: {
  frames: FrameSet;
  performance: Performance;
}): ReactElement {
  const tick = useLocalTick(lastTick(performance) + 1);
  const { frame } = momentAt(performance.timeline, secondsAt(tick));
  const caption = `frame ${frame ?? 'none'} · ${performance.timeline.seconds.toFixed(2)} s`;
  return <Shown view={viewOfPerformance(performance, frames, tick)} caption={caption} />;
}

/** Plays from the action's own start, with no route before it. */
export function ActionPeek({ frames, number }: Props): ReactElement | null {
  const controller = useController();
  const [performance, setPerformance] = useState<Performance | null>(null);
  useEffect(() => {
    const [action, previewed] = [findAction(controller, number), usePreview.getState()];
    const from = action && action.from !== controller.wildcard ? action.from : previewed.from;
    const scene = { ...previewed, from, target: { action: number }, choices: NO_CHOICES };
    void attempt(async () => {
      const played = await lane().run(async (jobs, send) => {
        await send.body();
        return jobs.perform(send.controller(controller), scene);
      });
      if (played) setPerformance(played);
    });
  }, [controller, number]);

  if (!performance) return <p className="empty">Loading…</p>;
  const { mainSpans, layerSpans } = performance.timeline;
  if (mainSpans.length + layerSpans.length === 0)
    return <p className="empty">It shows no frames.</p>;
  return <Playing frames={frames} performance={performance} />;
}
