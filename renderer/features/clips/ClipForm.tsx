import { Crop, Lock, Pause, Plus, Rewind, Scissors, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { roleOf } from '../../../engine/build/roles.ts';
import { addEvents, setClosed, setLoop, setSeconds } from '../../../engine/clips/edits.ts';
import { snapToFrame } from '../../../engine/clips/frames.ts';
import { SAME_POSE, loopMismatch } from '../../../engine/clips/mismatch.ts';
import { strideOf } from '../../../engine/clips/strides.ts';
import { referencesOf } from '../../../engine/controller/references.ts';
import {
  describeSeconds,
  type Clip,
  type ClipSet,
  type Marker,
} from '../../../runtime/clips/clip-set.ts';
import { count } from '../../../runtime/common/prose.ts';
import { useAnalysis } from '../../scope/analysis.ts';
import { useBench, useBenchClip } from '../../scope/bench.ts';
import { edit, useController } from '../../scope/document.ts';
import { clipLabel, currentClips } from '../../scope/model.ts';
import { notify } from '../../scope/notices.ts';
import { CommitInput, NumberInput } from '../../ui/CommitInput.tsx';
import { Check, Field } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { ClipPicker } from '../../views/pickers/ClipPicker.tsx';
import { Refs } from '../../views/pickers/references.tsx';
import { MadeClipFields } from './MadeClipFields.tsx';
import { deleteEvent, editEvent, frameRate } from './events.ts';

function EventRow({ clip, marker }: { clip: Clip; marker: Marker }): ReactElement {
  const { name, time, index } = marker;
  const isSelected = useBench(({ event }) => event === index);
  if (index === null) {
    return (
      <div
        className="row event-row muted"
        title="This event is in the model file’s extras, so it cannot be changed here."
      >
        <span className="grow clip">{name}</span>
        <span className="mono">{describeSeconds(time)}</span>
        <span className="icon-button">
          <Lock aria-label="read-only" />
        </span>
      </div>
    );
  }
  return (
    <div
      className={`row event-row${isSelected ? ' is-selected' : ''}`}
      onFocus={() => useBench.setState({ event: index })}
    >
      <CommitInput
        id={`event-name-${index}`}
        className="grow"
        aria-label="Event name"
        list="event-names"
        value={name}
        onCommit={(next) => editEvent(clip, marker, { name: next })}
      />
      <NumberInput
        label={`Time of ${name}`}
        value={time}
        step={0.05}
        onCommit={(next) => editEvent(clip, marker, { time: next })}
      />
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => deleteEvent(marker)} />
    </div>
  );
}

function CopyEvents({ set, clip }: { set: ClipSet; clip: Clip }): ReactElement {
  const [stretches, setStretches] = useState(true);
  const selected = useBench(({ event }) =>
    clip.events.find(({ index }) => event !== null && index === event),
  );
  function copy(key: string | null, markers: readonly Marker[]): void {
    const target = set.find(key ?? '');
    if (!target) return;
    const ratio = target.seconds / clip.seconds || 1;
    const events = markers.map(({ name, time }) => ({
      name,
      time: stretches && ratio !== 1 ? snapToFrame(time * ratio, target, frameRate()) : time,
    }));
    if (!edit('Copy events', (document) => addEvents(document, target, events))) return;
    const added = (currentClips()?.find(target.key)?.events.length ?? 0) - target.events.length;
    notify(
      added > 0
        ? `Copied ${count(added, 'event')} to ${target.key}.`
        : `Nothing was copied: ${target.key} has ${events.length > 1 ? 'those events' : 'that event'} already.`,
    );
  }
  return (
    <>
      <div className="row">
        <ClipPicker label="Copy all events to" onPick={(key) => copy(key, clip.events)}>
          Copy all to…
        </ClipPicker>
        {selected && (
          <ClipPicker label="Copy this event to" onPick={(key) => copy(key, [selected])}>
            Copy {selected.name} to…
          </ClipPicker>
        )}
      </div>
      <Check
        label="Stretch the times to that clip’s length"
        checked={stretches}
        onChange={setStretches}
      />
    </>
  );
}

