import { CircleDashed, Film } from 'lucide-react';
import {
  useEffect,
  useRef,
  useState,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { LIMITS } from '../../../../engine/limits.ts';
import { inside } from '../../../../runtime/behavior/flat-world.ts';
import { sameItems } from '../../../../runtime/common/collections.ts';
import { useCan, useGraphs } from '../../../scope/document.ts';
import { attempt, notify } from '../../../scope/notices.ts';
import { ORBITING, useOrbit } from '../../../scope/orbit.ts';
import { playheadTicks, usePlayback } from '../../../scope/playback.ts';
import { asReel, changeCompany, changeWorld, useRun } from '../../../scope/run.ts';
import { NumberInput } from '../../../ui/CommitInput.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Segmented } from '../../../ui/Segmented.tsx';
import { onEachFrame } from '../../../ui/frame-clock.ts';
import { DRAG_MILLISECONDS, rounded } from '../../../views/run/Piece.tsx';
import { SandboxPanel, type Kit } from '../../../views/run/SandboxPanel.tsx';
import { Controls, drivenOne, triggers } from './controls.ts';
import { usePlay } from './play-state.ts';
import './play.css';
import { saveWorldFilm } from './save-film.ts';
import { WorldView, type Target } from './world-view.ts';

const CAMERAS = [
  { value: 'follow', label: 'Follow', hint: 'Stays with the creature' },
  { value: 'orbit', label: 'Orbit', hint: 'Keeps them all in view. Drag to go round' },
  { value: 'top', label: 'Top', hint: 'The whole world from above' },
] as const;
const DRIVEN = [
  { value: 'creature', label: 'Creature' },
  { value: 'owner', label: 'Owner' },
] as const;
/** The camera goes on easing for this many seconds after the last change. */
const SETTLING_SECONDS = 2.5;
const CLICK_PIXELS = 4;

function World({ kit }: { kit: Kit }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useRef<WorldView>(null);
  const press = useRef<{ target: Target | undefined; moved: number; recordedAt: number | null }>(
    null,
  );
  const [controls] = useState(() => new Controls());

  useEffect(() => {
    canvas.current?.focus();
    return () => controls.release();
  }, [controls]);
  useEffect(() => {
    let [inputs, unchanged]: [unknown[], number] = [[], 0];
    return onEachFrame((seconds) => {
      const [element, reel] = [canvas.current, asReel(usePlayback.getState().performance)];
      const context = element?.getContext('2d');
      if (document.hasFocus()) controls.poll();
      if (!element || !context || !reel) return;
      const size = [element.clientWidth, element.clientHeight] as const;
      const now = [reel, playheadTicks(), usePlay.getState(), useOrbit.getState(), ...size];
      [inputs, unchanged] = [now, sameItems(now, inputs) ? unchanged + seconds : 0];
      if (unchanged > SETTLING_SECONDS || size[0] * size[1] === 0) return;
      const pixels = size.map((length) => Math.round(length * devicePixelRatio));
      if (!sameItems(pixels, [element.width, element.height]))
        [element.width = 0, element.height = 0] = pixels;
      context.reset();
      context.scale(devicePixelRatio, devicePixelRatio);
      (view.current ??= new WorldView(context)).draw(reel, playheadTicks(), kit, size, seconds);
    });
  }, [kit, controls]);

  function drag(event: PointerEvent<HTMLCanvasElement>): void {
    const [held, isDropped] = [press.current, event.type === 'pointerup'];
    if (!held) return;
    if (isDropped) press.current = null;
    held.moved += Math.hypot(event.movementX, event.movementY);
    const { target, recordedAt } = held;
    if (!target || 'creature' in target) {
      if (!isDropped || !target || held.moved >= CLICK_PIXELS) return ORBITING.onPointerMove(event);
      controls.release();
      return target.isOwn
        ? useRun.setState({ watched: target.creature })
        : notify('That one is a guest. Debug it in its own tab.');
    }
    const spot = view.current?.camera?.groundAt(
      event.nativeEvent.offsetX,
      event.nativeEvent.offsetY,
    );
    const bounds = asReel(usePlayback.getState().performance)?.bounds;
    if (
      !spot ||
      !bounds ||
      held.moved < CLICK_PIXELS ||
      (!isDropped && event.timeStamp - (recordedAt ?? -Infinity) < DRAG_MILLISECONDS)
    )
      return;
    held.recordedAt = event.timeStamp;
    changeWorld(target.thing, rounded(inside(spot, bounds)), recordedAt !== null);
  }

  return (
    <canvas
      ref={canvas}
      aria-label="The world"
      {...ORBITING}
      onPointerDown={(event) => {
        press.current = {
          target: view.current?.targetAt(event.nativeEvent.offsetX, event.nativeEvent.offsetY),
          moved: 0,
          recordedAt: null,
        };
        ORBITING.onPointerDown(event);
        event.currentTarget.focus();
      }}
      onPointerMove={drag}
      onPointerUp={drag}
      onKeyDown={(event) =>
        controls.key(event.nativeEvent) ? event.preventDefault() : ORBITING.onKeyDown(event)
      }
      onKeyUp={(event) => controls.key(event.nativeEvent)}
      onBlur={() => controls.release()}
    />
  );
}

/** `children` stand under the world. */
export function PlayStage({ kit, children }: { kit: Kit; children: ReactNode }): ReactElement {
  const { camera, drives, showsRanges } = usePlay();
  const { count = 1, guests = [] } = useRun((run) => run.scenario);
  const [keyed, isPet] = [triggers(useGraphs()).slice(0, 9), useCan('modules')];
  const driven = drivenOne(drives);
  const room = LIMITS.creatures - guests.reduce((sum, party) => sum + party.count, 0);
  return (
    <section className="panel play" aria-label="Play">
      <div className="panel-bar">
        <Segmented
          label="Camera"
          value={camera}
          options={CAMERAS}
          onChange={(next) => usePlay.setState({ camera: next })}
        />
        {!isPet && (
          <>
            <span className="muted">Drive</span>
            <Segmented
              label="Whom to drive"
              value={driven}
              options={DRIVEN}
              onChange={(next) => usePlay.setState({ drives: next })}
            />
          </>
        )}
        <span className="muted">Creatures</span>
        <NumberInput
          label="Creatures"
          value={count}
          min={1}
          max={room}
          onCommit={(next) => changeCompany({ count: next })}
        />
        <span className="grow" />
        <IconButton
          icon={CircleDashed}
          label="Show the ranges that the brain uses"
          aria-pressed={showsRanges}
          onClick={() => usePlay.setState({ showsRanges: !showsRanges })}
        />
        <IconButton
          icon={Film}
          label="Save these ten seconds as a GIF"
          onClick={() => void attempt(() => saveWorldFilm(kit))}
        />
      </div>
      <div className="viewport">
        <World kit={kit} />
        <p className="play-keys">
          W A S D move the {driven}, Shift runs
          {keyed.map((trigger, index) => ` · ${index + 1} ${trigger}`)}
        </p>
        <div className="play-map">
          <SandboxPanel kit={{ ...kit, title: '' }} />
        </div>
      </div>
      {children}
    </section>
  );
}
