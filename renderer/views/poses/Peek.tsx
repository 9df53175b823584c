import { useEffect, useRef, useState, type ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { clamp } from '../../../runtime/common/collections.ts';
import { useFrames } from '../../scope/frames.ts';
import { ActionPeek, StatePeek } from './peek-views.tsx';
import './poses.css';

/** Long enough that a pointer on its way elsewhere opens nothing. */
const DELAY_MILLISECONDS = 250;
const CARD = { width: 220, height: 200 };
const GAP = 14;

function beside(row: DOMRect): { left: number; top: number } {
  const fitsRight = row.right + GAP + CARD.width <= innerWidth;
  return {
    left: fitsRight ? row.right + GAP : row.left - GAP - CARD.width,
    top: clamp(row.top + (row.height - CARD.height) / 2, GAP, innerHeight - CARD.height - GAP),
  };
}

/**
 * Put in a row of a list, it shows a state or plays an action beside that row while the pointer rests
 * there. Radix's hover card would take the Escape key from the picker that the row is in.
 */
export function Peek({
  kind,
  number,
}: {
  kind: 'states' | 'actions';
  number: number;
}): ReactElement | null {
  const anchor = useRef<HTMLSpanElement>(null);
  const frames = useFrames((state) => state.frames);
  const [place, setPlace] = useState<ReturnType<typeof beside> | null>(null);

  useEffect(() => {
    const row = anchor.current?.parentElement;
    if (!row) return undefined;
    const listening = new AbortController();
    const { signal } = listening;
    let timer: number | undefined;
    const open = (): void => {
      clearTimeout(timer);
      timer = window.setTimeout(
        () => setPlace(beside(row.getBoundingClientRect())),
        DELAY_MILLISECONDS,
      );
    };
    const close = (): void => {
      clearTimeout(timer);
      setPlace(null);
    };
    row.addEventListener('pointerenter', open, { signal });
    row.addEventListener('pointerleave', close, { signal });
    row.addEventListener('pointerdown', close, { signal });
    return () => {
      listening.abort();
      close();
    };
  }, [frames, kind, number]);

  if (!frames) return null;
  const View = kind === 'states' ? StatePeek : ActionPeek;
  return (
    <span ref={anchor} hidden>
      {place &&
        createPortal(
          <div className="floating peek" data-testid="peek" style={{ ...place, ...CARD }}>
            <View frames={frames} number={number} />
          </div>,
          document.body,
        )}
    </span>
  );
}
