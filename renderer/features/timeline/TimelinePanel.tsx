import {
  memo,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
} from 'react';
import { clamp, numbersBetween } from '../../../runtime/common/collections.ts';
import { FRAMES_PER_SECOND } from '../../../runtime/controller/player.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { useNames } from '../../scope/document.ts';
import { clipLabel } from '../../scope/model.ts';
import { lastTick, secondsAt, seek, usePlayback } from '../../scope/playback.ts';
import { select } from '../../scope/selection.ts';
import { useSoundList } from '../../scope/sound-list.ts';
import { useSize } from '../../ui/use-size.ts';
import './timeline.css';
import { dialogTracksOf, tracksOf, type Block, type Track } from './tracks.ts';

const GUTTER = 64;
const END_MARGIN = 24;
const TICK_WIDTH = { least: 4, most: 36 };
const RULER_STEPS = [1, 2, 5, 10, 20, 40, 100, 200];

interface Window {
  tickWidth: number;
  /** The ticks that are on screen or near it. */
  first: number;
  last: number;
}

function goTo({ start, selects }: Block): void {
  seek(start);
  select(selects);
}

/** Up and down go from action to action, as they go from cut to cut in a video editor. */
function goToActionByKey(event: KeyboardEvent, tracks: readonly Track[]): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const { tick } = usePlayback.getState();
  const [next] = tracks
    .toReversed()
    .flatMap(({ blocks }) => blocks)
    .filter(({ kind, start }) => (kind === 'action' || kind === 'hop') && (start - tick) * step > 0)
    .sort((one, other) => (one.start - other.start) * step);
  if (next) goTo(next);
}

const TrackRow = memo(function TrackRow({
  track,
  tickWidth,
  first,
  last,
}: Window & { track: Track }): ReactElement {
  return (
    <div className="track" data-track={track.title}>
      <span className="track-title">{track.title}</span>
      {track.blocks.map((block, index) => {
        const { kind, start, end, text, guess, hint } = block;
        return end < first || start > last ? null : (
          <button
            key={index}
            className={`block ${kind}`}
            tabIndex={-1}
            title={hint ?? [text, guess, kind === 'hop' && '(hop)'].filter(Boolean).join(' ')}
            style={{
              left: GUTTER + start * tickWidth,
              width: Math.max(3, (end - start) * tickWidth - 1),
            }}
            onClick={() => goTo(block)}
          >
            {text}
            {guess && <i> {guess}</i>}
          </button>
        );
      })}
    </div>
  );
});

function Playhead({
  tickWidth,
  keepInView,
}: {
  tickWidth: number;
  keepInView: (left: number) => void;
}): ReactElement {
  const left = usePlayback(({ tick }) => tick) * tickWidth;
  const onMove = useEffectEvent(keepInView);
  useEffect(() => onMove(left), [left]);
  return (
    <div
      className="playhead"
      style={{ transform: `translateX(${GUTTER + left}px)`, width: tickWidth }}
    />
  );
}

export function TimelinePanel(): ReactElement {
  const performance = usePlayback((playback) => playback.performance);
  const offset = usePlayback((playback) => playback.offset);
  const names = useNames();
  const soundNames = useSoundList((list) => list.names);
  const guesses = useDescriptions();
  const scroller = useRef<HTMLDivElement>(null);
  const { width } = useSize(scroller);
  const [page, setPage] = useState(0);
  /** Asking the element on each tick would make the browser lay out the whole page there and then. */
  const scrolled = useRef(0);
  const tracks = useMemo(
    () =>
      performance
        ? [
            ...dialogTracksOf(performance),
            ...tracksOf(
              performance.timeline,
              names,
              performance.joins,
              soundNames,
              clipLabel,
              guesses,
            ),
          ]
        : [],
    [performance, names, soundNames, guesses],
  );

  const ticks = lastTick(performance) + 1;
  const tickWidth = clamp((width - GUTTER - END_MARGIN) / ticks, TICK_WIDTH.least, TICK_WIDTH.most);
  const shown = {
    tickWidth,
    first: ((page - 1) * width) / tickWidth,
    last: ((page + 2) * width) / tickWidth,
  };
  const step = RULER_STEPS.find((candidate) => candidate * tickWidth >= 56) ?? FRAMES_PER_SECOND;
  const marks = numbersBetween(
    Math.max(0, Math.floor(shown.first / step)),
    Math.floor(Math.min(shown.last, ticks - 1) / step),
  );

  function keepInView(left: number): void {
    const room = width - GUTTER - END_MARGIN;
    const isInView = left >= scrolled.current && left <= scrolled.current + room;
    if (isInView || room <= 0 || !scroller.current) return;
    scroller.current.scrollLeft = left - END_MARGIN;
    scrolled.current = scroller.current.scrollLeft;
  }

  function scrub(event: PointerEvent): void {
    if (event.type === 'pointerdown') event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    seek(
      Math.floor(
        (event.clientX - event.currentTarget.getBoundingClientRect().left - GUTTER) / tickWidth,
      ),
    );
  }

  const isEmpty = !performance || performance.timeline.events.length === 0;
  return (
    <>
      {performance?.timeline.cut && <p className="banner">{performance.timeline.cut.message}</p>}
      <div
        className="scroll"
        ref={scroller}
        tabIndex={0}
        role="group"
        aria-label="Timeline"
        onKeyDown={(event) => goToActionByKey(event, tracks)}
        onScroll={(event) => {
          scrolled.current = event.currentTarget.scrollLeft;
          setPage(Math.floor(scrolled.current / width));
        }}
      >
        {isEmpty ? (
          <p className="empty">Choose an action to push, or click two states in the graph.</p>
        ) : (
          <div className="timeline" style={{ width: GUTTER + ticks * tickWidth + END_MARGIN }}>
            <div
              className="track ruler"
              data-testid="ruler"
              onPointerDown={scrub}
              onPointerMove={scrub}
            >
              <span className="track-title" />
              {marks.map((mark) => (
                <span
                  key={mark}
                  className="ruler-mark"
                  style={{ left: GUTTER + mark * step * tickWidth }}
                >
                  {secondsAt(offset + mark * step)} s
                </span>
              ))}
            </div>
            {tracks.map((track) => (
              <TrackRow key={track.title} track={track} {...shown} />
            ))}
            <Playhead tickWidth={tickWidth} keepInView={keepInView} />
          </div>
        )}
      </div>
    </>
  );
}
