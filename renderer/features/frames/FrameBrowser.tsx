import { Pause, Play } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { animationAt, frameCount, type FrameSet } from '../../../engine/ballz/frames.ts';
import { ballzRig } from '../../../engine/ballz/pose.ts';
import { viewOfFrame } from '../../../engine/ballz/view.ts';
import { renameFrames } from '../../../engine/controller/edits/labels.ts';
import { framesShownBy } from '../../../engine/controller/references.ts';
import { printStep } from '../../../formats/script/print-script.ts';
import type { FrameRange } from '../../../runtime/controller/steps.ts';
import { useActiveEditor } from '../../scope/active-editor.ts';
import { useBrowsed } from '../../scope/browsed.ts';
import { edit, useController, useNames } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { Abridged } from '../../ui/Abridged.tsx';
import { CommitInput, NumberInput } from '../../ui/CommitInput.tsx';
import { Field } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { runCommand } from '../../views/commands/registry.ts';
import { RangeFields, RangePicker } from '../../views/pickers/RangeFields.tsx';
import { ActionRef } from '../../views/pickers/references.tsx';
import { Viewport } from '../../views/stage/Viewport.tsx';
import { useRangeFrame } from '../../views/stage/use-local-tick.ts';
import { showAddMotion } from './AddMotion.tsx';
import { Filmstrip } from './Filmstrip.tsx';
import { UnusedFrames } from './UnusedFrames.tsx';
import './frames.css';

const MOST_USERS = 8;

function FrameUsers({ frames, frame }: { frames: FrameSet; frame: number }): ReactElement {
  const { actions } = useController();
  // The frame changes twenty times a second while a range plays, and these do not.
  const shown = useMemo(() => {
    const rig = ballzRig(frames);
    return actions.map((action) => ({ id: action.id, runs: framesShownBy(action, rig) }));
  }, [actions, frames]);
  const users = shown.filter(({ runs }) =>
    runs.some(([first, last]) => first <= frame && frame <= last),
  );
  return (
    <div
      className="row wrap frame-users"
      role="group"
      aria-label={`Actions that show frame ${frame}`}
    >
      <Abridged most={MOST_USERS}>
        {users.map(({ id }) => (
          <ActionRef key={id} number={id} link />
        ))}
      </Abridged>
      {users.length === 0 && <span className="badge added">no action</span>}
    </div>
  );
}

function Browser({ frames, opening }: { frames: FrameSet; opening: FrameRange }): ReactElement {
  const names = useNames();
  const insertLine = useActiveEditor((editor) => editor.insertLine);
  const [scrubbed, setScrubbed] = useState(opening[0]);
  const [range, setRange] = useState(opening);
  const [isPlaying, setPlaying] = useState(false);
  const looped = useRangeFrame(range, isPlaying);
  const frame = isPlaying ? looped : scrubbed;
  const last = frameCount(frames) - 1;
  const clip = names.clipOf(range) ?? '';
  const step = printStep({ kind: 'frames', first: range[0], last: range[1] }, names);

  /** Scrubbing into another animation selects that animation, as a range cannot span two. */
  function scrub(next: number): void {
    const animation = animationAt(frames, next);
    if (animation && animation.animation !== animationAt(frames, range[0])?.animation)
      setRange([animation.first, animation.last]);
    setScrubbed(next);
    setPlaying(false);
  }

  function play(picked: FrameRange): void {
    setRange(picked);
    setScrubbed(picked[0]);
    setPlaying(true);
  }

  return (
    <div className="dock-columns">
      <div className="dock-column frame-view">
        <Viewport label={`Frame ${frame}`} view={viewOfFrame(frames, frame)} />
      </div>
      <div className="scroll stack frame-controls">
        <Filmstrip range={range} frame={frame} onPick={scrub} />
        <Field label="Frame">
          <input
            type="range"
            className="grow"
            aria-label="Scrub all frames"
            min={0}
            max={last}
            value={frame}
            onChange={(event) => scrub(Number(event.target.value))}
          />
          <NumberInput label="Frame" value={frame} max={last} onCommit={scrub} />
        </Field>
        <Field as="div" label="Range">
          <div className="row wrap">
            <RangePicker range={range} onChange={play} />
            <RangeFields label="Range" range={range} onChange={setRange} />
            <IconButton
              icon={isPlaying ? Pause : Play}
              label={isPlaying ? 'Pause the range' : 'Play the range'}
              onClick={() => {
                setScrubbed(frame);
                setPlaying(!isPlaying);
              }}
            />
            <button className="button" onClick={() => setRange([frame, range[1]])}>
              Start here
            </button>
            <button className="button" onClick={() => setRange([range[0], frame])}>
              End here
            </button>
          </div>
        </Field>
        <Field label="Name">
          <CommitInput
            className="grow"
            aria-label="Clip name"
            placeholder="Name this range, to write “clip name” in scripts"
            value={clip}
            onCommit={(name) =>
              edit('Name clip', (document) => renameFrames(document, range, name))
            }
          />
          <button
            className="button primary"
            disabled={!insertLine}
            onClick={() => insertLine?.(step)}
          >
            Insert into script
          </button>
          <button className="button" onClick={() => void showAddMotion(range)}>
            Add as motion…
          </button>
        </Field>
        <Field label="">
          <span className="mono muted clip">
            {insertLine ? step : 'Select an action to insert into its script.'}
          </span>
        </Field>
        {/* Last, so that no button moves when it takes more lines. */}
        <Field as="div" label="Shown by">
          <FrameUsers frames={frames} frame={frame} />
        </Field>
      </div>
      <UnusedFrames frames={frames} current={range} onPick={play} />
    </div>
  );
}

export function FrameBrowser(): ReactElement {
  const { frames, path } = useFrames();
  const asked = useBrowsed((browsed) => browsed.range);
  if (frames) {
    const opening =
      asked && animationAt(frames, asked[0])
        ? asked
        : ([0, animationAt(frames, 0)?.last ?? 0] as const);
    return <Browser key={`${path} ${opening.join()}`} frames={frames} opening={opening} />;
  }
  return (
    <div className="empty">
      <p>Browsing frames needs the creature’s .bhd and .bdt files.</p>
      <button className="button" onClick={() => runCommand('file.frames')}>
        Locate frames…
      </button>
    </div>
  );
}
