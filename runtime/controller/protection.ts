import type { ClipSet } from '../clips/clip-set.ts';
import { TIME_SLACK } from '../clips/markers.ts';
import type { ClipSpan } from './clip-plan.ts';
import { findAction, isTerminal, type Action, type Controller } from './model.ts';
import type { Play } from './run-events.ts';

/** Knows which of the actions under way may not be cut short, and until when. Times are in seconds. */
export class Protection {
  private readonly guarded = new Map<Play, { action: Action; until: number }>();

  constructor(
    private readonly controller: Controller,
    private readonly set: ClipSet | undefined,
  ) {}

  /** The terminal state that an action under way leads to. */
  get destination(): number | undefined {
    for (const { action } of this.guarded.values())
      if (isTerminal(this.controller, action.to) && action.from !== action.to) return action.to;
    return undefined;
  }

  holdsAt(time: number): boolean {
    return [...this.guarded.values()].some(({ until }) => until > time + TIME_SLACK);
  }

  /** An action into a terminal state always plays to its end, since cutting it would undo a death. */
  begin(play: Play, at: number): void {
    const action = findAction(this.controller, play.action);
    if (!action) return;
    const { protectedUntil, from, to } = action;
    const isFinal = from !== to && isTerminal(this.controller, to);
    if (isFinal || protectedUntil !== undefined)
      this.guarded.set(play, {
        action,
        until: isFinal || typeof protectedUntil !== 'number' ? Infinity : at + protectedUntil,
      });
  }

  /** An event's time is known once the clip that holds it has started. */
  notice({ clip, at, from, options: { speed = 1 } }: ClipSpan): void {
    for (const guard of this.guarded.values()) {
      if (isTerminal(this.controller, guard.action.to)) continue;
      for (const { name, time } of this.set?.find(clip)?.events ?? []) {
        const after = (time - from) / speed;
        if (name === guard.action.protectedUntil && after >= 0)
          guard.until = Math.min(guard.until, at + after);
      }
    }
  }

  end(play: Play): void {
    this.guarded.delete(play);
  }
}
