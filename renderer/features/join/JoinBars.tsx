import { useRef, useState, type PointerEvent, type ReactElement } from 'react';
import { footfallsOf } from '../../../engine/clips/frame-pairs.ts';
import type { JoinTrial } from '../../../engine/clips/measure-join.ts';
import type { Playing } from '../../../engine/clips/motion.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { clamp, numbersBetween } from '../../../runtime/common/collections.ts';
import { clipLabel } from '../../scope/model.ts';
import { useSize } from '../../ui/use-size.ts';

const [MARGIN, TOP, BAR, GAP] = [10, 18, 21, 3];

export type Grip = 'exit' | 'entry' | 'fade';

interface Props {
  set: ClipSet;
  trial: JoinTrial;
  movable: readonly Grip[];
  /** `gesture` is the same all through one drag. */
  onMove: (grip: Grip, seconds: number, gesture: number) => void;
}

/** The two clips on one time axis, whose 0 is the start of the old clip's pass. */
export function JoinBars({ set, trial, movable, onMove }: Props): ReactElement {
  const {
    left,
    entered,
    measure: { fade },
  } = trial;
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const [drag, setDrag] = useState<{
    grip: Grip;
    x: number;
    value: number;
    gesture: number;
    axis: readonly [number, number];
  } | null>(null);
  const offset = left.time - entered.time;
  // The axis holds still during a drag, or the bar would run from the pointer.
  const axis =
    drag?.axis ??
    ([
      Math.min(0, offset),
      Math.max(left.clip.seconds, offset + entered.clip.seconds, left.time + fade) + 0.1,
    ] as const);
  const scale = Math.max(1, width - 2 * MARGIN) / (axis[1] - axis[0]);
  const xOf = (time: number): number => MARGIN + (time - axis[0]) * scale;
  const values = { exit: left.time, entry: entered.time, fade };
  const grabbing = (grip: Grip): object =>
    movable.includes(grip)
      ? {
          'data-grip': grip,
          onPointerDown(event: PointerEvent<SVGElement>) {
            event.currentTarget.ownerSVGElement?.setPointerCapture(event.pointerId);
            setDrag({
              grip,
              x: event.clientX,
              value: values[grip],
              gesture: event.timeStamp,
              axis,
            });
          },
        }
      : {};
  function move({ clientX }: PointerEvent): void {
    if (!drag) return;
    const moved = ((clientX - drag.x) / scale) * (drag.grip === 'entry' ? -1 : 1);
    const most = { exit: left.clip.seconds, entry: entered.clip.seconds, fade: LONGEST_FADE }[
      drag.grip
    ];
    onMove(drag.grip, Number(clamp(drag.value + moved, 0, most).toFixed(2)), drag.gesture);
  }
  function bar({ clip, loops }: Playing, start: number, y: number, kind: string): ReactElement {
    const passes =
      loops && clip.seconds > 0 ? clamp(Math.ceil((axis[1] - start) / clip.seconds), 1, 20) : 1;
    return (
      <g className={kind} {...(kind === 'is-new' && grabbing('entry'))}>
        {numbersBetween(0, passes - 1).map((pass) => (
          <g
            key={pass}
            opacity={pass > 0 ? 0.45 : 1}
            transform={`translate(${xOf(start + pass * clip.seconds)} ${y})`}
          >
            <rect
              className="join-bar"
              width={Math.max(2, clip.seconds * scale - 1)}
              height={BAR}
              rx={4}
            />
            {footfallsOf(set, clip).map((time) => (
              <circle key={time} className="join-foot" cx={time * scale} cy={BAR - 6} r={3}>
                <title>A foot comes down</title>
              </circle>
            ))}
            {clip.events.map(({ name, time }, index) => (
              <path
                key={index}
                className="join-event"
                d={`M${time * scale} ${BAR - 11}l5 5-5 5-5-5z`}
              >
                <title>{name}</title>
              </path>
            ))}
            {pass === 0 && (
              <text x={7} y={15}>
                {clipLabel(clip.key)}
              </text>
            )}
          </g>
        ))}
      </g>
    );
  }
  const [from, to, bottom] = [xOf(left.time), xOf(left.time + fade), TOP + 2 * BAR + GAP];
  return (
    <div className="join-bars" ref={box}>
      <svg
        role="img"
        aria-label="The two clips and their overlap"
        onPointerMove={move}
        onLostPointerCapture={() => setDrag(null)}
      >
        {bar(left, 0, TOP, 'is-old')}
        {bar(entered, offset, TOP + BAR + GAP, 'is-new')}
        <rect
          className="join-overlap"
          x={from}
          y={TOP - 4}
          width={to - from}
          height={bottom - TOP + 8}
        />
        <g {...grabbing('exit')}>
          <path className="join-grip" d={`M${from} ${TOP - 16}V${bottom + 4}`} />
          <rect className="join-reach" x={from - 6} y={0} width={12} height={TOP + BAR} />
          <text
            x={from + (from > 110 ? -6 : 6)}
            y={TOP - 8}
            textAnchor={from > 110 ? 'end' : 'start'}
          >
            leaves at {left.time.toFixed(2)} s
          </text>
        </g>
        <g {...grabbing('fade')}>
          <path className="join-grip" d={`M${to} ${TOP - 4}V${bottom + 16}`} />
          <rect
            className="join-reach"
            x={to - 6}
            y={TOP + BAR}
            width={12}
            height={BAR + GAP + 18}
          />
          <text x={Math.max(0, Math.min(to + 6, width - 170))} y={bottom + 16}>
            enters at {entered.time.toFixed(2)} s, over {fade} s
          </text>
        </g>
      </svg>
    </div>
  );
}

export const LONGEST_FADE = 60;
