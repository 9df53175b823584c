import { Fragment, useMemo, type ReactElement } from 'react';
import type { Performance } from '../../engine/ballz/glue.ts';
import type { Controller } from '../../engine/controller/model.ts';
import type { Scene } from '../../engine/controller/scene.ts';
import { momentAt } from '../../engine/controller/timeline.ts';
import { useLocalTick } from '../stage/use-local-tick.ts';
import { Viewport } from '../stage/Viewport.tsx';
import { viewOfPerformance } from '../stage/views.ts';
import { useFrames } from '../state/frames.ts';
import { lastTick, secondsAt } from '../state/playback.ts';
import type { Job } from '../workers/lane.ts';
import { useJob } from '../workers/use-job.ts';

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
  return (
    <Viewport label={title} view={frames && viewOfPerformance(performance, frames, tick)}>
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
  const files = useFrames((state) => state.files);
  const job = useMemo(
    (): Job<[Performance, Performance]> => async (jobs, send) => {
      await send.frames(files);
      return [
        await jobs.perform(send.controller(before), scene),
        await jobs.perform(send.controller(after), scene),
      ];
    },
    [before, after, scene, files],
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
