import { ChevronLeft, ChevronRight, Pause, Play, Repeat, SkipBack } from 'lucide-react';
import type { ReactElement } from 'react';
import { FRAMES_PER_SECOND } from '../../runtime/controller/player.ts';
import { frameRate } from '../features/clips/events.ts';
import { MuteButton } from '../features/sound/MuteButton.tsx';
import { useBench, useBenchClip } from '../scope/bench.ts';
import { describeTick, lastTick, secondsAt, usePlayback } from '../scope/playback.ts';
import { useView } from '../scope/view.ts';
import { Select } from '../ui/Select.tsx';
import { CommandButton } from '../views/commands/CommandButton.tsx';

const SPEEDS = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4, 16];

function BenchClock(): ReactElement {
  const seconds = useBenchClip()?.seconds ?? 0;
  const text = useBench(({ time, isMixing }) =>
    isMixing
      ? ''
      : `frame ${Math.round(time * frameRate())} · ${time.toFixed(2)} / ${seconds.toFixed(2)} s`,
  );
  return (
    <span className="mono muted clock" data-testid="clock">
      {text}
    </span>
  );
}

function Clock(): ReactElement {
  const text = usePlayback(({ tick, performance, director, offset }) =>
    director
      ? describeTick(offset + tick)
      : `${secondsAt(tick).toFixed(2)} / ${secondsAt(lastTick(performance) + 1).toFixed(2)} s`,
  );
  return (
    <span className="mono muted clock" data-testid="clock">
      {text}
    </span>
  );
}

export function Transport(): ReactElement {
  const isOnBench = useView(({ workspace }) => workspace === 'clips');
  const isPlaying = usePlayback((playback) => playback.isPlaying);
  const loops = usePlayback((playback) => playback.loops);
  const speed = usePlayback((playback) => playback.speed);
  return (
    <div className="row transport">
      {isOnBench ? <BenchClock /> : <Clock />}
      <span className="row stepping">
        <CommandButton id="preview.start" icon={SkipBack} />
        <CommandButton id="preview.back" icon={ChevronLeft} />
        <CommandButton id="preview.forward" icon={ChevronRight} />
      </span>
      <CommandButton id="preview.play" icon={isPlaying ? Pause : Play} />
      <CommandButton id="preview.loop" icon={Repeat} pressed={loops} />
      <MuteButton />
      <Select
        label="Speed"
        title={isOnBench ? undefined : `1× is ${FRAMES_PER_SECOND} frames a second`}
        value={speed}
        options={SPEEDS}
        textOf={(option) => `${option}×`}
        onChange={(next) => usePlayback.setState({ speed: next })}
      />
    </div>
  );
}
