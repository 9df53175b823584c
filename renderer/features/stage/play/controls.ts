import { isRead } from '../../../../engine/behavior/expressions.ts';
import { rangesOf } from '../../../../engine/behavior/ranges.ts';
import { drivingSpeeds } from '../../../../engine/sandbox/driving.ts';
import type { Point } from '../../../../runtime/behavior/world.ts';
import { REAL_SPEED } from '../../../../runtime/clips/blend.ts';
import { sameData } from '../../../../runtime/common/collections.ts';
import { can, currentGraphs } from '../../../scope/document.ts';
import { currentClips } from '../../../scope/model.ts';
import { useOrbit } from '../../../scope/orbit.ts';
import { usePlayback } from '../../../scope/playback.ts';
import { changeWorld } from '../../../scope/run.ts';
import { usePlay } from './play-state.ts';

/** By where the keys are, so that they work on any layout. Down the screen is positive. */
const WAYS: Record<string, Point> = {
  KeyW: [0, -1],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
/** How far a stick is pushed to walk, and to run. */
const STICK = { walks: 0.3, runs: 0.85 };
/** A stick's angle is rounded to so many in a turn, so that its tremor is not recorded. */
const DIRECTIONS = 16;

export function drivenOne(chosen = usePlay.getState().drives): 'creature' | 'owner' {
  const { behavior } = currentGraphs();
  if (can('modules')) return 'owner';
  return (
    chosen ??
    (behavior &&
    rangesOf(behavior).some(({ thing }) => thing === 'owner') &&
    !Object.hasOwn(behavior.variables, REAL_SPEED)
      ? 'owner'
      : 'creature')
  );
}

/** Those that the behavior acts on. */
export function triggers({ behavior } = currentGraphs()): readonly string[] {
  return behavior?.triggers?.filter((name) => isRead(behavior, name)) ?? [];
}

/** Turns keys and a gamepad into the changes of a scenario. */
export class Controls {
  private readonly held = new Set<string>();
  private isHurried = false;
  private buttons: readonly boolean[] = [];
  private recorded: { set: string; to: Point } | null = null;

  /** True if the key is one of its own. */
  key({ code, type, shiftKey, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const isDown = type === 'keydown';
    if (isDown && (ctrlKey || metaKey || altKey)) return false;
    this.isHurried = shiftKey;
    const trigger = triggers()[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
    if (trigger && isDown && !repeat) changeWorld(trigger, true);
    if (isDown && code in WAYS) this.held.add(code);
    else this.held.delete(code);
    this.record();
    return code in WAYS || trigger !== undefined;
  }

  release(): void {
    this.held.clear();
    this.record([0, 0]);
  }

  /** A gamepad sends no events, so this is called on each frame. */
  poll(): void {
    const pad = navigator.getGamepads().find((one) => one !== null);
    if (!pad) return;
    const buttons = pad.buttons.map(({ pressed }) => pressed);
    triggers().forEach(
      (trigger, index) => buttons[index] && !this.buttons[index] && changeWorld(trigger, true),
    );
    this.buttons = buttons;
    if (this.held.size === 0) this.record([pad.axes[0] ?? 0, pad.axes[1] ?? 0]);
  }

  private record(stick?: Point): void {
    const [right, down] =
      stick ??
      [...this.held].reduce<Point>(
        ([x, y], code) => [x + (WAYS[code]?.[0] ?? 0), y + (WAYS[code]?.[1] ?? 0)],
        [0, 0],
      );
    const [push, { recorded }] = [Math.hypot(right, down), this];
    if (push < STICK.walks) {
      if (recorded) changeWorld(recorded.set, null, true);
      this.recorded = null;
      return;
    }
    // An owner goes at the creature's own speeds, so that it can be seen to keep up.
    const speed = drivingSpeeds(currentGraphs(), currentClips())[
      (stick ? push > STICK.runs : this.isHurried) ? 'run' : 'walk'
    ];
    const step = (2 * Math.PI) / DIRECTIONS;
    const angle =
      step * Math.round(Math.atan2(down, right) / step) -
      (usePlay.getState().camera === 'top' ? 0 : useOrbit.getState().yaw);
    const wanted = {
      set: `${drivenOne()}Moves`,
      to: [Math.cos(angle), Math.sin(angle)].map((part) => Number((part * speed).toFixed(3))) as [
        number,
        number,
      ],
    };
    if (sameData(wanted, recorded)) return;
    this.recorded = wanted;
    changeWorld(wanted.set, wanted.to, recorded !== null);
    usePlayback.setState({ isPlaying: true });
  }
}