export function ClipForm({ set }: { set: ClipSet }): ReactElement {
  const clip = useBenchClip();
  const problems = useAnalysis((analysis) => analysis.problems);
  const { actions } = useController();
  if (!clip) return <p className="empty">No clip is selected.</p>;
  const { key, seconds, loop, events, animation } = clip;
  const isOverridden = set.settings.entries.some(
    (entry) => entry.name === key && entry.seconds !== undefined,
  );
  const made = animation.isMade && set.settings.madeClips?.find(({ name }) => name === key);
  const stride = loop && roleOf(set, clip) === 'gait' ? strideOf(set, clip) : undefined;
  const players = actions.filter((action) => referencesOf(action).clips.has(key));
  const changeSeconds = (next?: number): boolean =>
    edit('Set seconds', (document) => setSeconds(document, key, next));
  return (
    <>
      {/* With the key, typing cannot run on into another clip's field when a reload removes this clip. */}
      <Section key={key}>
        {made ? (
          <MadeClipFields set={set} made={made} />
        ) : (
          <Field label="Name">
            <strong className="clip" title={key}>
              {clipLabel(key)}
            </strong>
          </Field>
        )}
        <Field label="Seconds">
          <NumberInput
            label="Seconds"
            value={Number(seconds.toFixed(4))}
            step={0.05}
            onCommit={changeSeconds}
          />
          {isOverridden ? (
            <button className="link clip" onClick={() => changeSeconds()}>
              Back to its keys’ {describeSeconds(animation.seconds)}
            </button>
          ) : (
            <span className="muted">as keyed</span>
          )}
        </Field>
        <Field label="Playback">
          <Check
            label="Loop"
            checked={loop}
            onChange={(next) => edit('Set loop', (document) => setLoop(document, key, next))}
          />
          {(clip.animation.isClosed ?? (loop && loopMismatch(set, clip).worst > SAME_POSE)) && (
            <Check
              label="Close this loop"
              hint="Spreads the gap from its last pose to its first over its last frames"
              checked={clip.animation.isClosed ?? false}
              onChange={(isOn) => edit('Close loop', (document) => setClosed(document, key, isOn))}
            />
          )}
        </Field>
        {stride !== undefined && (
          <Field label="Stride">
            <span className="muted">
              {stride
                ? `${stride.speed} units a second over the ground`
                : 'No feet on the ground to measure'}
            </span>
          </Field>
        )}
        <div className="row wrap">
          <CommandButton id="clips.split" icon={Scissors} text="Split…" />
          <CommandButton id="clips.trim" icon={Crop} text="Trim" />
          <CommandButton id="clips.reverse" icon={Rewind} text="Reverse" />
          <CommandButton id="clips.hold" icon={Pause} text="Hold pose" />
        </div>
        {problems?.map(
          ({ place, message }) =>
            place.clip === key && (
              <p key={message} className="warning-text">
                {message}
              </p>
            ),
        )}
      </Section>
      <Section
        title={count(events.length, 'event')}
        tools={<CommandButton id="clips.addEvent" icon={Plus} />}
      >
        {events.map((marker) => (
          <EventRow
            key={`${key} ${marker.index ?? `${marker.time} ${marker.name}`}`}
            clip={clip}
            marker={marker}
          />
        ))}
        <datalist id="event-names">
          {set.eventNames.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {events.length > 0 ? (
          <CopyEvents set={set} clip={clip} />
        ) : (
          <p className="muted">An event tells a mod when a foot lands or a bite connects.</p>
        )}
      </Section>
      {players.length > 0 && (
        <Section title="Played by">
          <Refs kind="actions" numbers={players.map(({ id }) => id)} />
        </Section>
      )}
    </>
  );
}
