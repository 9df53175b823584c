import { Footprints, Lock, Plus } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactElement } from 'react';
import { roundedTime, snapToFrame } from '../../../engine/clips/frames.ts';
import {
  END_TOLERANCE,
  describeSeconds,
  type Clip,
  type Marker,
} from '../../../runtime/clips/clip-set.ts';
import { clamp, numbersBetween } from '../../../runtime/common/collections.ts';
import { seekBench, useBench, useBenchClip } from '../../scope/bench.ts';
import { clipLabel } from '../../scope/model.ts';
import { useSize } from '../../ui/use-size.ts';
import '../../views/clips/clips.css';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { addEvent, editEvent, frameRate, renameEvent } from './events.ts';

const MARGIN = { left: 18, right: 90 };
const LANE_HEIGHT = 26;
const LABEL_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 1e6];
const DRAG_PIXELS = 3;

interface Scale {
  xOf: (time: number) => number;
  timeAt(event: { clientX: number }): number;
}

/** Puts each marker on the first lane where its label has room. */
function lanesOf(markers: readonly Marker[], { xOf }: Scale): Map<Marker, number> {
  const ends: number[] = [];
  return new Map(
    markers.map((marker) => {
      const free = ends.findIndex((end) => end <= xOf(marker.time));
      const lane = free < 0 ? ends.length : free;
      ends[lane] = xOf(marker.time) + 34 + 6.8 * marker.name.length;
      return [marker, lane];
    }),
  );
}

function MarkerButton({
  clip,
  marker,
  lane,
  scale,
}: {
  clip: Clip;
  marker: Marker;
  lane: number;
  scale: Scale;
}): ReactElement {
  const { name, time, index } = marker;
  const [dragged, setDragged] = useState<number | null>(null);
  const grab = useRef({ x: 0, offset: 0 });
  const isSelected = useBench(({ event }) => index !== null && event === index);
  const isFiring = useBench(({ flashes }) =>
    flashes.some((flash) => flash.name === name && flash.time === time),
  );
  const isOutside = time < 0 || time > clip.seconds + END_TOLERANCE;

  function drag(event: PointerEvent): void {
    const hasBegun = dragged !== null || Math.abs(event.clientX - grab.current.x) >= DRAG_PIXELS;
    if (index === null || !event.currentTarget.hasPointerCapture(event.pointerId) || !hasBegun)
      return;
    const at = clamp(scale.timeAt(event) - grab.current.offset, 0, clip.seconds);
    const next = event.altKey ? roundedTime(at) : snapToFrame(at, clip, frameRate());
    setDragged(next);
    seekBench(next);
  }

  function nudge(event: KeyboardEvent): void {
    const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!frames) return;
    event.preventDefault();
    editEvent(clip, marker, { time: snapToFrame(time + frames / frameRate(), clip, frameRate()) });
  }

  return (
    <button
      className={`row event-marker${isFiring ? ' is-firing' : ''}${isOutside ? ' is-outside' : ''}${index === null ? ' is-locked' : ''}`}
      style={{ left: scale.xOf(dragged ?? time), top: 30 + lane * LANE_HEIGHT }}
      aria-pressed={isSelected}
      data-event={name}
      title={`${name} at ${describeSeconds(time)}${index === null ? '. It is in the model file, so it cannot be changed here.' : ''}`}
      onFocus={() => useBench.setState({ event: index })}
      onPointerDown={(event) => {
        grab.current = { x: event.clientX, offset: scale.timeAt(event) - time };
        event.currentTarget.setPointerCapture(event.pointerId);
        useBench.setState({ event: index });
        seekBench(time);
      }}
      onPointerMove={drag}
      onLostPointerCapture={() => {
        if (dragged !== null && dragged !== time) editEvent(clip, marker, { time: dragged });
        setDragged(null);
      }}
      onDoubleClick={(event) => {
        event.stopPropagation();
        renameEvent();
      }}
      onKeyDown={nudge}
    >
      {index === null && <Lock aria-label="read-only" />}
      {name}
    </button>
  );
}

function Playhead({ scale }: { scale: Scale }): ReactElement {
  const x = scale.xOf(useBench((bench) => bench.time));
  return <div className="playhead" style={{ transform: `translateX(${x}px)` }} />;
}

function Strip({ clip }: { clip: Clip }): ReactElement {
  const strip = useRef<HTMLDivElement>(null);
  const { width } = useSize(strip);
  const rate = frameRate();
  const length = Math.max(clip.seconds, clip.events.at(-1)?.time ?? 0, 1 / rate);
  const perSecond = Math.max(1, width - MARGIN.left - MARGIN.right) / length;
  const scale: Scale = {
    xOf: (time) => MARGIN.left + Math.max(0, time) * perSecond,
    timeAt: ({ clientX }) =>
      (clientX - (strip.current?.getBoundingClientRect().left ?? 0) - MARGIN.left) / perSecond,
  };
  const step = LABEL_STEPS.find((frames) => (frames * perSecond) / rate >= 40) ?? length * rate;
  const cell = (perSecond / rate) * (perSecond / rate >= 6 ? 1 : step);
  const lanes = lanesOf(clip.events, scale);

  function scrub(event: PointerEvent): void {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId))
      seekBench(snapToFrame(scale.timeAt(event), clip, rate));
  }

  return (
    <div
      className="event-strip"
      ref={strip}
      data-testid="event-strip"
      style={{ minHeight: 62 + Math.max(0, ...lanes.values()) * LANE_HEIGHT }}
      onDoubleClick={(event) => addEvent(scale.timeAt(event))}
    >
      <div
        className="event-ground"
        onPointerDown={scrub}
        onPointerMove={scrub}
        onClick={() => useBench.setState({ event: null })}
      >
        <div className="ruler">
          {numbersBetween(0, Math.floor((length * rate) / step + 1e-3)).map((mark) => (
            <span
              key={mark}
              className="ruler-mark"
              style={{ left: scale.xOf((mark * step) / rate) }}
            >
              {mark * step}
            </span>
          ))}
        </div>
        <div
          className="event-frames"
          style={{
            left: MARGIN.left,
            width: clip.seconds * perSecond,
            backgroundSize: `${cell}px`,
          }}
        />
        {clip.events.length === 0 && (
          <p className="empty">Double-click to add an event, or press E at the playhead.</p>
        )}
      </div>
      {/* In the sidecar's order, so that a marker keeps the focus as it passes another. */}
      {clip.events
        .toSorted((one, other) => (one.index ?? -1) - (other.index ?? -1))
        .map((marker) => (
          <MarkerButton
            key={marker.index ?? `${marker.time} ${marker.name}`}
            {...{ clip, marker, scale }}
            lane={lanes.get(marker) ?? 0}
          />
        ))}
      <Playhead scale={scale} />
    </div>
  );
}

export function EventTimeline(): ReactElement {
  const clip = useBenchClip();
  if (!clip)
    return (
      <p className="empty">This model has no clips. In Blender’s glTF export, tick Animation.</p>
    );
  return (
    <>
      <div className="row event-bar">
        <strong className="clip">{clipLabel(clip.key)}</strong>
        <span className="grow muted clip">
          {describeSeconds(clip.seconds)} · frames at {frameRate()} a second · hold Alt to drag
          between frames
        </span>
        <CommandButton id="clips.addEvent" icon={Plus} text="Add event" />
        <CommandButton id="clips.footsteps" icon={Footprints} text="Suggest footsteps" />
      </div>
      <div className="scroll">
        <Strip key={clip.key} clip={clip} />
      </div>
    </>
  );
}
