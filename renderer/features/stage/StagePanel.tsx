import { Volume2, Zap } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { animationAt } from '../../../engine/ballz/frames.ts';
import { viewOfPerformance } from '../../../engine/ballz/view.ts';
import { lacksParent } from '../../../engine/controller/document.ts';
import { momentAt, type Timeline } from '../../../engine/controller/timeline.ts';
import { soundLabel } from '../../../formats/sound/list.ts';
import { countLeading } from '../../../runtime/common/collections.ts';
import { count } from '../../../runtime/common/prose.ts';
import { ticksIn } from '../../../runtime/controller/player.ts';
import { cueName } from '../../../runtime/controller/vocabulary.ts';
import { useCan, useOfGraphs } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { clipLabel } from '../../scope/model.ts';
import { secondsAt, usePlayback } from '../../scope/playback.ts';
import { useSoundList } from '../../scope/sound-list.ts';
import { runCommand } from '../../views/commands/registry.ts';
import { ActionRef } from '../../views/pickers/references.tsx';
import { STAGE_GUEST } from '../../views/stage/OnStage.tsx';
import { ResetCameraButton } from '../../views/stage/ResetCameraButton.tsx';
import { Viewport } from '../../views/stage/Viewport.tsx';
import { AidButtons } from '../../views/stage/model/AidButtons.tsx';
import { ModelViewport } from '../../views/stage/model/ModelViewport.tsx';
import { playheadShot } from '../../views/stage/model/performance-shot.ts';
import { LookMenu } from './LookMenu.tsx';

const FLASH_TICKS = 8;

function Flashes({ timeline, tick }: { timeline: Timeline; tick: number }): ReactElement {
  const soundNames = useSoundList((list) => list.names);
  const before = (limit: number): number =>
    countLeading(timeline.events, (event) => ticksIn(event.at) <= limit);
  const recent = timeline.events.slice(before(tick - FLASH_TICKS), before(tick)).slice(-200);
  return (
    <div className="stage-flashes">
      {recent.map((event, index) => {
        if (event.kind === 'cue' || event.kind === 'marker')
          return (
            <span key={index} className="badge added">
              <Zap />
              {event.kind === 'cue' ? cueName(event.cue) : event.name}
            </span>
          );
        if (event.kind === 'sound')
          return (
            <span key={index} className="badge overridden">
              <Volume2 />
              {soundLabel(event.sound, soundNames)}
            </span>
          );
        return (
          event.kind === 'leg' &&
          !event.route.found && (
            <span key={index} className="badge error">
              no route: jump
            </span>
          )
        );
      })}
    </div>
  );
}

function NoFrames(): ReactElement {
  const { isLoading, faults } = useFrames();
  const needsSpecies = useOfGraphs((document) => lacksParent(document));
  if (isLoading) return <p className="empty">Loading frames…</p>;
  if (needsSpecies && !faults[0])
    return (
      <div className="empty">
        <p>A breed moves with its species’ frames, which are in the game’s own files.</p>
        <button className="button" onClick={() => runCommand('game.add')}>
          Find the game…
        </button>
      </div>
    );
  return (
    <div className="empty">
      {faults[0] ? (
        <p className="error-text">{faults[0]}</p>
      ) : (
        <p>
          An SCP holds no pictures. The graph and timeline play without them; to see the creature,
          locate its .bhd file.
        </p>
      )}
      <button className="button" onClick={() => runCommand('file.frames')}>
        Locate frames…
      </button>
    </div>
  );
}

export function StagePanel(): ReactElement {
  const hasModel = useCan('clips');
  const { frames, faults, bdtFaults } = useFrames();
  const performance = usePlayback((playback) => playback.performance);
  const tick = usePlayback((playback) => playback.tick);
  const view = useMemo(
    () => performance && frames && viewOfPerformance(performance, frames, tick),
    [performance, frames, tick],
  );
  const moment = performance && momentAt(performance.timeline, secondsAt(tick));

  return (
    <section className="panel" aria-label="Stage">
      <div className="panel-bar">
        <h2>Stage</h2>
        <span className="grow row stage-caption">
          {moment?.span && <ActionRef number={moment.span.play.action} link isBrief />}
          {moment?.span && (
            <span className="mono muted clip" data-testid="stage-frame">
              {moment.span.kind === 'clip'
                ? moment.span.blend
                  ? 'blend'
                  : `clip ${clipLabel(moment.span.clip)}`
                : `frame ${moment.frame}`}
            </span>
          )}
        </span>
        {frames && faults.length > 0 && (
          <span className="badge warning" title={faults.slice(0, 12).join('\n')}>
            {count(faults.length, 'BDT file')} unread
          </span>
        )}
        <ResetCameraButton />
      </div>
      <div id={STAGE_GUEST} className="stage-guest" />
      {hasModel ? (
        <ModelViewport label="The creature" shot={playheadShot}>
          {performance && <Flashes timeline={performance.timeline} tick={tick} />}
          <AidButtons />
        </ModelViewport>
      ) : frames ? (
        <Viewport label="The creature" view={view}>
          {performance && <Flashes timeline={performance.timeline} tick={tick} />}
          {moment && !view && (
            <p className="empty stage-note">
              Frame {moment.frame} is not among the loaded frames.{' '}
              {bdtFaults.get(animationAt(frames, moment.frame ?? -1)?.animation ?? -1)}
            </p>
          )}
          {view?.gaze?.lids.some(Boolean) && (
            <p
              className="viewport-caption guess"
              title="What the eyelids’ fudgers mean is inferred from how the game’s scripts use them"
            >
              eyelids inferred
            </p>
          )}
          <LookMenu />
        </Viewport>
      ) : (
        <NoFrames />
      )}
    </section>
  );
}
