import { useEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactElement } from 'react';
import { clamp } from '../../../runtime/common/collections.ts';

type Cell = readonly [row: number, column: number];

interface Props {
  costs: readonly (readonly number[])[];
  /** What the rows and the columns are frames of. */
  rowsOf: string;
  columnsOf: string;
  chosen: Cell;
  onPick: (cell: Cell) => void;
}

/** From the best fit to the worst. It runs from light to dark too, so that it reads without colour. */
const RAMP = [
  [253, 231, 130],
  [66, 185, 140],
  [48, 104, 150],
  [38, 26, 70],
] as const;
const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function colourAt(share: number): number[] {
  const place = clamp(share || 0, 0, 0.999) * (RAMP.length - 1);
  const [from = RAMP[0], to = from] = RAMP.slice(Math.floor(place));
  return [...from.map((part, index) => part + ((to[index] ?? part) - part) * (place % 1)), 255];
}

/** How well each frame of one clip fits each frame of another. Bright is good. */
export function HeatMap({
  costs,
  rowsOf,
  columnsOf,
  chosen: [row, column],
  onPick,
}: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [rows, columns] = [costs.length, costs[0]?.length ?? 1];
  useEffect(() => {
    const all = costs.flat();
    const [least, most] = [Math.min(...all), Math.max(...all.filter(Number.isFinite))];
    const pixels = Uint8ClampedArray.from(
      all.flatMap((cost) => colourAt((cost - least) / (most - least))),
    );
    canvas.current?.getContext('2d')?.putImageData(new ImageData(pixels, columns), 0, 0);
  }, [costs, columns]);
  const pick = (down: number, across: number): void =>
    onPick([clamp(Math.floor(down), 0, rows - 1), clamp(Math.floor(across), 0, columns - 1)]);
  function click({ nativeEvent, currentTarget }: MouseEvent): void {
    pick(
      (nativeEvent.offsetY / currentTarget.clientHeight) * rows,
      (nativeEvent.offsetX / currentTarget.clientWidth) * columns,
    );
  }
  function nudge(event: KeyboardEvent): void {
    const move = ARROWS[event.key];
    if (!move) return;
    event.preventDefault();
    event.stopPropagation();
    pick(row + move[0], column + move[1]);
  }
  return (
    <div className="heat-map">
      <span className="muted clip heat-rows">leave {rowsOf} →</span>
      <span className="muted clip heat-columns">enter {columnsOf} →</span>
      <div className="heat-cells">
        <canvas
          ref={canvas}
          width={columns}
          height={rows}
          role="application"
          tabIndex={0}
          title="Bright pairs of frames fit best. Click one to cut there."
          aria-label="How well each pair of frames fits: click one, or use the arrow keys"
          onClick={click}
          onKeyDown={nudge}
        />
        <i
          style={{
            top: `${(100 * (row + 0.5)) / rows}%`,
            left: `${(100 * (column + 0.5)) / columns}%`,
          }}
        />
      </div>
    </div>
  );
}
