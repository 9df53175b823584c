import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactElement } from 'react';
import { blendWeights, type Blend } from '../../../runtime/clips/blend.ts';
import { clamp, sameItems } from '../../../runtime/common/collections.ts';
import { clipLabel } from '../../scope/model.ts';
import { DIRECTIONS } from '../../ui/directions.ts';
import { useSize } from '../../ui/use-size.ts';

const MARGIN = { x: 58, y: 20 };
/** An arrow key moves the point by this share of the map. */
const NUDGE = 0.04;

interface Props {
  blend: Blend;
  place: readonly number[];
  /** `isDone` is false while a drag goes on. */
  onPlace: (place: number[], isDone: boolean) => void;
  onMovePoint: (index: number, at: number[]) => void;
}

/** A blend's clips on a line or a plane, each as large as its weight, and the point that the inputs are at. */
export function BlendMap({
  blend: { inputs, points },
  place,
  onPlace,
  onMovePoint,
}: Props): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const [held, setHeld] = useState<{ index: number; at: number[] } | null>(null);
  const isFlat = inputs.length > 1;
  const ranges = inputs.map((_, axis) => {
    const values = [0, ...points.map(({ at }) => at[axis] ?? 0)];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    // There is room past the last clip, where it only plays faster.
    return { low: low * 1.15, span: (high - low) * 1.15 || 1 };
  });
  const [across, down] = [width - 2 * MARGIN.x, height - 2 * MARGIN.y];
  const shareOf = (at: readonly number[], axis: number): number =>
    clamp(((at[axis] ?? 0) - (ranges[axis]?.low ?? 0)) / (ranges[axis]?.span ?? 1), 0, 1);
  const onScreen = (at: readonly number[]): string =>
    `translate(${MARGIN.x + across * shareOf(at, 0)} ${isFlat ? MARGIN.y + down * (1 - shareOf(at, 1)) : height / 2})`;
  function placeAt(shares: readonly number[]): number[] {
    return ranges.map(({ low, span }, axis) => {
      const value = low + span * clamp(shares[axis] ?? 0, 0, 1);
      // Near an axis it snaps to it, since only there is a walk exactly straight.
      return Math.abs(value) < 0.02 * span
        ? 0
        : Number(value.toFixed(Math.max(0, 2 - Math.floor(Math.log10(span)))));
    });
  }
  function drag(event: PointerEvent<SVGSVGElement>): void {
    const map = event.currentTarget;
    const { left, top } = map.getBoundingClientRect();
    const at = placeAt([
      (event.clientX - left - MARGIN.x) / across,
      1 - (event.clientY - top - MARGIN.y) / down,
    ]);
    if (event.type === 'pointerdown') map.setPointerCapture(event.pointerId);
    if (!map.hasPointerCapture(event.pointerId)) return;
    const grabbed =
      event.type === 'pointerdown' &&
      (event.target as Element).closest('[data-point]')?.getAttribute('data-point');
    if (grabbed)
      return setHeld({ index: Number(grabbed), at: [...(points[Number(grabbed)]?.at ?? [])] });
    if (!held) return onPlace(at, event.type === 'pointerup');
    if (event.type !== 'pointerup') return setHeld({ ...held, at });
    setHeld(null);
    // A click on a clip plays it alone.
    if (sameItems(held.at, points[held.index]?.at ?? [])) onPlace(held.at, true);
    else onMovePoint(held.index, held.at);
  }
  function nudge(event: KeyboardEvent): void {
    const step = DIRECTIONS[event.key];
    if (!step) return;
    event.preventDefault();
    onPlace(
      placeAt([shareOf(place, 0) + NUDGE * step[0], shareOf(place, 1) - NUDGE * step[1]]),
      true,
    );
  }
  /** On a line, neighbours take turns above and below it, since an idle and a slow walk lie close. */
  function labelHeight(at: readonly number[], index: number): number {
    if (!isFlat) return index % 2 === 0 ? -14 : 24;
    return at[0] === 0 ? (at[1] === 0 ? 14 : 4) : -12;
  }
  const weights = blendWeights(points, place);
  const origin = inputs.map(() => 0);
  return (
    <div className="blend-map" ref={box}>
      <svg
        role="application"
        tabIndex={0}
        aria-label={`The blend’s ${inputs.join(' and ')}: drag the point, or use the arrow keys`}
        onPointerDown={drag}
        onPointerMove={drag}
        onPointerUp={drag}
        onKeyDown={nudge}
      >
        <path
          className="blend-axis"
          transform={onScreen(origin)}
          d={`M${-width} 0H${width}${isFlat ? `M0 ${-height}V${height}` : ''}`}
        />
        {points.map(({ clip, at }, index) => (
          <g
            key={index}
            data-point={index}
            transform={onScreen(held?.index === index ? held.at : at)}
          >
            <circle className="blend-weight" r={18 * Math.sqrt(weights[index] ?? 0)} />
            <circle className="blend-clip" r={5} />
            <text
              x={isFlat && at[0] === 0 ? 12 : 0}
              y={labelHeight(at, index)}
              textAnchor={isFlat && at[0] === 0 ? 'start' : 'middle'}
            >
              {clipLabel(clip)}
            </text>
          </g>
        ))}
        <circle
          className="blend-handle"
          data-testid="blend-handle"
          r={7}
          transform={onScreen(place)}
        />
      </svg>
    </div>
  );
}
