import { Fragment, useMemo, type ReactElement } from 'react';
import type { Performance } from '../../../engine/ballz/glue.ts';
import { viewOfPerformance } from '../../../engine/ballz/view.ts';
import type { Scene } from '../../../engine/controller/scene.ts';
import { momentAt } from '../../../engine/controller/timeline.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import { useGraphs } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { useBody, useClips } from '../../scope/model.ts';
import { lastTick, secondsAt } from '../../scope/playback.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { Viewport } from '../../views/stage/Viewport.tsx';
import { ModelViewport } from '../../views/stage/model/ModelViewport.tsx';
import { shotOfPerformance } from '../../views/stage/model/performance-shot.ts';
import { useLocalTick } from '../../views/stage/use-local-tick.ts';

const REST_TICKS = 12;
const MOST_LISTED = 12;

function Side({
  title,
  performance,
  tick,
}: {
  title: string;
  performance: Performance;
  tick: number;
}): ReactElement {
  const frames = useFrames((state) => state.frames);
  const plays = performance.timeline.plays.filter((play) => play.layer === null);
  const playing = momentAt(performance.timeline, secondsAt(tick)).span?.play.index;
  const clips = useClips();
  const captions = (
    <>
      <h3 className="viewport-title">{title}</h3>
      <p className="viewport-caption mono muted" data-plays={title}>
        {plays.slice(0, MOST_LISTED).map(({ index, action }, position) => (
          <Fragment key={index}>
            {position > 0 && ', '}
            <span className={index === playing ? 'warning-text' : ''}>{action}</span>
          </Fragment>
        ))}
        {plays.length > MOST_LISTED && ', …'}
        {plays.length === 0 && 'nothing plays'}
      </p>
    </>
  );
  return clips ? (
    <ModelViewport label={title} shot={() => shotOfPerformance(performance, clips, tick)}>
      {captions}
    </ModelViewport>
  ) : (
    <Viewport label={title} view={frames && viewOfPerformance(performance, frames, tick)}>
      {captions}
    </Viewport>
  );
}

interface Props {
  before: Controller;
  after: Controller;
  scene: Scene;
  beforeTitle: string;
}

/** One scene on two controllers, with the same seed and the same clock. */
export function BeforeAndAfter({ before, after, scene, beforeTitle }: Props): ReactElement | null {
  const body = useBody();
  const { model } = useGraphs();
  const job = useMemo(
    (): Job<[Performance, Performance]> => async (jobs, send) => {
      if (body) await send.body();
      return [
        await jobs.perform(send.controller(before), scene, model),
        await jobs.perform(send.controller(after), scene, model),
      ];
    },
    [before, after, scene, body, model],
  );
  const performances = useJob(job);
  const tick = useLocalTick(Math.max(0, ...(performances ?? []).map(lastTick)) + REST_TICKS);
  if (!performances) return null;
  return (
    <div className="dock-columns before-and-after">
      <Side title={beforeTitle} performance={performances[0]} tick={tick} />
      <Side title="Now" performance={performances[1]} tick={tick} />
    </div>
  );
}
