import { memo, useEffect, useRef, type ReactElement } from 'react';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import type { FrameRange } from '../../../runtime/controller/steps.ts';
import { useLook } from '../../scope/look.ts';
import { useSize } from '../../ui/use-size.ts';
import { paintWhenSeen } from '../../views/poses/paint-queue.ts';
import { drawFilmFrame } from '../../views/stage/thumbnail.ts';

const CELL_WIDTH = 56;

const Still = memo(function Still({ frame }: { frame: number }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useLook();
  useEffect(() => {
    const { current } = canvas;
    return current ? paintWhenSeen(current, () => drawFilmFrame(current, frame)) : undefined;
  }, [frame, look]);
  return <canvas ref={canvas} aria-hidden width={CELL_WIDTH * 2} height={CELL_WIDTH * 1.5} />;
});

interface Props {
  range: FrameRange;
  frame: number;
  onPick: (frame: number) => void;
}

/** As many of the range's frames as fit, evenly spaced. */
export function Filmstrip({ range: [first, last], frame, onPick }: Props): ReactElement {
  const strip = useRef<HTMLDivElement>(null);
  const gaps = Math.min(Math.floor(useSize(strip).width / CELL_WIDTH) - 1, Math.abs(last - first));
  const step = (last - first) / (gaps || 1);
  const nearest = Math.round((frame - first) / (step || 1));
  return (
    <div className="filmstrip" ref={strip} role="group" aria-label="Filmstrip">
      {numbersBetween(0, gaps).map((cell) => {
        const shown = Math.round(first + cell * step);
        return (
          <button
            key={shown}
            aria-label={`Go to frame ${shown}`}
            title={`Frame ${shown}`}
            aria-pressed={cell === nearest}
            onClick={() => onPick(shown)}
          >
            <Still frame={shown} />
          </button>
        );
      })}
    </div>
  );
}
