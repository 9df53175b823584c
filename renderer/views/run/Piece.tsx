import {
  useEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { Bounds, SandboxThing } from '../../../engine/sandbox/world.ts';
import { inside } from '../../../runtime/behavior/flat-world.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import { changeWorld } from '../../scope/run.ts';
import { DIRECTIONS } from '../../ui/directions.ts';

/** Each change replays the run, so a drag is recorded only this often. */
export const DRAG_MILLISECONDS = 120;
/** A dropped piece stays where it was dropped for at most this long, while the replay catches up. */
const SETTLE_MILLISECONDS = 3000;

export function rounded([x, y]: Point): Point {
  return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
}

interface Props {
  name: SandboxThing | 'creature';
  position: Point;
  bounds: Bounds;
  children: ReactNode;
}

/** Something in the sandbox that can be dragged. Dragging the creature is picking it up. */
export function Piece({ name, position, bounds, children }: Props): ReactElement {
  const [held, setHeld] = useState<{ at: Point; isDropped: boolean } | null>(null);
  /** When this drag was last recorded; null until the pointer has moved. */
  const recordedAt = useRef<number | null>(null);
  const [x, y] = held?.at ?? position;
  const hasSettled = held !== null && (name === 'creature' || held.at.join() === position.join());

  useEffect(() => {
    if (!held?.isDropped) return undefined;
    const timer = setTimeout(() => setHeld(null), hasSettled ? 0 : SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [held, hasSettled]);

  function drag(event: PointerEvent<SVGGElement>): void {
    const piece = event.currentTarget;
    const isDropped = event.type === 'pointerup';
    const isFirst = recordedAt.current === null;
    if (!piece.hasPointerCapture(event.pointerId) || (isDropped && isFirst)) return;
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      piece.ownerSVGElement?.getScreenCTM()?.inverse(),
    );
    const at = rounded(inside([pointer.x, pointer.y], bounds));
    setHeld({ at, isDropped });
    if (!isDropped && event.timeStamp - (recordedAt.current ?? -Infinity) < DRAG_MILLISECONDS)
      return;
    recordedAt.current = isDropped ? null : event.timeStamp;
    changeWorld(name, at, !isFirst);
    if (name === 'creature' && (isFirst || isDropped)) changeWorld('pickedUp', !isDropped, true);
  }

  function nudge(event: KeyboardEvent): void {
    const step = DIRECTIONS[event.key];
    if (!step) return;
    event.preventDefault();
    changeWorld(name, rounded(inside([x + step[0], y + step[1]], bounds)), event.repeat);
  }

  return (
    <g
      className={`piece ${name}`}
      data-piece={name}
      transform={`translate(${x} ${y})`}
      role="button"
      tabIndex={0}
      aria-label={`${name}: drag it, or use the arrow keys`}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onPointerUp={drag}
      onKeyDown={nudge}
    >
      <title>{name}</title>

      {children}
    </g>
  );
}
